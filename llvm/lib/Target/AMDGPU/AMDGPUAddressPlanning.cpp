//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A global access adds a 64-bit SGPR base, a 32-bit unsigned VGPR offset and a
/// small constant. Instruction selection uses that only where one block spells
/// it out. This spells it out wherever AddressSplitter bounds the lane's part:
///
///   p = in + 4 * (192 * group + id)        base = in + 768 * group
///   load p                            =>   load base + zext(4 * id)
///   load p + 16384                         load base + zext(4 * id + 16384)
///
/// The 32-bit sum equals the 64-bit one because it is proven to lie in [0,
/// 2^32) at the access. Elsewhere it may wrap, but is not used.
///
/// Other accesses keep their VGPR address. Those whose constants are too large
/// for the instruction share as few anchors, base + constant, as possible.
/// Outside global memory the hardware checks the base alone, so there an anchor
/// lies between the base and the access, which are in one object.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUAddressPlanning.h"
#include "AMDGPUAddressSplitting.h"
#include "AMDGPUExpressionPlacer.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/MachineMemOperand.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

static LanewiseOptimization
    ScalarBase("scalar-base",
               "AMDGPU: a global address is an SGPR base and a 32-bit offset");
static LanewiseOptimization SharedAnchor(
    "shared-anchor",
    "AMDGPU: accesses with large constant offsets share base registers");

SmallVector<int64_t> llvm::chooseAnchors(ArrayRef<AnchorRange> Ranges) {
  auto Order = to_vector(seq<unsigned>(Ranges.size()));
  stable_sort(Order, [&](unsigned A, unsigned B) {
    return Ranges[A].Max < Ranges[B].Max;
  });
  SmallVector<int64_t> Anchors(Ranges.size());
  std::optional<int64_t> Current;
  for (unsigned I : Order) {
    if (Ranges[I].Min <= 0 && Ranges[I].Max >= 0)
      continue;
    if (!Current || *Current < Ranges[I].Min)
      Current = Ranges[I].Max;
    Anchors[I] = *Current;
  }
  return Anchors;
}

namespace {

using Node = ExpressionPlacer::Node;

/// Accesses at Base + zext(Lane) + a constant. Lane may be null.
struct AccessGroup {
  SmallVector<std::pair<Use *, int64_t>> Constants;
  SmallVector<AnchorRange> Ranges;
};

struct PlannedAddress {
  Use *Address;
  Node *Base, *Lane;
  int64_t Immediate;
};

class AddressPlanner {
public:
  AddressPlanner(Function &F, const GCNSubtarget &ST, const UniformityInfo &UI,
                 const DominatorTree &DT, const CycleInfo &Cycles,
                 AssumptionCache &AC)
      : DL(F.getDataLayout()), ST(ST), UI(UI), Splitter(DL, UI, DT, AC),
        Placer(DT, Cycles), I32(Type::getInt32Ty(F.getContext())),
        I64(Type::getInt64Ty(F.getContext())) {}

  void add(Use &Address);
  bool rewrite(SmallVectorImpl<WeakTrackingVH> &Replaced);

private:
  AnchorRange getAnchorRange(unsigned Space, int64_t Constant);
  Node *getTerm(const AddressTerm &Term, Type *Ty);
  Instruction *getPosition(const AddressTerm &Term) const;
  void sortByPosition(MutableArrayRef<AddressTerm> Terms) const;
  Node *getBase(SplitAddress &Split);
  bool addWithScalarBase(Use &Address);
  void addWithVectorBase(Use &Address);
  void plan(Node *Base, Node *Lane, const AccessGroup &Group);

  const DataLayout &DL;
  const GCNSubtarget &ST;
  const UniformityInfo &UI;
  AddressSplitter Splitter;
  ExpressionPlacer Placer;
  Type *I32, *I64;
  SmallDenseMap<unsigned, AnchorRange> ImmediateRanges;
  MapVector<std::pair<Node *, Node *>, AccessGroup> Groups;
  SmallVector<PlannedAddress> Planned;
};

} // namespace

static bool isGlobal(unsigned Space) {
  return Space == AMDGPUAS::GLOBAL_ADDRESS ||
         Space == AMDGPUAS::CONSTANT_ADDRESS;
}

/// The anchors from which the offset field reaches \p Constant.
AnchorRange AddressPlanner::getAnchorRange(unsigned Space, int64_t Constant) {
  // A divergent load of constant memory is a global load.
  if (isGlobal(Space))
    Space = AMDGPUAS::GLOBAL_ADDRESS;
  auto [Entry, IsNew] = ImmediateRanges.try_emplace(Space, AnchorRange{0, 0});
  AnchorRange &Field = Entry->second;
  auto Fits = [&](int64_t Offset) {
    TargetLowering::AddrMode Mode;
    Mode.HasBaseReg = true;
    Mode.BaseOffs = Offset;
    return ST.getTargetLowering()->isLegalAddressingMode(DL, Mode, I32, Space);
  };
  for (int64_t Size = 256; IsNew && Size <= 1 << 24; Size *= 2) {
    if (Fits(Size - 1))
      Field.Max = Size - 1;
    if (isGlobal(Space) && Fits(-Size))
      Field.Min = -Size;
  }
  return {Constant - Field.Max, Constant - Field.Min};
}

Node *AddressPlanner::getTerm(const AddressTerm &Term, Type *Ty) {
  return Placer.getProduct(
      Placer.getCast(Placer.getValue(Term.V), Ty, Term.IsSigned), Term.Scale);
}

Instruction *AddressPlanner::getPosition(const AddressTerm &Term) const {
  return Term.Header ? &Term.Header->front() : dyn_cast<Instruction>(Term.V);
}

/// Adding the oldest terms first lets partial sums be shared and hoisted.
void AddressPlanner::sortByPosition(MutableArrayRef<AddressTerm> Terms) const {
  stable_sort(Terms, [&](const AddressTerm &A, const AddressTerm &B) {
    Instruction *First = getPosition(A), *Second = getPosition(B);
    return First == Second ? A.Header && !B.Header
                           : Placer.isEarlier(First, Second);
  });
}

Node *AddressPlanner::getBase(SplitAddress &Split) {
  sortByPosition(Split.Uniform);
  Node *Base = Placer.getValue(Split.Root);
  for (const AddressTerm &Term : Split.Uniform) {
    Node *Offset = getTerm(Term, I64);
    if (!Term.Header)
      Base = Placer.getSum(Base, Offset);
    else if (Placer.isEarlier(Base->Available, getPosition(Term)))
      Base = Placer.getRecurrence(Base, Offset, Term.Header);
    else
      return nullptr;
  }
  return Base;
}

bool AddressPlanner::addWithScalarBase(Use &Address) {
  std::optional<SplitAddress> Split = Splitter.split(Address);
  Node *Base = Split && isInt<48>(Split->Constant) ? getBase(*Split) : nullptr;
  if (!Base)
    return false;

  auto GetRange = [&](int64_t Constant) {
    int64_t Limit = ST.hasSignedGVSOffset() ? INT32_MAX : UINT32_MAX;
    AnchorRange Range = getAnchorRange(AMDGPUAS::GLOBAL_ADDRESS, Constant);
    return AnchorRange{std::max(Range.Min, -Split->LaneMin),
                       std::min(Range.Max, Limit - Split->LaneMax)};
  };
  int64_t Constant = Split->Constant;
  AnchorRange Range = GetRange(Constant);
  // Biasing a signed index by its whole range costs more than it saves.
  if (Range.Min > Range.Max && isInt<28>(Split->LaneMin)) {
    // Move most of the constant to the base, rounded so that neighbours agree.
    constexpr int64_t Step = 1 << 20;
    int64_t Moved = (Constant + Split->LaneMin) & -Step;
    // Selection would add a multiple of 4 GiB to the lanes' upper halves.
    if (!Lo_32(Moved))
      Moved -= Step;
    Base = Placer.getSum(Base, Placer.getConstant(I64, Moved));
    Constant -= Moved;
    Range = GetRange(Constant);
  }
  if (Range.Min > Range.Max ||
      !ScalarBase.shouldApply(*cast<Instruction>(Address.getUser()),
                              "addressed from a scalar base"))
    return false;

  sortByPosition(Split->Lane);
  Node *Lane = getTerm(Split->Lane.front(), I32);
  for (const AddressTerm &Term : drop_begin(Split->Lane))
    Lane = Placer.getSum(Lane, getTerm(Term, I32));
  AccessGroup &Group = Groups[{Base, Lane}];
  Group.Constants.emplace_back(&Address, Constant);
  Group.Ranges.push_back(Range);
  return true;
}

void AddressPlanner::addWithVectorBase(Use &Address) {
  unsigned Space = Address->getType()->getPointerAddressSpace();
  APInt Offset(DL.getIndexSizeInBits(Space), 0);
  Value *Base = Address->stripAndAccumulateConstantOffsets(
      DL, Offset, /*AllowNonInbounds=*/isGlobal(Space));
  if (Base->getType() != Address->getType() || !Offset.isSignedIntN(32) ||
      (!isGlobal(Space) && Offset.isNegative()))
    return;
  AnchorRange Range = getAnchorRange(Space, Offset.getSExtValue());
  if (Range.Min <= 0 && Range.Max >= 0)
    return;
  AccessGroup &Group = Groups[{Placer.getValue(Base), nullptr}];
  Group.Constants.emplace_back(&Address, Offset.getSExtValue());
  Group.Ranges.push_back(Range);
}

void AddressPlanner::add(Use &Address) {
  unsigned Space = Address->getType()->getPointerAddressSpace();
  if (Space > AMDGPUAS::PRIVATE_ADDRESS || UI.isUniform(Address.get()))
    return;
  if (ScalarBase.isEnabled() && isGlobal(Space) && addWithScalarBase(Address))
    return;
  if (SharedAnchor.isEnabled())
    addWithVectorBase(Address);
}

void AddressPlanner::plan(Node *Base, Node *Lane, const AccessGroup &Group) {
  SmallVector<int64_t> Anchors = chooseAnchors(Group.Ranges);
  SmallDenseMap<int64_t, unsigned> Sharers;
  for (int64_t Anchor : Anchors)
    ++Sharers[Anchor];

  for (auto [Access, Anchor] : zip(Group.Constants, Anchors)) {
    auto [Address, Constant] = Access;
    auto *User = cast<Instruction>(Address->getUser());
    if (!Lane && (Sharers[Anchor] == 1 ||
                  !SharedAnchor.shouldApply(*User, "shares its base register")))
      continue;
    Node *Plain = Lane ? Lane : Base;
    Type *Ty = Lane ? I32 : DL.getIndexType(Base->Ty);
    Node *Anchored = Placer.getSum(Plain, Placer.getConstant(Ty, Anchor));
    // MachineLICM knows whether a register can be spared for it.
    if (Anchor)
      Anchored->MayLeaveLoops = false;
    Planned.push_back({Address, Lane ? Base : Anchored,
                       Lane ? Anchored : nullptr, Constant - Anchor});
    Placer.require(Planned.back().Base, User);
    Placer.require(Planned.back().Lane, User);
  }
}

bool AddressPlanner::rewrite(SmallVectorImpl<WeakTrackingVH> &Replaced) {
  for (const auto &[Key, Group] : Groups)
    plan(Key.first, Key.second, Group);
  Placer.build();

  for (auto [Address, Base, Lane, Immediate] : Planned) {
    IRBuilder<> B(cast<Instruction>(Address->getUser()));
    Value *New = Base->Result;
    if (Lane)
      New = B.CreatePtrAdd(New, B.CreateZExt(Lane->Result, I64));
    if (Immediate)
      New = B.CreatePtrAdd(
          New, ConstantInt::getSigned(DL.getIndexType(Base->Ty), Immediate), "",
          isGlobal(Base->Ty->getPointerAddressSpace())
              ? GEPNoWrapFlags::none()
              : GEPNoWrapFlags::inBounds() | GEPNoWrapFlags::noUnsignedWrap());
    Replaced.emplace_back(Address->get());
    Address->set(New);
  }
  return !Planned.empty();
}

bool llvm::planAddresses(Function &F, const GCNSubtarget &ST,
                         const UniformityInfo &UI, const DominatorTree &DT,
                         const CycleInfo &Cycles, AssumptionCache &AC,
                         SmallVectorImpl<WeakTrackingVH> &Replaced) {
  if (!ST.hasFlatGlobalInsts())
    return false;
  AddressPlanner Planner(F, ST, UI, DT, Cycles, AC);
  for (BasicBlock &BB : F)
    if (DT.isReachableFromEntry(&BB))
      for (Instruction &I : BB)
        if (Use *Address = getAddressUse(I))
          Planner.add(*Address);
  return Planner.rewrite(Replaced);
}

/// Base, lane offset and constant, whose sum is the address modulo 2^32.
static std::tuple<const Value *, const Value *, uint32_t>
takeApart(const MachineMemOperand &Access) {
  using namespace PatternMatch;
  const Value *Base = Access.getValue(), *Lane = nullptr, *Inner;
  uint32_t Constant = Access.getOffset();
  const APInt *C;
  if (match(Base, m_PtrAdd(m_Value(Inner), m_APInt(C)))) {
    Base = Inner;
    Constant += C->getSExtValue();
  }
  if (!match(Base, m_PtrAdd(m_Value(Inner), m_ZExt(m_Value(Lane)))) ||
      !Lane->getType()->isIntegerTy(32))
    return {};
  Base = Inner;
  if (match(Lane, m_Add(m_Value(Inner), m_APInt(C))))
    return {Base, Inner, Constant + C->getZExtValue()};
  return {Base, Lane, Constant};
}

bool llvm::arePlannedApart(const MachineMemOperand &A,
                           const MachineMemOperand &B) {
  auto IsKnown = [](const MachineMemOperand &Access) {
    return Access.getValue() && Access.getSize().hasValue() &&
           isGlobal(Access.getAddrSpace());
  };
  if (!ScalarBase.isEnabled() || !IsKnown(A) || !IsKnown(B))
    return false;
  auto [BaseA, LaneA, StartA] = takeApart(A);
  auto [BaseB, LaneB, StartB] = takeApart(B);
  return BaseA && BaseA == BaseB && LaneA == LaneB &&
         StartB - StartA >= A.getSize().getValue() &&
         StartA - StartB >= B.getSize().getValue();
}
