//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the waves of one workgroup in turn, and synchronizes them at barriers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WORKGROUP_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WORKGROUP_H

#include "AMDGPU/Wave.h"
#include <deque>

namespace llvm::gpurun::amdgpu {

/// One object serves for all the workgroups of a dispatch.
class Workgroup {
public:
  explicit Workgroup(const Dispatch &D);

  /// Runs the workgroup with this flat index to its end.
  Error run(uint64_t Index);

private:
  bool releaseBarrier();
  bool isSpinning(const Wave &W);
  Error reportDeadlock(Wave &Waiting, Dim3 Id);

  const Dispatch &Launched;
  WorkgroupMemory Memory;
  std::deque<Wave> Waves;
  /// Each wave's registers, and the count of stores, when its last turn ended.
  std::vector<std::pair<uint64_t, uint64_t>> LastTurns;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WORKGROUP_H
