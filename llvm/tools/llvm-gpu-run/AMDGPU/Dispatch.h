//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One launch as the command processor sets it up: the argument segment, the
/// dispatch packet, and the registers that each wave starts with.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISPATCH_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISPATCH_H

#include "AMDGPU/Decoder.h"
#include "Core/Launch.h"

namespace llvm::gpurun::amdgpu {

struct Dispatch {
  const CodeObject &Object;
  const Kernel &Entry;
  const Launch &Request;
  Decoder &Code;
  DeviceMemory &Memory;
  Statistics &Stats;

  unsigned WaveSize = 0;
  RegisterCounts Registers = {};
  uint64_t LDSBytes = 0;
  /// Of each lane.
  uint64_t PrivateBytes = 0;
  Buffer Image = {}, Arguments = {}, Packet = {}, Queue = {};

  /// Checks the launch against the kernel, and fills in the fields above.
  Error prepare();

  /// Puts \p W at the kernel's first instruction.
  void startWave(Wave &W, Dim3 Workgroup) const;

  unsigned wavesPerWorkgroup() const {
    return divideCeil(Request.Block.count(), WaveSize);
  }
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_DISPATCH_H
