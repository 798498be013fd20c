//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state of a warp.
///
/// Each lane has its own place in the program, as on sm_70 and later. Lanes
/// that are at the same place form a path, and run together.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_WARP_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_WARP_H

#include "Core/Lanes.h"
#include "PTX/Device.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <array>
#include <memory>

namespace llvm::gpurun::ptx {

using LaneMask = uint32_t;
constexpr LaneMask AllLanes = ~0u;
constexpr LaneMask laneBit(unsigned Lane) { return LaneMask(1) << Lane; }

template <typename T> using PerLane = std::array<T, WarpSize>;
/// The bits above a register's width are unspecified.
using Register = PerLane<uint64_t>;

/// One activation of a function, shared by the lanes that called it together.
struct Frame : RefCountedBase<Frame> {
  Frame(Device &D, const Function &F);
  ~Frame();

  static uint64_t registerBytes(const Function &F) {
    return F.RegisterNames.size() * sizeof(Register);
  }

  Device &D;
  const Function &F;
  std::unique_ptr<Register[]> Registers;
  /// When each register's value is ready; empty without statistics.
  std::vector<uint64_t> ReadyAt;
  /// Local addresses.
  uint32_t ParamBase = 0, LocalBase = 0;

  IntrusiveRefCntPtr<Frame> Caller;
  uint32_t CallIndex = 0, Depth = 0;
  PerLane<uint32_t> CallerStackTop;
};

enum class PathState : uint8_t {
  Ready,
  /// May be spinning, so lets all other lanes and warps run first.
  Yielded,
  /// These two stay at the instruction that they wait in.
  AtWarpSync,
  AtBarrier,
};

struct Path {
  IntrusiveRefCntPtr<Frame> In;
  uint32_t Index;
  LaneMask Mask;
  PathState State = PathState::Ready;
  /// Within a frame, the lowest runs first.
  uint32_t Rank = 0;
  uint32_t Polls = 0;

  const Instruction &instruction() const { return In->F.Code[Index]; }

  /// The rank of lanes that go from the current instruction to \p Target.
  uint32_t rankAt(uint32_t Target) const {
    const Instruction &Next = In->F.Code[Target];
    return Next.Rank > instruction().Rank ? Next.Rank : Next.RankAfterBackEdge;
  }
  /// Some of the lanes, ready to go on at \p Target.
  Path movedTo(uint32_t Target, LaneMask Moving) const {
    return {In, Target, Moving, PathState::Ready, rankAt(Target), Polls};
  }
};

/// A cp.async that no wait has covered yet.
struct AsyncCopy {
  uint32_t Address, Size, Group;
};

struct Warp {
  /// No local variable is at a lower address, so null is out of bounds.
  static constexpr uint32_t StackBottom = 16;

  Warp(unsigned Index, LaneMask Live) : Index(Index), Live(Live) {
    StackTop.fill(StackBottom);
  }

  /// Adds the path, or merges it into one at the same place.
  void add(Path P);
  /// Removes and returns the ready path that should run next.
  std::optional<Path> takeNext();
  /// Makes the yielded paths ready.
  void wake();
  LaneMask lanesIn(PathState State) const;

  /// Makes each lane's stack at least this large.
  void reserveStack(uint32_t Bytes);
  uint8_t *stackAt(unsigned Lane, uint32_t Address) {
    return Stack.data() + size_t(Lane) * StackBytes + Address;
  }

  unsigned Index;
  /// The lanes that have not exited.
  LaneMask Live;
  bool Started = false;
  /// Whether a barrier has counted the warp and not yet released it.
  bool Arrived = false;
  SmallVector<Path, 4> Paths;
  WaveClock Clock;
  PerLane<uint32_t> StackTop;

  /// What each waiting lane offers the others, and whom it waits for: a member
  /// mask, or the number of a barrier.
  Register Offered;
  PerLane<uint32_t> Awaited;

  PerLane<std::vector<AsyncCopy>> Copies;
  PerLane<uint32_t> CommittedGroups = {};

private:
  std::vector<uint8_t> Stack;
  uint32_t StackBytes = 0;
};

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_WARP_H
