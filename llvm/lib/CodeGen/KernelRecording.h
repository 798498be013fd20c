//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Records what the AsmPrinter emits for one kernel, as bytes that another
/// process can replay into its own streamer.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_KERNELRECORDING_H
#define LLVM_LIB_CODEGEN_KERNELRECORDING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CodeGen.h"
#include <memory>
#include <optional>
#include <string>

namespace llvm {

class AsmPrinter;
class Function;
class MachineFunction;

class KernelRecorder {
public:
  /// Replaces the streamer of \p Printer, and abandons the old one unflushed.
  static std::unique_ptr<KernelRecorder> install(AsmPrinter &Printer,
                                                 CodeGenFileType FileType);
  virtual ~KernelRecorder() = default;

  /// Discards what has been emitted so far.
  virtual void begin() = 0;
  /// Returns what was emitted for \p Kernel, unless a replay would differ.
  virtual std::optional<std::string> finish(const MachineFunction &Kernel) = 0;
};

/// Assembly gets the labels of function \p Number, and goes through \p Rewrite.
void replayKernel(StringRef Recording, const Function &Kernel, unsigned Number,
                  AsmPrinter &Printer,
                  function_ref<std::string(StringRef)> Rewrite);

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_KERNELRECORDING_H
