//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The part of the cycle estimate that depends on ALU results: dependencies,
/// and the s_delay_alu hints that announce them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TIMING_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TIMING_H

#include "AMDGPU/Instruction.h"
#include <array>

namespace llvm::gpurun::amdgpu {

class Timing {
public:
  WaveClock Clock;

  /// Stalls for the operands of \p I, issues it, and returns when its result is
  /// ready.
  uint64_t issue(const Instruction &I, InstClass Class, unsigned ExtraCycles);

  /// When the vector ALU will have delivered all its results.
  uint64_t vectorALUIdleAt() const {
    return std::max(RecentVALU[0], RecentTranscendental[0]);
  }

private:
  uint64_t resolveDelay(unsigned Dependency) const;
  void applyDelays(const Instruction &I);

  std::array<uint64_t, reg::End> ReadyAt = {};
  /// When the latest results are ready, the newest first.
  std::array<uint64_t, 4> RecentVALU = {};
  std::array<uint64_t, 3> RecentTranscendental = {};
  uint64_t RecentSALU = 0;
  /// The second dependency of an s_delay_alu, and the instructions before it
  /// applies.
  unsigned LaterDelay = 0, LaterDelayDistance = 0;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_TIMING_H
