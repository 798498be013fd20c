//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Warp.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun::ptx;

Frame::Frame(Device &D, const Function &F)
    : D(D), F(F), Registers(new Register[F.RegisterNames.size()]) {
  std::memset(Registers.get(), UnsetByte, registerBytes(F));
  if (D.L.CollectStatistics)
    ReadyAt.resize(F.RegisterNames.size());
  D.RegisterBytes += registerBytes(F);
}

Frame::~Frame() { D.RegisterBytes -= registerBytes(F); }

void Warp::add(Path P) {
  for (Path &Other : Paths)
    if (Other.In == P.In && Other.Index == P.Index && Other.State == P.State) {
      Other.Mask |= P.Mask;
      Other.Rank = std::max(Other.Rank, P.Rank);
      Other.Polls = std::max(Other.Polls, P.Polls);
      return;
    }
  Paths.push_back(std::move(P));
}

std::optional<Path> Warp::takeNext() {
  // A callee finishes before its caller's other lanes go on.
  auto RunsBefore = [](const Path &A, const Path &B) {
    return std::tie(B.In->Depth, A.Rank) < std::tie(A.In->Depth, B.Rank);
  };
  Path *Best = nullptr;
  for (Path &P : Paths)
    if (P.State == PathState::Ready && (!Best || RunsBefore(P, *Best)))
      Best = &P;
  if (!Best)
    return std::nullopt;
  Path Taken = std::move(*Best);
  Paths.erase(Best);
  return Taken;
}

void Warp::wake() {
  if (!lanesIn(PathState::Yielded))
    return;
  for (Path &P : std::exchange(Paths, {})) {
    if (P.State == PathState::Yielded)
      P.State = PathState::Ready;
    add(std::move(P));
  }
}

LaneMask Warp::lanesIn(PathState State) const {
  LaneMask Mask = 0;
  for (const Path &P : Paths)
    if (P.State == State)
      Mask |= P.Mask;
  return Mask;
}

void Warp::reserveStack(uint32_t Bytes) {
  if (Bytes <= StackBytes)
    return;
  Bytes = std::max(Bytes, 2 * StackBytes);
  std::vector<uint8_t> Larger(size_t(WarpSize) * Bytes, UnsetByte);
  for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
    std::copy_n(stackAt(Lane, 0), StackBytes, &Larger[size_t(Lane) * Bytes]);
  Stack = std::move(Larger);
  StackBytes = Bytes;
}
