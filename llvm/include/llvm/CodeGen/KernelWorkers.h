//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Generates code for a module's independent kernels in parallel.
///
/// An LLVMContext serves one thread, so the workers are processes. They fork in
/// the middle of the pipeline, each takes its share of the kernels through the
/// rest of it, and records what the AsmPrinter emits. The parent then runs the
/// same pipeline, and replays the recording wherever it would have compiled one
/// of those kernels. The output is thus the serial one, byte for byte.
///
/// A worker stops at the first diagnostic, crash or other output, and records
/// no kernel that leaves a trace outside its own code. The parent compiles
/// whatever it has no recording of, so diagnostics come in the serial order
/// too.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_KERNELWORKERS_H
#define LLVM_CODEGEN_KERNELWORKERS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CodeGen.h"
#include <memory>
#include <optional>
#include <string>

namespace llvm {

class AsmPrinter;
class Function;
class GlobalValue;
class GlobalVariable;
class MachineFunction;
class MCSection;
class MCStreamer;
class Module;
class ModulePass;
namespace legacy {
class PassManagerBase;
} // namespace legacy

/// What the workers need to know about a target's AsmPrinter.
class KernelPrinter {
public:
  /// Returns null if printing one function can change how another is printed.
  using Factory = std::unique_ptr<KernelPrinter> (*)(AsmPrinter &,
                                                     const Module &);

  virtual ~KernelPrinter() = default;

  /// Whether \p F is a kernel on whose body nothing else in the module depends.
  virtual bool isIndependentKernel(const Function &F) const = 0;
  /// Whether a call of an undefined function is printed alike in any module.
  virtual bool allowsExternalCalls() const { return false; }

  /// Whether how \p Variable is printed depends on which functions use it.
  virtual bool isPrintedByItsUsers(const GlobalVariable &Variable) const {
    return false;
  }
  /// Whether the output has no trace of \p Global outside its users' code.
  virtual bool isUnprinted(const GlobalValue &Global) const { return false; }

  /// Prints what precedes the first function, unless that has been done.
  virtual void beginFunctions(Module &M) = 0;
  /// The section that printing a kernel starts in, if not the kernel's own.
  virtual MCSection *getLeadingSection() const { return nullptr; }
  /// Gives a worker's object streamer its target streamer.
  virtual void addTargetStreamer(MCStreamer &Streamer) const {}

  /// What the printer keeps of the kernel that it has just printed, or nothing
  /// if the parent has to compile the kernel itself.
  virtual std::optional<std::string>
  saveKernelState(const MachineFunction &Kernel) = 0;
  /// Follows each function that a worker prints, and any saving of its state.
  virtual void endFunction() {}
  /// Corrects what a kernel's assembly numbers across the module.
  virtual std::string renumberText(StringRef Text, StringRef State) const {
    return Text.str();
  }
  /// \p State lives as long as the printer does.
  virtual void restoreKernelState(StringRef State) = 0;
};

/// Adds \p Distance to each decimal number in \p Text that follows \p Prefix.
std::string shiftNumbers(StringRef Text, StringRef Prefix, int Distance);

/// Lets code generation fork. For a tool that has one thread.
void allowKernelWorkers();

/// The pass that forks, or null if there is to be one job. No later module pass
/// may let one kernel's body change another function.
ModulePass *createKernelWorkersPass(KernelPrinter::Factory CreatePrinter);

/// Adds \p Printer, with the passes that record and replay its output.
void addPrinterForKernelWorkers(legacy::PassManagerBase &PM,
                                AsmPrinter *Printer, CodeGenFileType FileType);

} // namespace llvm

#endif // LLVM_CODEGEN_KERNELWORKERS_H
