//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The engine that runs linked AMDGPU code objects. docs/emulator-amdgpu.md
/// describes it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_AMDGPUPROGRAM_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_AMDGPUPROGRAM_H

#include "Core/Program.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace llvm::gpurun {

Expected<std::unique_ptr<Program>> loadAMDGPU(MemoryBufferRef File);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_AMDGPUPROGRAM_H
