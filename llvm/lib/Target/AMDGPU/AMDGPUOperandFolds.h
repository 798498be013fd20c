//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives the instructions that GlobalISel selected the operands that
/// SelectionDAG would have.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUOPERANDFOLDS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUOPERANDFOLDS_H

namespace llvm {

class FunctionPass;

/// Returns null if gisel-operands is off.
FunctionPass *createAMDGPUOperandFoldsPass();

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUOPERANDFOLDS_H
