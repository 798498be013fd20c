//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the dependencies that hardware does not interlock, and that the
/// program has not kept far enough apart.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_HAZARDS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_HAZARDS_H

#include "AMDGPU/Instruction.h"
#include <optional>
#include <vector>

namespace llvm::gpurun::amdgpu {

class Hazards {
public:
  struct Violation {
    const Instruction *Producer;
    /// What is missing, worded to go before "after PRODUCER".
    std::string Need;
  };

  Hazards(const Target &GPU, RegisterCounts Registers)
      : GPU(GPU), LastWrites(Registers.end()) {}

  /// Makes every earlier instruction harmless.
  void reset();

  /// Checks \p I against those before it, then adds it to them.
  std::optional<Violation> advance(const Instruction &I);

private:
  /// No rule of gfx11 or gfx12 reaches across more vector ALU instructions.
  static constexpr unsigned LongestVALUDistance = 5;

  /// An instruction, and the counts just after it.
  struct Event {
    const Instruction *Inst = nullptr;
    uint64_t WaitStates = 0, VALUs = 0, Transcendentals = 0;
  };

  std::optional<Violation> require(unsigned Needed, const Event &Since) const;
  std::optional<Violation> checkRegisterWaitStates(const Instruction &I) const;
  std::optional<Violation> checkWaitStates(const Instruction &I) const;
  std::optional<Violation> checkVALUDistances(const Instruction &I) const;
  void record(const Instruction &I);
  bool isNearSlowVALU() const {
    return Now.VALUs - LastSlowVALU <= LongestVALUDistance;
  }

  const Target &GPU;
  Event Now;
  std::vector<Event> LastWrites;
  Event LastSetReg;
  /// The latest instructions that go on reading an operand after they issue.
  SmallVector<Event, 4> SlowReaders;
  const Instruction *LastVALU = nullptr;
  /// Now.VALUs when all vector ALU results were last known to be complete.
  uint64_t DrainedAt = 0;
  /// Now.VALUs after the last transcendental or WMMA instruction.
  uint64_t LastSlowVALU = 0;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_HAZARDS_H
