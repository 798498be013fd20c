//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Moves the data of a memory instruction once its addresses are known, and
/// checks each access.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYTRANSFER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYTRANSFER_H

#include "AMDGPU/Instruction.h"

namespace llvm::gpurun::amdgpu {

/// Where one lane's access goes.
struct Place {
  enum Space : uint8_t { Global, Shared, Private };

  Space In;
  /// How many bytes a buffer's range check lets through. The rest read as zero,
  /// and are not written.
  uint8_t Allowed;
  /// In LDS and scratch, an offset.
  uint64_t Address;
};

/// Performs the load, store or atomic of \p I for each active lane. \p Part is
/// 1 for the second access of an LDS instruction with two addresses.
void transferLanes(Wave &W, const Instruction &I, const Place *Places,
                   unsigned Part = 0);

void loadScalar(Wave &W, const Instruction &I, Place From);

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_MEMORYTRANSFER_H
