//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How each kind of memory instruction forms its addresses. Each function here
/// executes instructions of one kind.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYADDRESSING_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYADDRESSING_H

#include "AMDGPU/Instruction.h"

namespace llvm::gpurun::amdgpu {

void accessGlobal(Wave &W, const Instruction &I);
void accessFlat(Wave &W, const Instruction &I);
void accessScratch(Wave &W, const Instruction &I);
void accessBuffer(Wave &W, const Instruction &I);
void accessLDS(Wave &W, const Instruction &I);
void accessScalar(Wave &W, const Instruction &I);
void accessScalarBuffer(Wave &W, const Instruction &I);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYADDRESSING_H
