//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operations across the lanes of a wave, and barriers.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "Host/LaneOperations.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {

/// One active lane's view of the wave.
struct Lane {
  Session &S;
  ArrayRef<WorkItem *> Wave;
  const Step &This;
  unsigned Index;
  /// The active lanes that take part along with this one.
  uint64_t Members;

  /// An operand that says what to do, rather than being data.
  uint64_t control(unsigned N) const {
    S.requireExact(Wave[Index]->operand(This, N), "which lanes to use");
    return Wave[Index]->operand(This, N).value();
  }
  bool isMember(uint64_t Other) const {
    return Other < 64 && Members >> Other & 1;
  }
  MutableArrayRef<Scalar> result() const { return (*Wave[Index])[This.Result]; }

  /// Takes operand \p N of lane \p From, which is unknown if that is inactive.
  void take(unsigned N, uint64_t From) const {
    ArrayRef<Scalar> Values =
        (*Wave[isMember(From) ? From : Index])[This.Operands[N]];
    for (auto [Value, Result] : zip(Values, result()))
      Result = isMember(From) ? Value : unknown(Value.Bits.getBitWidth());
  }

  /// The members for which \p Test holds of operand \p N.
  Scalar lanesWhere(unsigned N, function_ref<bool(const APInt &)> Test) const {
    Scalar Mask = {APInt(64, 0)};
    for (auto [Other, Item] : enumerate(Wave)) {
      if (!isMember(Other))
        continue;
      Mask.Bits.setBitVal(Other, Test(Item->operand(This, N).Bits));
      if (!Item->operand(This, N).isExact())
        Mask.Known = Certainty::Unknown;
    }
    return Mask;
  }
  Scalar ballot(unsigned N) const {
    return lanesWhere(N, [](const APInt &Bit) { return !Bit.isZero(); });
  }
  /// Sets an integer result that is as certain as \p Basis.
  void give(uint64_t Value, const Scalar &Basis = Scalar()) const {
    result()[0] = {
        truncated(This.Source->getType()->getIntegerBitWidth(), Value),
        Basis.Known};
  }
  void give(const Scalar &Mask) const { give(Mask.value(), Mask); }
};

using LaneAction = std::function<void(const Lane &)>;

} // namespace

/// The lane that a DPP control reads, or none if that is out of range.
static std::optional<unsigned> dppSource(const Lane &L, unsigned Control) {
  unsigned Row = L.Index & ~15u, InRow = L.Index & 15, N = Control & 15;
  unsigned Size = L.Wave.size();
  auto If = [](bool Valid, unsigned From) {
    return Valid ? std::optional(From) : std::nullopt;
  };
  if (Control < 0x100) // quad_perm
    return (L.Index & ~3u) | (Control >> 2 * (L.Index & 3) & 3);
  switch (Control < 0x130 || Control >= 0x150 ? Control & ~15u : Control) {
  case 0x100: // row_shl
    return If(InRow + N < 16, L.Index + N);
  case 0x110: // row_shr
    return If(InRow >= N, L.Index - N);
  case 0x120: // row_ror
    return Row | ((InRow - N) & 15);
  case 0x130: // wave_shl
    return If(L.Index + 1 < Size, L.Index + 1);
  case 0x134: // wave_rol
    return (L.Index + 1) % Size;
  case 0x138: // wave_shr
    return If(L.Index > 0, L.Index - 1);
  case 0x13c: // wave_ror
    return (L.Index - 1) % Size;
  case 0x140: // row_mirror
    return L.Index ^ 15;
  case 0x141: // row_half_mirror
    return L.Index ^ 7;
  case 0x142: // row_bcast:15
    return If(Row >= 16, Row - 1);
  case 0x143: // row_bcast:31
    return If(Row >= 32, 31);
  case 0x150: // row_share
    return Row | N;
  case 0x160: // row_xmask
    return L.Index ^ N;
  default:
    L.S.fail(FaultKind::Unsupported, "the DPP control " + Twine(Control));
    return std::nullopt;
  }
}

/// \p Source is the operand to move. update.dpp has an old value before it.
static void moveWithDPP(const Lane &L, unsigned Source) {
  std::optional<unsigned> From = dppSource(L, L.control(Source + 1));
  bool Enabled = (L.control(Source + 2) >> L.Index / 16 & 1) &&
                 (L.control(Source + 3) >> L.Index / 4 % 4 & 1);
  if (Enabled && From && L.isMember(*From))
    return L.take(Source, *From);
  L.take(0, Source ? L.Index : ~0u);
  if (Enabled && L.control(Source + 4))
    for (Scalar &Result : L.result())
      Result = {APInt(Result.Bits.getBitWidth(), 0)};
}

static void swizzle(const Lane &L) {
  unsigned Pattern = L.control(1);
  if (Pattern >= 0xc000)
    return L.S.fail(FaultKind::Unsupported, "the rotate and FFT swizzles");
  if (Pattern & 0x8000)
    return L.take(0, *dppSource(L, Pattern & 0xff));
  unsigned Moved = ((L.Index & Pattern) | Pattern >> 5) ^ Pattern >> 10;
  L.take(0, (L.Index & 32) | (Moved & 31));
}

static void permuteForwards(const Lane &L) {
  L.give(0);
  for (auto [From, Item] : enumerate(L.Wave))
    if (Item && Item->operand(L.This, 0).value() / 4 % L.Wave.size() == L.Index)
      L.take(1, From);
}

static void permuteInRows(const Lane &L, unsigned RowFlip) {
  uint64_t Selectors = Make_64(L.control(3), L.control(2));
  L.take(1,
         ((L.Index & ~15u) ^ RowFlip) | (Selectors >> L.Index % 16 * 4 & 15));
}

/// Combines operand 0 of all members, as \p Name ("umin", "add"...) says.
static LaneAction reduction(StringRef Name, Type *T) {
  auto [Opcode, Combiner] =
      StringSwitch<std::pair<unsigned, unsigned>>(Name.split('.').first)
          .Case("add", {Instruction::Add, 0})
          .Case("and", {Instruction::And, 0})
          .Case("or", {Instruction::Or, 0})
          .Case("xor", {Instruction::Xor, 0})
          .Case("min", {0, Intrinsic::smin})
          .Case("max", {0, Intrinsic::smax})
          .Case("umin", {0, Intrinsic::umin})
          .Case("umax", {0, Intrinsic::umax})
          .Default({0, 0});
  if (!Opcode && !Combiner)
    return nullptr;
  return [Combine = combiningOperation(Opcode, Combiner, T)](const Lane &L) {
    Scalar &Total = L.result()[0];
    L.take(0, L.Index);
    for (auto [Other, Item] : enumerate(L.Wave))
      if (Other != L.Index && L.isMember(Other))
        Total = apply(Combine, {{&Total, &Item->operand(L.This, 0)}});
  };
}

static LaneAction amdgpuAction(const IntrinsicInst &I) {
#define OPERATION(NAME, ...)                                                   \
  case Intrinsic::amdgcn_##NAME:                                               \
    return []([[maybe_unused]] const Lane &L) { __VA_ARGS__; }
  switch (I.getIntrinsicID()) {
    OPERATION(wave_barrier, return);
    OPERATION(readfirstlane, L.take(0, countr_zero(L.Members)));
    OPERATION(readlane, L.take(0, L.control(1) % L.Wave.size()));
    OPERATION(writelane,
              L.take(L.control(1) % L.Wave.size() == L.Index ? 0 : 2, L.Index));
    OPERATION(ballot, L.give(L.ballot(0)));
    OPERATION(inverse_ballot, L.give(L.control(0) >> L.Index));
    OPERATION(ds_bpermute, L.take(1, L.control(0) / 4 % L.Wave.size()));
    OPERATION(ds_permute, permuteForwards(L));
    OPERATION(ds_swizzle, swizzle(L));
    OPERATION(mov_dpp, moveWithDPP(L, 0));
    OPERATION(update_dpp, moveWithDPP(L, 1));
    OPERATION(mov_dpp8, L.take(0, (L.Index & ~7u) |
                                      (L.control(1) >> L.Index % 8 * 3 & 7)));
    OPERATION(permlane16, permuteInRows(L, 0));
    OPERATION(permlanex16, permuteInRows(L, 16));
    OPERATION(permlane64, L.take(0, (L.Index ^ 32) % L.Wave.size()));
  }
#undef OPERATION
  StringRef Name = I.getCalledFunction()->getName();
  return Name.consume_front("llvm.amdgcn.wave.reduce.")
             ? reduction(Name, I.getType())
             : nullptr;
}

/// The operands are the member mask, the value, a lane or a distance, and the
/// segment mask with the clamp. \p Mode is "up", "down", "bfly" or "idx".
static void shuffle(const Lane &L, StringRef Mode) {
  int Own = L.Index, B = L.control(2) & 31, Segment = L.control(3) >> 8 & 31;
  int Limit = (Own & Segment) | (L.control(3) & 31 & ~Segment);
  int From = Mode == "up"     ? Own - B
             : Mode == "down" ? Own + B
             : Mode == "bfly" ? Own ^ B
                              : (Own & Segment) | (B & ~Segment);
  bool InRange = Mode == "up" ? From >= Limit : From <= Limit;
  L.take(1, InRange ? From : Own);
  if (L.result().size() == 2)
    L.result()[1] = {APInt(1, InRange)};
}

static void vote(const Lane &L, StringRef Mode) {
  Scalar Votes = L.ballot(1);
  bool All = Votes.value() == L.Members, Any = Votes.value() != 0;
  L.give(Mode == "ballot" ? Votes.value()
         : Mode == "all"  ? All
         : Mode == "any"  ? Any
                          : All || !Any,
         Votes);
}

static void matchAny(const Lane &L) {
  const APInt &Own = L.Wave[L.Index]->operand(L.This, 1).Bits;
  L.give(L.lanesWhere(1, [&](const APInt &Other) { return Other == Own; }));
}

/// Narrows the members to those that operand \p N names.
static LaneAction withMemberMask(unsigned N, LaneAction Run) {
  if (!Run)
    return nullptr;
  return [=](Lane L) {
    uint64_t Named = L.control(N);
    if (!(Named >> L.Index & 1))
      return L.S.fail(FaultKind::Undefined,
                      "a lane is not in its own member mask");
    if (L.S.Strict && Named & ~L.Members)
      return L.S.fail(FaultKind::Undefined,
                      "the member mask names an absent lane");
    L.Members &= Named;
    Run(L);
  };
}

static LaneAction nvptxAction(const IntrinsicInst &I) {
  StringRef Name = I.getCalledFunction()->getName();
  if (!Name.consume_front("llvm.nvvm."))
    return nullptr;
  if (Name == "activemask")
    return [](const Lane &L) { L.give(L.Members); };
  if (Name == "bar.warp.sync")
    return [](const Lane &) {};
  if (Name.consume_front("shfl.sync."))
    return withMemberMask(
        0, [Mode = Name.split('.').first](const Lane &L) { shuffle(L, Mode); });
  if (Name.consume_front("redux.sync."))
    return withMemberMask(1, reduction(Name, I.getType()));
  if (Name.starts_with("match.any.sync."))
    return withMemberMask(0, matchAny);
  if (Name.consume_front("vote.") && Name.consume_back(".sync"))
    return withMemberMask(0, [=](const Lane &L) { vote(L, Name); });
  return nullptr;
}

GroupAction host::waveAction(const IntrinsicInst &I, Session &S) {
  LaneAction Run = S.IsAMDGPU ? amdgpuAction(I) : nvptxAction(I);
  if (!Run)
    return nullptr;
  return [&S, Run](ArrayRef<WorkItem *> Wave, const Step &This) {
    uint64_t Active = 0;
    for (auto [Index, Item] : enumerate(Wave))
      Active |= uint64_t(Item != nullptr) << Index;
    for (auto [Index, Item] : enumerate(Wave))
      if (Item)
        Run({S, Wave, This, unsigned(Index), Active});
  };
}

/// A barrier that gives every work-item a summary of their predicates.
static GroupAction countingBarrier(Session &S, Intrinsic::ID ID) {
  return [&S, ID](ArrayRef<WorkItem *> Group, const Step &This) {
    unsigned Arrived = 0, True = 0;
    for (WorkItem *Item : make_filter_range(Group, identity())) {
      S.requireExact(Item->operand(This, 1), "the barrier's predicate");
      ++Arrived;
      True += Item->operand(This, 1).value();
    }
    APInt Summary(32, True);
    if (ID == Intrinsic::nvvm_barrier_cta_red_and_aligned_all)
      Summary = APInt(1, True == Arrived);
    if (ID == Intrinsic::nvvm_barrier_cta_red_or_aligned_all)
      Summary = APInt(1, True != 0);
    for (WorkItem *Item : make_filter_range(Group, identity()))
      Item->result(This) = {Summary};
  };
}

GroupAction host::barrierAction(const IntrinsicInst &I, Session &S) {
  switch (I.getIntrinsicID()) {
  case Intrinsic::amdgcn_s_barrier:
  case Intrinsic::nvvm_barrier_cta_sync_all:
  case Intrinsic::nvvm_barrier_cta_sync_aligned_all:
    return [](ArrayRef<WorkItem *>, const Step &) {};
  case Intrinsic::nvvm_barrier_cta_red_popc_aligned_all:
  case Intrinsic::nvvm_barrier_cta_red_and_aligned_all:
  case Intrinsic::nvvm_barrier_cta_red_or_aligned_all:
    return countingBarrier(S, I.getIntrinsicID());
  default:
    return nullptr;
  }
}
