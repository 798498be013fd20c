//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a launch executed, and the cycle estimate. docs/emulator.md describes
/// the model.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_STATISTICS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_STATISTICS_H

#include "llvm/ADT/ArrayRef.h"
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace llvm::gpurun {

enum class InstClass : uint8_t {
  ScalarALU,
  VectorALU,
  Transcendental,
  Matrix,
  /// Scalar loads; in PTX, constant and kernel parameter loads.
  ScalarMemory,
  GlobalMemory,
  PrivateMemory,
  SharedMemory,
  /// Also calls, returns and the end of the program.
  Branch,
  Barrier,
  /// Waits for counters, and fences.
  Wait,
  /// No-ops and scheduling hints.
  Hint,
};
constexpr unsigned NumInstClasses = unsigned(InstClass::Hint) + 1;

struct ClassCost {
  /// Cycles before the wave can issue its next instruction.
  unsigned Issue;
  /// Further cycles before the result is ready.
  unsigned Latency;
};

constexpr ClassCost costOf(InstClass Class) {
  constexpr ClassCost Costs[NumInstClasses] = {
      {1, 1},   {1, 4},  {4, 8}, {16, 16}, {1, 40}, {1, 300},
      {1, 300}, {1, 40}, {4, 0}, {1, 0},   {1, 0},  {1, 0}};
  return Costs[unsigned(Class)];
}

/// The time of one wave, as if it had a SIMD to itself.
class WaveClock {
public:
  /// Issues an instruction that takes \p ExtraCycles more than its class does:
  /// further transactions, bank conflicts, the length of a no-op. Returns when
  /// its result is ready.
  uint64_t issue(InstClass Class, unsigned ExtraCycles = 0) {
    Now += costOf(Class).Issue + ExtraCycles;
    return Now + costOf(Class).Latency;
  }

  /// Stalls for a result, or for the last wave to reach a barrier.
  void waitUntil(uint64_t Time) {
    Stalled += std::max(Time, Now) - Now;
    Now = std::max(Time, Now);
  }

  uint64_t now() const { return Now; }
  uint64_t stalled() const { return Stalled; }

private:
  uint64_t Now = 0;
  uint64_t Stalled = 0;
};

struct Statistics {
  static constexpr unsigned TransactionBytes = 64;
  static constexpr unsigned SharedBanks = 32;

  /// Counted once per wave.
  std::array<uint64_t, NumInstClasses> Instructions = {};
  uint64_t LaneOperations = 0;
  uint64_t MemoryTransactions = 0;
  uint64_t BankConflicts = 0;
  uint64_t Waves = 0;
  /// Summed over the waves; includes StallCycles.
  uint64_t Cycles = 0;
  uint64_t StallCycles = 0;
  /// All that is known of a launch on a real GPU.
  std::optional<uint64_t> Nanoseconds;

  /// \p ActiveLanes is 1 for a scalar instruction.
  void addInstruction(InstClass Class, unsigned ActiveLanes) {
    ++Instructions[unsigned(Class)];
    LaneOperations += ActiveLanes;
  }

  /// Counts the aligned segments that one instruction touches, given the
  /// address of each active lane. Returns extra cycles for WaveClock::issue.
  unsigned addGlobalAccess(ArrayRef<uint64_t> Addresses, unsigned Size);

  /// Likewise for private memory, given offsets into each lane's own memory.
  /// Hardware interleaves the lanes word by word.
  unsigned addPrivateAccess(ArrayRef<uint64_t> Offsets, unsigned Size);

  /// Counts the bank conflicts of one instruction, given the offset of each
  /// active lane in lane order. Returns extra cycles for WaveClock::issue.
  unsigned addSharedAccess(ArrayRef<uint64_t> Offsets, unsigned Size);

  /// Call once for each wave, when it ends.
  void addWave(const WaveClock &Clock) {
    ++Waves;
    Cycles += Clock.now();
    StallCycles += Clock.stalled();
  }

  uint64_t totalInstructions() const;

  /// Writes the attributes of a JSON object that the caller has opened.
  void writeAttributes(json::OStream &JSON) const;
};

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_STATISTICS_H
