//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Expands operations that a GPU has neither an instruction nor a library for.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_EXPANDGPUOPERATIONS_H
#define LLVM_CODEGEN_EXPANDGPUOPERATIONS_H

namespace llvm {

class Function;
class TargetLowering;

/// Does nothing unless the target is AMDGCN or NVPTX.
/// \returns true if \p F changed.
bool expandGPUOperations(Function &F, const TargetLowering &TLI);

} // namespace llvm

#endif // LLVM_CODEGEN_EXPANDGPUOPERATIONS_H
