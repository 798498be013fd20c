//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins runs of adjacent scalar loads.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H
#define LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H

#include "llvm/CodeGen/Register.h"

namespace llvm {

class MachineFunction;
class MachineInstr;

/// A kernel's argument segment, which is constant and readable throughout.
class KernelArguments {
public:
  explicit KernelArguments(const MachineFunction &MF);

  /// The virtual register with its address; none in other functions.
  Register getBase() const { return Base; }
  unsigned getSize() const { return Size; }
  /// Whether \p MI is a plain scalar load from within the segment.
  bool isLoadedBy(MachineInstr &MI) const;

private:
  Register Base;
  unsigned Size = 0;
};

/// \p MF must be in SSA form. \returns true if it changed.
bool widenScalarLoads(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H
