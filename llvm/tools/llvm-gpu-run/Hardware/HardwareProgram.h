//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a cubin or PTX file on a real GPU, through the CUDA driver.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HARDWARE_HARDWAREPROGRAM_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HARDWARE_HARDWAREPROGRAM_H

#include "Core/Program.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace llvm::gpurun {

/// \p File must be followed by a zero byte, which ends PTX for the driver.
Expected<std::unique_ptr<Program>> loadOnHardware(MemoryBufferRef File);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HARDWARE_HARDWAREPROGRAM_H
