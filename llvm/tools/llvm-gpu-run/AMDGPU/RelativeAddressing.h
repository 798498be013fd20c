//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Registers chosen at run time by M0: the movrel instructions, and gfx9's
/// indexing mode.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_RELATIVEADDRESSING_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_RELATIVEADDRESSING_H

#include "AMDGPU/Instruction.h"

namespace llvm::gpurun::amdgpu {

/// Source \p Index, or the destination, as s_set_gpr_idx_on has redirected it.
Operand indexSource(const Wave &W, const Operand &Source, unsigned Index);
Operand indexDestination(Wave &W, const Operand &Dst);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_RELATIVEADDRESSING_H
