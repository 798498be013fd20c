//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads what the MessagePack note of a code object says about its kernels.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_METADATA_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_METADATA_H

#include "AMDGPU/CodeObject.h"

namespace llvm::gpurun::amdgpu {

/// Fills in the parameters and launch bounds of the kernels that \p Note names.
Error readMetadata(StringRef Note, MutableArrayRef<Kernel> Kernels);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_METADATA_H
