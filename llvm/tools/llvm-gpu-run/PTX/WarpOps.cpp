//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instructions in which lanes meet: shuffles, votes, reductions and barriers.
///
/// Each lane offers a value and waits. When all have arrived, perhaps at
/// different instructions, each computes its result from what was offered.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

/// Offers operand \p Offered to the members, whom the last operand names.
template <unsigned Offered> static void arrive(Execution &E) {
  Source Values = E.source(Offered);
  Source Members = E.source(E.I->Operands.size() - 1);
  for (unsigned Lane : E.lanes()) {
    if (!(Members[Lane] & laneBit(Lane)))
      return E.fail(FaultKind::Undefined,
                    formatv("the lane is not in its own member mask, {0:x8}",
                            Members[Lane]),
                    Lane);
    E.W.Offered[Lane] = Values[Lane];
    E.W.Awaited[Lane] = Members[Lane];
  }
  E.wait(PathState::AtWarpSync);
}

/// Without .sync, as before sm_70, the lanes that are here take part.
template <unsigned Offered> static void meetActiveLanes(Execution &E) {
  Source Values = E.source(Offered);
  for (unsigned Lane : E.lanes())
    E.W.Offered[Lane] = Values[Lane];
  E.Members = E.Active;
  E.I->Complete(E);
}

/// Reads the member mask, which is the last operand.
template <unsigned Offered>
static void meetMembers(Decoder &D, Handler Complete) {
  D.I.Complete = Complete;
  if (!D.take("sync")) {
    D.require(D.opcode() == "shfl" || D.opcode() == "vote");
    D.I.Run = meetActiveLanes<Offered>;
    return;
  }
  D.source(B32);
  D.I.Run = arrive<Offered>;
}

void ptx::convergeWarp(Decoder &D, Handler Complete) {
  D.require(D.take("sync") && D.take("aligned"));
  D.I.Complete = Complete;
  D.I.Run = [](Execution &E) {
    for (unsigned Lane : E.lanes())
      E.W.Awaited[Lane] = AllLanes;
    E.wait(PathState::AtWarpSync);
  };
}

static void broadcast(Execution &E, unsigned Result, uint64_t Value) {
  for (unsigned Lane : E.lanes())
    E.result(Result)[Lane] = Value;
}

static LaneMask membersOffering(Execution &E, uint64_t Value) {
  LaneMask Mask = 0;
  for (unsigned Lane : Lanes(E.Members))
    if (E.W.Offered[Lane] == Value)
      Mask |= laneBit(Lane);
  return Mask;
}

static void completeShuffle(Execution &E) {
  enum { Up, Down, Butterfly, Index };
  Source Selector = E.source(3), Bounds = E.source(4);
  unsigned Mode = E.form().Variant;
  for (int Lane : E.lanes()) {
    int Value = Selector[Lane] % WarpSize;
    int SegmentBits = (Bounds[Lane] >> 8) % WarpSize;
    int Limit = bitSelect(SegmentBits, Lane, Bounds[Lane] % WarpSize);
    int From = Mode == Up          ? Lane - Value
               : Mode == Down      ? Lane + Value
               : Mode == Butterfly ? Lane ^ Value
                                   : bitSelect(SegmentBits, Lane, Value);
    bool InRange = Mode == Up ? From >= Limit : From <= Limit;
    From = InRange ? From : Lane;
    // Reading a lane that takes no part is allowed; the value is unspecified.
    E.result(0)[Lane] =
        E.Members & laneBit(From) ? E.W.Offered[From] : UnsetValue;
    E.result(1)[Lane] = InRange;
  }
}

static void decodeShfl(Decoder &D) {
  D.F.Variant = D.takeOne({"up", "down", "bfly", "idx"});
  D.require(D.take("b32"));
  D.result(B32);
  D.optionalSecondResult();
  for (unsigned Index = 0; Index != 3; ++Index)
    D.source(B32);
  meetMembers<2>(D, completeShuffle);
}

static void completeVote(Execution &E) {
  LaneMask True = membersOffering(E, 1);
  const LaneMask Outcomes[] = {True == E.Members, True != 0,
                               True == E.Members || True == 0, True};
  broadcast(E, 0, Outcomes[E.form().Variant]);
}

static void decodeVote(Decoder &D) {
  D.F.Variant = D.takeOne({"all", "any", "uni", "ballot"});
  Type T = D.takeType();
  D.require(T == (D.F.Variant == 3 ? B32 : Pred));
  D.result(T);
  D.source(Pred);
  meetMembers<1>(D, completeVote);
}

static void completeMatch(Execution &E) {
  bool NeedsAll = E.form().Variant;
  for (unsigned Lane : E.lanes()) {
    LaneMask Same = membersOffering(E, E.W.Offered[Lane]);
    E.result(0)[Lane] = NeedsAll && Same != E.Members ? 0 : Same;
    E.result(1)[Lane] = Same == E.Members;
  }
}

static void decodeMatch(Decoder &D) {
  D.F.Variant = D.takeOne({"any", "all"});
  Type T = D.takeOne({"b32", "b64"}) ? B64 : B32;
  D.result(B32);
  D.optionalSecondResult();
  D.source(T);
  meetMembers<2>(D, completeMatch);
}

static void completeRedux(Execution &E) {
  Form F = E.form();
  uint64_t Result = E.W.Offered[countr_zero(E.Members)];
  for (unsigned Lane : Lanes(E.Members & (E.Members - 1)))
    Result = atomicResult({AtomicOp(F.Variant), 4}, Result, E.W.Offered[Lane]);
  broadcast(E, 0, Result);
}

static void completeFloatRedux(Execution &E) {
  Form F = E.form();
  auto Offered = [&](unsigned Lane) {
    uint64_t Value = E.W.Offered[Lane];
    return F.Saturate ? floatAbs(FloatFormat::F32, Value) : Value;
  };
  uint64_t Result = Offered(countr_zero(E.Members));
  for (unsigned Lane : Lanes(E.Members))
    Result = (F.Variant ? floatMax : floatMin)(FloatFormat::F32, Result,
                                               Offered(Lane),
                                               MinMaxNaN(F.Secondary), F.Mode);
  broadcast(E, 0, Result);
}

static void decodeRedux(Decoder &D) {
  Type T = D.takeType();
  D.require(T.Bits == 32 && T.Count == 1);
  D.result(T);
  D.source(T);
  if (T != F32) {
    D.F.Variant = uint8_t(takeAtomicOp(D, T));
    return meetMembers<1>(D, completeRedux);
  }
  takeFloatMode(D, T);
  D.F.Variant = D.takeOne({"min", "max"});
  D.F.Saturate = D.take("abs");
  D.F.Secondary =
      uint8_t(D.take("NaN") ? MinMaxNaN::Propagate : MinMaxNaN::Ignore);
  meetMembers<1>(D, completeFloatRedux);
}

static void decodeElect(Decoder &D) {
  D.result(B32);
  D.optionalSecondResult();
  meetMembers<2>(D, [](Execution &E) {
    unsigned Leader = countr_zero(E.Members);
    broadcast(E, 0, Leader);
    for (unsigned Lane : E.lanes())
      E.result(1)[Lane] = Lane == Leader;
  });
}

static void decodeActivemask(Decoder &D) {
  D.require(D.take("b32"));
  D.result(B32);
  D.I.Run = [](Execution &E) { broadcast(E, 0, E.Active); };
}

/// The operands are a result, the barrier, the thread count and a predicate.
static void runBarrier(Execution &E) {
  Source Number = E.source(1), Count = E.source(2), Predicate = E.source(3);
  for (unsigned Lane : E.lanes()) {
    if (Number[Lane] >= NumBarriers)
      return E.fail(FaultKind::Undefined,
                    "there is no barrier " + Twine(Number[Lane]), Lane);
    if (Count[Lane] % WarpSize)
      return E.fail(FaultKind::Undefined,
                    "the thread count is not a multiple of the warp size",
                    Lane);
    E.W.Awaited[Lane] = Number[Lane];
    E.W.Offered[Lane] = Make_64(Count[Lane], Predicate[Lane]);
  }
  E.wait(PathState::AtBarrier);
}

static void completeBarrier(Execution &E) {
  const Barrier &B = E.Group.Barriers[E.W.Awaited[countr_zero(E.Active)]];
  const unsigned Outcomes[] = {B.TrueThreads, B.TrueThreads == B.Threads,
                               B.TrueThreads != 0};
  broadcast(E, 0, Outcomes[E.form().Variant]);
}

/// Whether another operand follows the next.
static bool hasTwoMoreOperands(Lexer Ahead) {
  unsigned Commas = 0;
  while (!Ahead.atEnd() && Ahead.peek() != ";")
    Commas += Ahead.next() == ",";
  return Commas >= 2;
}

static void decodeBarrier(Decoder &D) {
  D.I.Class = InstClass::Barrier;
  if (D.take("warp"))
    return meetMembers<0>(D, doNothing);
  enum { Sync, Arrive, Reduce };
  D.take("cta");
  unsigned Kind = D.takeOne({"sync", "arrive", "red"});
  bool Aligned = D.opcode() == "bar" || D.take("aligned");
  D.F.Secondary =
      Aligned * BarrierIsAligned | (Kind == Arrive) * BarrierOnlyArrives;
  if (Kind == Reduce) {
    D.F.Variant = D.takeOne({"popc", "and", "or"});
    D.require(D.take(D.F.Variant ? "pred" : "u32"));
    D.result(D.F.Variant ? Pred : B32);
  } else {
    D.I.Operands.push_back({OperandKind::Register, 32, true, SinkRegister});
  }
  D.source(B32);
  if (Kind == Reduce ? hasTwoMoreOperands(D.Lex)
                     : Kind == Arrive || D.hasMoreOperands())
    D.source(B32);
  else
    D.constant(0);
  if (Kind == Reduce)
    D.source(Pred);
  else
    D.constant(0);
  D.I.Run = runBarrier;
  D.I.Complete = completeBarrier;
}

ArrayRef<OpcodeEntry> ptx::warpOpcodes() {
  static constexpr OpcodeEntry Table[] = {{"activemask", decodeActivemask},
                                          {"bar", decodeBarrier},
                                          {"barrier", decodeBarrier},
                                          {"elect", decodeElect},
                                          {"match", decodeMatch},
                                          {"redux", decodeRedux},
                                          {"shfl", decodeShfl},
                                          {"vote", decodeVote}};
  return Table;
}
