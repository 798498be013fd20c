//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Data-parallel primitives: a first source that comes from another lane.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DPP_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DPP_H

#include "AMDGPU/Instruction.h"

namespace llvm::gpurun::amdgpu {

bool isValidDPP(const DPPControl &Control);

/// Replaces each lane's value with that of its source lane, and returns the
/// lanes that still take part in the instruction.
uint64_t applyDPP(const DPPControl &Control, uint64_t Exec,
                  MutableArrayRef<uint64_t> Values);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DPP_H
