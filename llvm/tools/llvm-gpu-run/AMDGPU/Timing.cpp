//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A delay that names a real dependency costs nothing, since the wave would
/// have stalled anyway. A needless one stalls it.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Timing.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

/// \p Dependency is an INSTID field of s_delay_alu.
uint64_t Timing::resolveDelay(unsigned Dependency) const {
  enum { VALU1 = 1, Trans1 = 5, FMAAccumulate = 8, SALU1 = 9 };
  if (Dependency >= SALU1)
    return RecentSALU;
  if (Dependency >= Trans1 && Dependency < FMAAccumulate)
    return RecentTranscendental[Dependency - Trans1];
  if (Dependency >= VALU1 && Dependency < Trans1)
    return RecentVALU[Dependency - VALU1];
  return 0;
}

void Timing::applyDelays(const Instruction &I) {
  if (LaterDelay && LaterDelayDistance-- == 0)
    Clock.waitUntil(resolveDelay(std::exchange(LaterDelay, 0)));
  if (!I.has(IsDelay))
    return;
  unsigned Fields = I.Src[0].Value;
  // The hint's own issue cycle overlaps the delay.
  Clock.waitUntil(std::max<uint64_t>(resolveDelay(Fields & 0xf), 1) - 1);
  LaterDelayDistance = Fields >> 4 & 7;
  LaterDelay = Fields >> 7 & 0xf;
}

template <size_t N>
static void pushFront(std::array<uint64_t, N> &Times, uint64_t Time) {
  std::copy_backward(Times.begin(), Times.end() - 1, Times.end());
  Times[0] = Time;
}

uint64_t Timing::issue(const Instruction &I, InstClass Class,
                       unsigned ExtraCycles) {
  applyDelays(I);
  for (const RegisterUse &Use : I.Reads)
    for (unsigned Reg = Use.First; Reg != Use.end(); ++Reg)
      Clock.waitUntil(ReadyAt[Reg]);
  uint64_t Ready = Clock.issue(Class, ExtraCycles);
  // The wait counters time the results of memory instructions.
  if (I.CountedBy != Counter::None)
    return Ready;

  for (const RegisterUse &Use : I.Writes)
    std::fill_n(&ReadyAt[Use.First], Use.Count, Ready);
  if (Class == InstClass::Transcendental)
    pushFront(RecentTranscendental, Ready);
  else if (I.ExecutedBy == Unit::VectorALU)
    pushFront(RecentVALU, Ready);
  else if (Class == InstClass::ScalarALU)
    RecentSALU = Ready;
  return Ready;
}
