//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Vector memory and LDS each complete in order. Scalar loads do not, so only a
/// wait for zero covers them.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/WaitCounters.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

void WaitCounters::reset() {
  for (Queue &Q : Queues) {
    Q.Completed = Q.Issued;
    Q.ReadyAt[Q.Issued % History] = 0;
  }
  LDSWrites.clear();
}

/// The slots of \p Use are First, First + Step, ... below 2 * Use.end().
static std::pair<unsigned, unsigned> slotsOf(const RegisterUse &Use) {
  return {2 * Use.First + (Use.Touched == HighHalf),
          Use.Touched == BothHalves ? 1 : 2};
}

std::optional<WaitCounters::Conflict>
WaitCounters::findConflict(const RegisterUse &Use, bool IsWrite,
                           Counter Exempt) const {
  auto [First, Step] = slotsOf(Use);
  for (unsigned Index = First; Index < 2 * Use.end(); Index += Step)
    for (unsigned C = 0; C != NumResultCounters; ++C)
      if (LLVM_UNLIKELY(Slots[Index].Tickets[C] > Queues[C].Completed) &&
          Counter(C) != Exempt)
        return Conflict{Index / 2, IsWrite, Counter(C), Slots[Index].Producer};
  return std::nullopt;
}

std::optional<WaitCounters::Conflict>
WaitCounters::findConflict(const Instruction &I) const {
  for (const RegisterUse &Use : I.Reads)
    if (auto Found = findConflict(Use, /*IsWrite=*/false, Counter::None))
      return Found;
  // A load may overwrite the result of one that is sure to land before it.
  bool WritesInOrder =
      I.CountedBy == Counter::Shared ||
      (I.CountedBy == Counter::Load && !I.has(IsFlat) && GPU.Generation < 12);
  for (const RegisterUse &Use : I.Writes)
    if (auto Found = findConflict(Use, /*IsWrite=*/true,
                                  WritesInOrder ? I.CountedBy : Counter::None))
      return Found;
  return std::nullopt;
}

void WaitCounters::issue(Counter C, const Instruction &I, bool DeliversResult,
                         uint64_t ReadyAt) {
  Queue &Q = queue(C);
  ReadyAt = std::max(ReadyAt, Q.ReadyAt[Q.Issued % History]);
  Q.ReadyAt[++Q.Issued % History] = ReadyAt;
  if (!DeliversResult || C == Counter::Store)
    return;
  for (const RegisterUse &Use : I.Writes) {
    LastResult[unsigned(C)] = Q.Issued;
    auto [First, Step] = slotsOf(Use);
    for (unsigned Index = First; Index < 2 * Use.end(); Index += Step) {
      Slots[Index].Tickets[unsigned(C)] = Q.Issued;
      Slots[Index].Producer = &I;
    }
  }
}

uint64_t WaitCounters::wait(Counter C, unsigned Allowed) {
  Queue &Q = queue(C);
  if (Allowed >= History || Q.Issued - Q.Completed <= Allowed ||
      (C == Counter::Scalar && Allowed))
    return 0;
  Q.Completed = Q.Issued - Allowed;
  if (C == Counter::Load)
    erase_if(LDSWrites,
             [&](const LDSWrite &W) { return W.Ticket <= Q.Completed; });
  return Q.ReadyAt[Q.Completed % History];
}

void WaitCounters::addLoadToLDS(const Instruction &I, uint32_t Begin,
                                uint32_t End) {
  // The counter cannot hold more, so the oldest has completed.
  if (LDSWrites.size() == History)
    LDSWrites.erase(LDSWrites.begin());
  LDSWrites.push_back({queue(Counter::Load).Issued + 1, Begin, End, &I});
}

const Instruction *WaitCounters::pendingLoadToLDS(uint64_t Begin,
                                                  uint64_t End) const {
  for (const LDSWrite &W : LDSWrites)
    if (Begin < W.End && W.Begin < End)
      return W.Producer;
  return nullptr;
}

StringRef WaitCounters::nameOf(Counter C) const {
  if (GPU.Generation < 12)
    return C == Counter::Load ? "vmcnt" : "lgkmcnt";
  return C == Counter::Load     ? "loadcnt"
         : C == Counter::Shared ? "dscnt"
                                : "kmcnt";
}
