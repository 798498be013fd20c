//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the warps of one workgroup in turn, and lets them meet at barriers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_WORKGROUP_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_WORKGROUP_H

#include "Core/Fault.h"
#include "PTX/Warp.h"

namespace llvm::gpurun::ptx {

constexpr unsigned NumBarriers = 16;

struct Barrier {
  /// The threads that it waits for; zero stands for all that have not exited.
  uint32_t Expected = 0;
  unsigned ArrivedWarps = 0;
  /// The warps that wait, as a mask.
  uint32_t WaitingWarps = 0;
  /// Of the threads that arrived, for a reduction.
  unsigned Threads = 0, TrueThreads = 0;
  uint64_t LastArrival = 0;
};

class Workgroup {
public:
  Workgroup(Device &D, uint64_t Index);

  Error run();

  /// Stops the workgroup; only the first fault counts.
  void fail(Error Cause);
  bool failed() const { return Failure.has_value(); }
  FaultSite siteOf(const Warp &W, const Instruction &I,
                   std::optional<unsigned> Lane) const;

  Device &D;
  const uint64_t Index;
  const Dim3 Id;
  /// The value of Device::Steps at which the step limit is reached.
  const uint64_t LastStep;
  std::array<Barrier, NumBarriers> Barriers;
  /// For each word of shared memory, how many unfinished cp.async write to it.
  /// Empty until there is one.
  std::vector<uint32_t> CopiesInFlight;

private:
  void start(Warp &W);
  bool runSlice(Warp &W);
  void releaseWarpSyncs(Warp &W);
  void arriveAtBarrier(Warp &W);
  void releaseIfFull(Barrier &B);
  void resume(Warp &W, PathState State, LaneMask Members);
  Error describeDeadlock() const;

  std::vector<Warp> Warps;
  unsigned LiveWarps;
  std::optional<Error> Failure;
};

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_WORKGROUP_H
