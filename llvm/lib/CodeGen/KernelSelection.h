//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the kernels that workers can compile, and shares them out.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_KERNELSELECTION_H
#define LLVM_LIB_CODEGEN_KERNELSELECTION_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SetVector.h"
#include <string>
#include <vector>

namespace llvm {

class Function;
class KernelPrinter;
class Module;

struct WorkerKernel {
  /// Kernels go by name, since a later pass may replace one with a clone.
  std::string Name;
  unsigned Size;
  unsigned Worker = 0;
};

using FunctionList = SmallSetVector<Function *, 4>;

/// The functions that \p F calls by name, in order, without intrinsics.
FunctionList getCallees(const Function &F);
/// Adds every function that those in \p Functions reach.
void addCallees(FunctionList &Functions);

/// Returns the independent kernels, largest first.
std::vector<WorkerKernel> selectKernels(Module &M, const KernelPrinter &Target);
/// How many workers \p Kernels, which are in that order, would repay.
uint64_t countUsefulWorkers(ArrayRef<WorkerKernel> Kernels);
/// Gives each kernel in turn to the worker that has least to do.
void assignKernels(MutableArrayRef<WorkerKernel> Kernels, unsigned Workers);

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_KERNELSELECTION_H
