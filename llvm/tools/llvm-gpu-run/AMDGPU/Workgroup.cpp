//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// As on hardware, a wave that has ended no longer takes part in barriers, and
/// any two barrier instructions match. So a deadlock takes a wave that waits
/// without having signalled, or one that spins on memory that only a waiting
/// wave could change.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Workgroup.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using Status = Wave::Status;

/// Steps after which a looping wave lets the others run.
constexpr uint64_t TimeSlice = 20'000;

Workgroup::Workgroup(const Dispatch &D) : Launched(D) {
  for (unsigned Index = 0; Index != D.wavesPerWorkgroup(); ++Index)
    Waves.emplace_back(D, Memory, Index);
}

/// Returns whether any wave got past the barrier.
bool Workgroup::releaseBarrier() {
  uint64_t Completed = UINT64_MAX, CompletedAt = 0;
  for (const Wave &W : Waves) {
    if (W.State == Status::Ended)
      continue;
    Completed = std::min(Completed, W.BarrierSignals);
    CompletedAt = std::max(CompletedAt, W.SignalledAt);
  }
  bool Released = false;
  for (Wave &W : Waves) {
    if (W.State != Status::AtBarrier || W.BarriersPassed >= Completed)
      continue;
    ++W.BarriersPassed;
    W.State = Status::Running;
    W.Time.Clock.waitUntil(CompletedAt);
    Released = true;
  }
  return Released;
}

/// Whether a whole turn of \p W, and of every other wave, has changed nothing.
bool Workgroup::isSpinning(const Wave &W) {
  std::pair Turn(W.fingerprint(), Memory.Stores);
  return std::exchange(LastTurns[W.Index], Turn) == Turn;
}

Error Workgroup::reportDeadlock(Wave &Waiting, Dim3 Id) {
  const Wave &Late = *find_if(Waves, [&](const Wave &W) {
    return W.State != Status::Ended &&
           W.BarrierSignals <= Waiting.BarriersPassed;
  });
  Waiting.fail(FaultKind::Deadlock,
               "wave " + Twine(Late.Index) +
                   (Late.State == Status::AtBarrier
                        ? " waits for a barrier that it has not signalled"
                        : " never reaches the barrier: it spins at " +
                              Launched.Object.describe(Late.PC)));
  return Waiting.takeFault(Id);
}

Error Workgroup::run(uint64_t Index) {
  const Launch &L = Launched.Request;
  Dim3 Id = L.Grid.unflatten(Index);
  Memory.LDS.assign(Launched.LDSBytes, JunkByte);
  LastTurns.assign(Waves.size(), {});
  for (Wave &W : Waves) {
    Launched.startWave(W, Id);
    W.Trace = L.traceStream(Index, W.Index);
  }

  uint64_t StepsLeft = L.StepLimit;
  for (size_t Live = Waves.size(); Live;) {
    bool Progressed = false;
    for (Wave &W : Waves) {
      if (W.State != Status::Running)
        continue;
      StepsLeft -= W.run(TimeSlice, StepsLeft);
      if (W.hasFaulted())
        return W.takeFault(Id);
      if (W.State == Status::Running && !StepsLeft)
        return makeStepLimitFault(L, W.site(Id));
      Progressed |= W.State != Status::Running || !isSpinning(W);
      if (W.State == Status::Ended) {
        Launched.Stats.addWave(W.Time.Clock);
        --Live;
      }
    }
    if (releaseBarrier() || Progressed)
      continue;
    for (Wave &W : Waves)
      if (W.State == Status::AtBarrier)
        return reportDeadlock(W, Id);
  }
  return Error::success();
}
