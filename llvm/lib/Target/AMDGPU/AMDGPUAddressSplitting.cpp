//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sums and constant multiples regroup freely in 64 bits. In a narrower type
/// they do only if they cannot wrap: ext(a + b) is ext(a) + ext(b) given a
/// no-wrap flag, whose breach would make the address poison, or given the
/// ranges of a and b. Ranges come from known bits, range attributes,
/// assumptions and the branches that lead to the access.
///
/// A loop's phi with a uniform step is its first value plus the sum of the
/// steps.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUAddressSplitting.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

static constexpr unsigned MaxDepth = 12;
static constexpr unsigned MaxTerms = 6;

Use *llvm::getAddressUse(Instruction &I) {
  if (isa<StoreInst>(I))
    return &I.getOperandUse(StoreInst::getPointerOperandIndex());
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(I)
             ? &I.getOperandUse(0)
             : nullptr;
}

static int64_t extend(const APInt &C, bool IsSigned) {
  return IsSigned ? C.getSExtValue() : static_cast<int64_t>(C.getZExtValue());
}

/// A * B + C, modulo 2^64.
static int64_t multiplyAdd(uint64_t A, uint64_t B, uint64_t C = 0) {
  return static_cast<int64_t>(A * B + C);
}

ConstantRange AddressSplitter::getRange(Value *V, bool IsSigned) {
  KnownBits Known = computeKnownBits(V, DL, &AC, Access, &DT);
  return Ranges.getConstantRange(V, Access, /*UndefAllowed=*/false)
      .intersectWith(ConstantRange::fromKnownBits(Known, IsSigned),
                     IsSigned ? ConstantRange::Signed
                              : ConstantRange::Unsigned);
}

bool AddressSplitter::cannotWrap(const BinaryOperator &Op, bool IsSigned) {
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&Op))
    return Or->isDisjoint();
  if (!isa<OverflowingBinaryOperator>(Op))
    return false;
  if (Op.getType()->isIntegerTy(64) ||
      (IsSigned ? Op.hasNoSignedWrap() : Op.hasNoUnsignedWrap()))
    return true;
  return ConstantRange::makeGuaranteedNoWrapRegion(
             Op.getOpcode(), getRange(Op.getOperand(1), IsSigned),
             IsSigned ? OverflowingBinaryOperator::NoSignedWrap
                      : OverflowingBinaryOperator::NoUnsignedWrap)
      .contains(getRange(Op.getOperand(0), IsSigned));
}

bool AddressSplitter::addUniform(AddressTerm Term) {
  if (!UI.isUniform(Term.V) || Term.V->getType()->getScalarSizeInBits() > 64)
    return false;
  auto *C = dyn_cast<ConstantInt>(Term.V);
  if (C && !Term.Header)
    Result.Constant = multiplyAdd(extend(C->getValue(), Term.IsSigned),
                                  Term.Scale, Result.Constant);
  else
    Result.Uniform.push_back(Term);
  return Result.Uniform.size() <= MaxTerms;
}

bool AddressSplitter::addLane(AddressTerm Term, const ConstantRange &Range) {
  if (Range.isEmptySet() || Result.Lane.size() == MaxTerms)
    return false;
  int64_t Low =
      extend(Term.IsSigned ? Range.getSignedMin() : Range.getUnsignedMin(),
             Term.IsSigned);
  int64_t High =
      extend(Term.IsSigned ? Range.getSignedMax() : Range.getUnsignedMax(),
             Term.IsSigned);
  // These limits keep the arithmetic below from overflowing.
  if (Low > High || !isInt<33>(Low) || !isInt<33>(High) ||
      !isInt<28>(Term.Scale))
    return false;
  auto [Min, Max] = std::minmax({Low * Term.Scale, High * Term.Scale});
  if (!isUInt<32>(Result.LaneMax - Result.LaneMin + Max - Min))
    return false;
  Result.Lane.push_back(Term);
  Result.LaneMin += Min;
  Result.LaneMax += Max;
  return true;
}

/// Which incoming edge of \p Phi is its loop's only back edge.
std::optional<unsigned>
AddressSplitter::getLatchIndex(const PHINode &Phi) const {
  if (Phi.getNumIncomingValues() != 2)
    return std::nullopt;
  auto IsLatch = [&](unsigned Index) {
    return DT.dominates(Phi.getParent(), Phi.getIncomingBlock(Index));
  };
  return IsLatch(0) != IsLatch(1) ? std::optional<unsigned>(IsLatch(1))
                                  : std::nullopt;
}

/// A phi with another use would stay, beside its scalar replacement.
bool AddressSplitter::isOnlyAnAddress(const PHINode &Phi) {
  auto [Entry, IsNew] = OnlyAnAddress.try_emplace(&Phi, false);
  if (!IsNew)
    return Entry->second;
  SmallSetVector<const Value *, 16> Derived;
  Derived.insert(&Phi);
  for (unsigned I = 0; I != Derived.size(); ++I)
    for (const Use &U : Derived[I]->uses()) {
      auto &User = *cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst, BinaryOperator, PHINode, SExtInst, ZExtInst>(
              User))
        Derived.insert(&User);
      else if (getAddressUse(User) != &U)
        return false;
    }
  return Entry->second = true;
}

bool AddressSplitter::addInduction(AddressTerm Term, unsigned Depth) {
  auto &Phi = *cast<PHINode>(Term.V);
  std::optional<unsigned> Latch = getLatchIndex(Phi);
  if (!Latch || !isOnlyAnAddress(Phi))
    return false;
  auto *Next = dyn_cast<BinaryOperator>(Phi.getIncomingValue(*Latch));
  if (!Next || Next->getOpcode() != Instruction::Add ||
      !is_contained(Next->operands(), &Phi))
    return false;
  // Ranges at the access say nothing about earlier iterations.
  if (!Phi.getType()->isIntegerTy(64) &&
      !(Term.IsSigned ? Next->hasNoSignedWrap() : Next->hasNoUnsignedWrap()))
    return false;
  Value *Step = Next->getOperand(Next->getOperand(0) == &Phi);
  return addUniform({Step, Term.IsSigned, Term.Scale, Phi.getParent()}) &&
         addIndex({Phi.getIncomingValue(!*Latch), Term.IsSigned, Term.Scale},
                  Depth);
}

bool AddressSplitter::addOperands(AddressTerm Term, const ConstantRange &Range,
                                  unsigned Depth) {
  if (isa<PHINode>(Term.V))
    return addInduction(Term, Depth);
  // Both extensions agree on these.
  bool IsEitherSign =
      Range.isAllNonNegative() || Term.V->getType()->isIntegerTy(64);
  if (auto *Ext = dyn_cast<ZExtInst>(Term.V))
    return addIndex({Ext->getOperand(0), false, Term.Scale}, Depth) ||
           (Ext->hasNonNeg() &&
            addIndex({Ext->getOperand(0), true, Term.Scale}, Depth));
  if (auto *Ext = dyn_cast<SExtInst>(Term.V))
    return (Term.IsSigned || IsEitherSign) &&
           addIndex({Ext->getOperand(0), true, Term.Scale}, Depth);

  auto *Op = dyn_cast<BinaryOperator>(Term.V);
  if (!Op)
    return false;
  bool IsSigned = Term.IsSigned;
  if (!cannotWrap(*Op, IsSigned)) {
    IsSigned = !IsSigned;
    if (!IsEitherSign || !cannotWrap(*Op, IsSigned))
      return false;
  }
  auto AddOperand = [&](unsigned Index, uint64_t Factor) {
    return addIndex(
        {Op->getOperand(Index), IsSigned, multiplyAdd(Term.Scale, Factor)},
        Depth);
  };
  auto *C = dyn_cast<ConstantInt>(Op->getOperand(1));
  switch (Op->getOpcode()) {
  case Instruction::Mul:
    return C && AddOperand(0, extend(C->getValue(), IsSigned));
  case Instruction::Shl:
    return C && C->getValue().ult(C->getBitWidth()) &&
           AddOperand(0, uint64_t(1) << C->getZExtValue());
  default:
    return AddOperand(0, 1) &&
           AddOperand(1, Op->getOpcode() == Instruction::Sub ? -1 : 1);
  }
}

/// Leaves the result as it was on failure.
bool AddressSplitter::addIndex(AddressTerm Term, unsigned Depth) {
  unsigned Bits = Term.V->getType()->getScalarSizeInBits();
  if (Bits > 64)
    return false;
  SplitAddress Before = Result;
  auto Attempt = [&](bool Succeeded) {
    if (!Succeeded)
      Result = Before;
    return Succeeded;
  };
  if (UI.isUniform(Term.V))
    return Attempt(addUniform(Term));

  // A narrow value is likely needed anyway, so it is used whole if it can be,
  // less any constant that the instruction can add.
  ConstantRange Range = getRange(Term.V, Term.IsSigned);
  auto *Op = dyn_cast<BinaryOperator>(Term.V);
  bool PreferOperands = Bits == 64 || (Op && isa<Constant>(Op->getOperand(1)) &&
                                       (Op->getOpcode() == Instruction::Add ||
                                        Op->getOpcode() == Instruction::Or));
  return (!PreferOperands && addLane(Term, Range)) ||
         (Depth < MaxDepth && Attempt(addOperands(Term, Range, Depth + 1))) ||
         (PreferOperands && addLane(Term, Range));
}

/// With a \p Header, \p GEP is the step of that loop.
bool AddressSplitter::addOffsets(GetElementPtrInst &GEP, BasicBlock *Header,
                                 unsigned Depth) {
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(64, 0);
  if (!GEP.collectOffset(DL, 64, Indices, Offset))
    return false;
  if (!Offset.isZero())
    Indices.insert({ConstantInt::get(GEP.getContext(), APInt(64, 1)), Offset});
  return all_of(Indices, [&](const auto &Index) {
    AddressTerm Term{Index.first, true, Index.second.getSExtValue(), Header};
    return Header ? addUniform(Term) : addIndex(Term, Depth);
  });
}

bool AddressSplitter::addPointer(Use &Pointer, unsigned Depth) {
  if (UI.isUniform(Pointer.get())) {
    APInt Offset(64, 0);
    Result.Root = Pointer->stripAndAccumulateConstantOffsets(
        DL, Offset, /*AllowNonInbounds=*/true);
    if (Result.Root->getType() == Pointer->getType())
      Result.Constant = Offset.getSExtValue();
    else
      Result.Root = Pointer;
    return true;
  }
  if (Depth == MaxDepth)
    return false;
  if (auto *GEP = dyn_cast<GetElementPtrInst>(Pointer))
    return addPointer(GEP->getOperandUse(0), Depth + 1) &&
           addOffsets(*GEP, nullptr, Depth);

  auto *Phi = dyn_cast<PHINode>(Pointer);
  std::optional<unsigned> Latch = Phi ? getLatchIndex(*Phi) : std::nullopt;
  if (!Latch || !isOnlyAnAddress(*Phi))
    return false;
  auto *Next = dyn_cast<GetElementPtrInst>(Phi->getIncomingValue(*Latch));
  return Next && Next->getPointerOperand() == Phi &&
         addPointer(Phi->getOperandUse(!*Latch), Depth + 1) &&
         addOffsets(*Next, Phi->getParent(), Depth);
}

std::optional<SplitAddress> AddressSplitter::split(Use &Pointer) {
  Access = cast<Instruction>(Pointer.getUser());
  Result = {};
  if (!addPointer(Pointer, 0) || Result.Lane.empty())
    return std::nullopt;
  return Result;
}
