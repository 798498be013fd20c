//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The named optimizations that Lanewise adds to upstream.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_LANEWISEOPTIMIZATION_H
#define LLVM_ANALYSIS_LANEWISEOPTIMIZATION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DebugCounter.h"
#include <string>

namespace llvm {

class DebugLoc;
class Instruction;
class MachineBasicBlock;
class MachineInstr;
class Twine;

/// Define one at file scope for each optimization. It supplies the entry in
/// -lanewise-disable and -lanewise-list-optimizations, and the remark pass and
/// debug counter "lanewise-NAME".
class LanewiseOptimization {
public:
  LanewiseOptimization(StringRef Name, StringRef Description);

  StringRef getName() const { return Name; }
  StringRef getDescription() const { return Description; }
  bool isEnabled() const { return Enabled; }
  /// For a hook in another file than the definition.
  static bool isEnabled(StringRef Name);
  void disable() { Enabled = false; }

  /// Call this once a change is known to be legal and worthwhile, and make the
  /// change only if it returns true. It emits \p Remark in that case.
  bool shouldApply(MachineBasicBlock &MBB, const DebugLoc &DL,
                   const Twine &Remark);
  bool shouldApply(MachineInstr &MI, const Twine &Remark);
  bool shouldApply(Instruction &I, const Twine &Remark);

private:
  bool isAllowed();

  StringRef Name;
  StringRef Description;
  std::string PassName;
  DebugCounter::CounterInfo Counter;
  bool Enabled = true;
};

} // namespace llvm

#endif // LLVM_ANALYSIS_LANEWISEOPTIMIZATION_H
