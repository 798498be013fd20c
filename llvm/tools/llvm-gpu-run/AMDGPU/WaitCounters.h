//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tracks which results of memory instructions a wait has not covered yet.
///
/// Memory is read and written at once, but a result counts as outstanding until
/// a wait proves that it has arrived however slow memory is. Each operation
/// draws a ticket from its counter; a wait for N leaves the last N tickets
/// open.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAITCOUNTERS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAITCOUNTERS_H

#include "AMDGPU/Instruction.h"
#include <optional>
#include <vector>

namespace llvm::gpurun::amdgpu {

class WaitCounters {
public:
  /// A use of something that is still outstanding.
  struct Conflict {
    unsigned Reg;
    bool IsWrite;
    Counter Uncovered;
    const Instruction *Producer;
  };

  WaitCounters(const Target &GPU, RegisterCounts Registers)
      : GPU(GPU), Slots(2 * Registers.end()) {}

  /// Forgets all that is outstanding.
  void reset();

  std::optional<Conflict> check(const Instruction &I) const {
    return hasOpenResults() ? findConflict(I) : std::nullopt;
  }

  /// Notes that \p I counts on \p C until \p ReadyAt. With \p DeliversResult,
  /// its destination waits for that counter.
  void issue(Counter C, const Instruction &I, bool DeliversResult,
             uint64_t ReadyAt);

  /// Waits until at most \p Allowed operations are outstanding, and returns the
  /// time at which that is so.
  uint64_t wait(Counter C, unsigned Allowed);

  /// Notes that \p I, about to be issued, loads into [Begin, End) of LDS.
  void addLoadToLDS(const Instruction &I, uint32_t Begin, uint32_t End);
  bool hasLoadsToLDS() const { return !LDSWrites.empty(); }
  /// The outstanding load that writes to these bytes of LDS, or null.
  const Instruction *pendingLoadToLDS(uint64_t Begin, uint64_t End) const;

  /// What the GPU's assembly calls \p C.
  StringRef nameOf(Counter C) const;

private:
  static constexpr unsigned NumResultCounters = unsigned(Counter::Store);
  /// More than any wait can leave outstanding.
  static constexpr unsigned History = 64;

  struct Queue {
    uint64_t Issued = 0, Completed = 0;
    uint64_t ReadyAt[History] = {};
  };
  /// Half a register.
  struct Slot {
    uint64_t Tickets[NumResultCounters] = {};
    const Instruction *Producer = nullptr;
  };
  struct LDSWrite {
    uint64_t Ticket;
    uint32_t Begin, End;
    const Instruction *Producer;
  };

  Queue &queue(Counter C) { return Queues[unsigned(C)]; }
  bool hasOpenResults() const {
    for (unsigned C = 0; C != NumResultCounters; ++C)
      if (LastResult[C] > Queues[C].Completed)
        return true;
    return false;
  }
  std::optional<Conflict> findConflict(const Instruction &I) const;
  std::optional<Conflict> findConflict(const RegisterUse &Use, bool IsWrite,
                                       Counter Exempt) const;

  const Target &GPU;
  Queue Queues[unsigned(Counter::None)];
  uint64_t LastResult[NumResultCounters] = {};
  std::vector<Slot> Slots;
  std::vector<LDSWrite> LDSWrites;
};

} // namespace llvm::gpurun::amdgpu

#endif // LLVM_TOOLS_LLVM_GPU_RUN_AMDGPU_WAITCOUNTERS_H
