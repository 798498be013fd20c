//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The engine for PTX. docs/emulator-ptx.md says what it runs and checks.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_PTXPROGRAM_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_PTXPROGRAM_H

#include "Core/Program.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace llvm::gpurun {

Expected<std::unique_ptr<Program>> loadPTX(MemoryBufferRef File);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_PTXPROGRAM_H
