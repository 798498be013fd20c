//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Workgroup.h"
#include "PTX/Execution.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

/// How long a warp runs before the next gets a turn.
constexpr uint64_t SliceSteps = 1 << 14;

Workgroup::Workgroup(Device &D, uint64_t Index)
    : D(D), Index(Index), Id(D.L.Grid.unflatten(Index)),
      LastStep(SaturatingAdd(D.Steps, D.L.StepLimit)),
      LiveWarps(divideCeil(D.L.Block.count(), WarpSize)) {
  Warps.reserve(LiveWarps);
  for (unsigned W = 0; W != LiveWarps; ++W)
    Warps.emplace_back(W, lowMask(D.L.Block.count() - W * WarpSize));
  D.Shared.fill(UnsetByte);
}

void Workgroup::fail(Error Cause) {
  if (failed())
    consumeError(std::move(Cause));
  else
    Failure = std::move(Cause);
}

FaultSite Workgroup::siteOf(const Warp &W, const Instruction &I,
                            std::optional<unsigned> Lane) const {
  return {I.text(), "line " + std::to_string(I.Line), Id, W.Index, Lane};
}

/// Starting late lets a warp reuse the registers of one that has ended.
void Workgroup::start(Warp &W) {
  W.Started = true;
  Execution Entry(*this, W, {nullptr, 0, W.Live});
  Entry.I = &D.Kernel.Code.front();
  if (IntrusiveRefCntPtr<Frame> First = Entry.pushFrame(D.Kernel, W.Live))
    W.add({std::move(First), 0, W.Live});
}

/// Finishes the instruction in which \p Members wait, and lets them go on.
void Workgroup::resume(Warp &W, PathState State, LaneMask Members) {
  for (Path &P : std::exchange(W.Paths, {})) {
    if (LaneMask Resumed = P.State == State ? P.Mask & Members : 0) {
      Execution(*this, W, P).complete(Resumed, Members);
      W.add(P.movedTo(P.Index + 1, Resumed));
      P.Mask &= ~Resumed;
    }
    if (P.Mask)
      W.add(std::move(P));
  }
}

/// Lanes meet if they name the same members in the same kind of instruction.
void Workgroup::releaseWarpSyncs(Warp &W) {
  LaneMask Unchecked = W.lanesIn(PathState::AtWarpSync);
  while (Unchecked) {
    unsigned First = countr_zero(Unchecked);
    StringRef Mnemonic =
        find_if(W.Paths, [&](const Path &P) { return P.Mask & laneBit(First); })
            ->instruction()
            .Mnemonic;
    LaneMask Matching = 0;
    for (const Path &P : W.Paths)
      if (P.State == PathState::AtWarpSync &&
          P.instruction().Mnemonic == Mnemonic)
        for (unsigned Lane : Lanes(P.Mask))
          if (W.Awaited[Lane] == W.Awaited[First])
            Matching |= laneBit(Lane);
    if (Matching == (W.Awaited[First] & W.Live))
      resume(W, PathState::AtWarpSync, Matching);
    Unchecked &= ~Matching;
  }
}

void Workgroup::releaseIfFull(Barrier &B) {
  unsigned Needed = B.Expected ? B.Expected / WarpSize : LiveWarps;
  if (!B.ArrivedWarps || B.ArrivedWarps < Needed)
    return;
  for (unsigned Waiting : Lanes(B.WaitingWarps)) {
    Warp &W = Warps[Waiting];
    W.Arrived = false;
    W.Clock.waitUntil(B.LastArrival);
    resume(W, PathState::AtBarrier, W.Live);
  }
  B = {};
}

/// A warp arrives once all of its live lanes wait at the same barrier.
void Workgroup::arriveAtBarrier(Warp &W) {
  if (W.Arrived || !W.Live || W.lanesIn(PathState::AtBarrier) != W.Live)
    return;
  const Instruction &I = W.Paths.front().instruction();
  unsigned First = countr_zero(W.Paths.front().Mask);
  for (unsigned Lane : Lanes(W.Live))
    if (W.Awaited[Lane] != W.Awaited[First])
      return;

  Execution E(*this, W, W.Paths.front());
  for (const Path &Other : drop_begin(W.Paths))
    if (&Other.instruction() != &I &&
        (I.Modifiers.Secondary & BarrierIsAligned))
      return E.fail(FaultKind::Undefined,
                    formatv("the barrier is aligned, but lane {0} of the warp "
                            "waits at line {1} instead",
                            countr_zero(Other.Mask), Other.instruction().Line),
                    First);

  Barrier &B = Barriers[W.Awaited[First]];
  uint32_t Expected = Hi_32(W.Offered[First]);
  if (B.ArrivedWarps++ && B.Expected != Expected)
    return E.fail(FaultKind::Undefined,
                  "warps disagree on the barrier's thread count", First);
  B.Expected = Expected;
  B.LastArrival = std::max(B.LastArrival, W.Clock.now());
  for (unsigned Lane : Lanes(W.Live)) {
    ++B.Threads;
    B.TrueThreads += W.Offered[Lane] & 1;
  }
  if (I.Modifiers.Secondary & BarrierOnlyArrives) {
    resume(W, PathState::AtBarrier, W.Live);
  } else {
    W.Arrived = true;
    B.WaitingWarps |= 1u << W.Index;
  }
  releaseIfFull(B);
}

/// Returns whether any lane ran.
bool Workgroup::runSlice(Warp &W) {
  if (!W.Started)
    start(W);
  W.wake();
  uint64_t Begin = D.Steps, End = Begin + SliceSteps;
  while (D.Steps < End && !failed()) {
    std::optional<Path> Next = W.takeNext();
    if (!Next)
      break;
    Execution(*this, W, std::move(*Next)).run(End);
    if (failed())
      break;
    releaseWarpSyncs(W);
    arriveAtBarrier(W);
  }
  if (!W.Live) {
    D.Stats.addWave(W.Clock);
    --LiveWarps;
    for (Barrier &B : Barriers)
      releaseIfFull(B);
  }
  return D.Steps != Begin;
}

Error Workgroup::describeDeadlock() const {
  // A warp that has not arrived as a whole is nearer to the cause.
  auto Stuck =
      find_if(Warps, [](const Warp &W) { return W.Live && !W.Arrived; });
  const Warp &W = Stuck != Warps.end()
                      ? *Stuck
                      : *find_if(Warps, [](const Warp &W) { return W.Live; });
  const Path &P = W.Paths.front();
  unsigned Lane = countr_zero(P.Mask);
  std::string Detail;
  if (W.Arrived) {
    const Barrier &B = Barriers[W.Awaited[Lane]];
    Detail =
        formatv("barrier {0} waits for {1} warps, but only {2} can arrive",
                W.Awaited[Lane], B.Expected ? B.Expected / WarpSize : LiveWarps,
                B.ArrivedWarps);
  } else if (W.Paths.size() == 1) {
    Detail = "the lanes disagree on the barrier or on the member mask";
  } else {
    const Path &Other = W.Paths[1];
    Detail = formatv("lanes {0:x8} wait here and lanes {1:x8} at line {2}",
                     P.Mask, Other.Mask, Other.instruction().Line);
  }
  return makeFault(FaultKind::Deadlock, Detail,
                   siteOf(W, P.instruction(), Lane));
}

Error Workgroup::run() {
  while (LiveWarps) {
    bool Ran = false;
    for (Warp &W : Warps) {
      Ran |= W.Live && runSlice(W);
      if (failed())
        return std::move(*Failure);
    }
    if (!Ran)
      return describeDeadlock();
  }
  return Error::success();
}
