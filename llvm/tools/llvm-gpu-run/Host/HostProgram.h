//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The reference engine: interprets a kernel's LLVM IR.
///
/// It uses no code generator, so it shares no fault with the back ends that it
/// checks, and it can tell when the IR leaves a result open.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HOST_HOSTPROGRAM_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HOST_HOSTPROGRAM_H

#include "Core/Program.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace llvm::gpurun {

/// Loads textual IR or bitcode for amdgcn or nvptx64.
Expected<std::unique_ptr<Program>> loadHost(MemoryBufferRef File);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HOST_HOSTPROGRAM_H
