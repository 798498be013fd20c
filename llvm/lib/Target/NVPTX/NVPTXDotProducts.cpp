//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Forms dp4a and dp2a from a 32-bit sum of products of narrow values.
///
/// Both instructions extend their inputs and add modulo 2^32, as the IR does,
/// and such a sum can be taken in any order. The products are grouped by the
/// word that holds their first factors. The second factors are permuted to
/// match, with zeros opposite the lanes that take no part.
///
//===----------------------------------------------------------------------===//

#include "NVPTXLanes.h"
#include "NVPTXRewrites.h"
#include "NVPTXSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    DotProduct("dot-product",
               "NVPTX: a sum of products of bytes is dp4a or dp2a");

namespace {

/// A byte, or a 16-bit value that starts at First.
struct Factor {
  Byte First;
  bool IsSigned;
  bool IsWide = false;
  bool IsPacked = false;

  /// Whether both extensions give the same value.
  bool fitsEitherSign() const { return isConstant() && First.Selector < 0x80; }
  bool isConstant() const { return !First.From.Source; }
};

/// One instruction.
struct Group {
  Factor Left;
  /// Unset while the factors fit either sign.
  std::optional<bool> IsRightSigned;
  WordBytes Right;
  unsigned TakenSlots = 0;
};

/// A lane times a constant.
struct Term {
  Lane Value;
  int64_t Scale;
};

class Sum {
public:
  /// Returns false if the tree of adds at \p Root is too large.
  bool collect(Instruction &Root);
  bool isProfitable() const;
  Value *build(IRBuilderBase &B) const;

private:
  bool addTerm(Term T);
  bool addProduct(Lane X, Lane Y, bool AllowSigned);
  void add(Factor Left, Factor Right);

  SmallVector<Group, 8> Groups;
  SmallVector<Term, 4> OtherTerms;
  /// The instructions that the products take one by one.
  unsigned SeparateCost = 0;
};

} // namespace

static std::optional<Factor> getConstantFactor(int64_t Value) {
  if (!isInt<8>(Value) && !isUInt<8>(Value))
    return std::nullopt;
  return Factor{Byte::getConstant(Value), Value < 0};
}

static std::optional<Factor> findFactor(Lane L) {
  if (auto *C = dyn_cast<ConstantInt>(L.get()))
    return getConstantFactor(C->getSExtValue());
  Field F = findField(L);
  bool IsWide = F.Width == 16 && F.Offset % 16 == 0;
  std::optional<Byte> First = findByte(F, 0);
  if (!First || !First->From.Source || F.Width == L.getWidth() ||
      (F.Width > 8 && !IsWide))
    return std::nullopt;
  return Factor{*First, F.IsSigned, IsWide, F.isPacked()};
}

void Sum::add(Factor Left, Factor Right) {
  // Commuted products must meet in one group.
  constexpr unsigned RecentGroups = 16;
  auto Recent = MutableArrayRef(Groups).take_back(RecentGroups);
  auto Rank = [&](const Factor &F) {
    bool IsKnown = any_of(Recent, [&](const Group &G) {
      return G.Left.First.From == F.First.From;
    });
    return std::tuple(F.IsWide, !F.isConstant(), F.IsPacked, ~F.First.From.Mask,
                      IsKnown);
  };
  if (Rank(Left) < Rank(Right))
    std::swap(Left, Right);

  unsigned Slot = Left.First.Selector >> Left.IsWide;
  auto *Found = find_if(Recent, [&](const Group &G) {
    return G.Left.First.From == Left.First.From &&
           G.Left.IsWide == Left.IsWide && G.Left.IsSigned == Left.IsSigned &&
           (Right.fitsEitherSign() || G.IsRightSigned != !Right.IsSigned) &&
           !(G.TakenSlots >> Slot & 1);
  });
  Group &G =
      Found != Recent.end() ? *Found : Groups.emplace_back(Group{Left, {}, {}});
  if (!Right.fitsEitherSign())
    G.IsRightSigned = Right.IsSigned;
  G.Right[Slot] = Right.First;
  G.TakenSlots |= 1 << Slot;
}

bool Sum::addProduct(Lane X, Lane Y, bool AllowSigned) {
  // (x + c) * y is x * y + c * y, which removes the bias of quantized weights.
  const APInt *Bias = nullptr;
  auto Biased = m_Add(m_Value(), m_APInt(Bias));
  if (X.getWidth() == 32 && match(Y.get(), Biased))
    std::swap(X, Y);
  std::optional<Factor> Constant;
  if (X.getWidth() == 32 && match(X.get(), Biased)) {
    Constant = getConstantFactor(Bias->getSExtValue());
    if (!Constant)
      return false;
    X = X.getOperand(0);
  }

  std::optional<Factor> Left = findFactor(X), Right = findFactor(Y);
  if (!Left || !Right || (Left->IsWide && Right->IsWide) ||
      (Right->isConstant() && (Left->isConstant() || Constant)) ||
      (!AllowSigned && (Left->IsSigned || Right->IsSigned)))
    return false;
  add(*Left, *Right);
  if (Constant)
    add(*Right, *Constant);
  SeparateCost += 1 + Left->IsPacked + Right->IsPacked + Constant.has_value();
  return true;
}

/// Takes a constant factor of a 32-bit \p T into its scale, if that stays a
/// byte.
static std::optional<Term> matchScaled(Term T) {
  const APInt *C;
  int64_t Factor;
  if (match(T.Value.get(), m_Mul(m_Value(), m_APInt(C))))
    Factor = C->getSExtValue();
  else if (match(T.Value.get(), m_Shl(m_Value(), m_APInt(C))) && C->ult(8))
    Factor = 1 << C->getZExtValue();
  else
    return std::nullopt;
  if (std::abs(Factor) < 2 || !getConstantFactor(T.Scale * Factor))
    return std::nullopt;
  return Term{T.Value.getOperand(0), T.Scale * Factor};
}

bool Sum::addTerm(Term T) {
  // A narrow product counts if it does not wrap in the way it is extended.
  Value *Whole = T.Value.get();
  Lane Product =
      isa<ZExtInst, SExtInst>(Whole) ? T.Value.getOperand(0) : T.Value;
  if (auto *Mul = dyn_cast<BinaryOperator>(Product.get());
      Mul && Mul->getOpcode() == Instruction::Mul && T.Scale == 1) {
    bool IsZExt = isa<ZExtInst>(Whole);
    bool IsExact = Mul == Whole ||
                   (IsZExt ? Mul->hasNoUnsignedWrap() : Mul->hasNoSignedWrap());
    return IsExact && (Mul->hasOneUse() || isa<Constant>(Mul->getOperand(1))) &&
           addProduct(Product.getOperand(0), Product.getOperand(1), !IsZExt);
  }

  T = matchScaled(T).value_or(T);
  Type *Ty = Whole->getType()->getScalarType();
  return addProduct(T.Value, ConstantInt::getSigned(Ty, T.Scale), true);
}

static bool isReduction(const Value *V) {
  return match(V, m_Intrinsic<Intrinsic::vector_reduce_add>());
}

static bool isSum(const Value *V) {
  return match(V, m_CombineOr(m_Add(m_Value(), m_Value()),
                              m_Sub(m_Value(), m_Value()))) ||
         isReduction(V);
}

/// Whether only a larger sum in \p Block needs \p V. The steps of an expanded
/// vector reduction each have two uses.
static bool isInner(const Value *V, const BasicBlock *Block) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getParent() == Block &&
         !I->hasNUsesOrMore(I->getType()->isVectorTy() ? 3 : 2);
}

bool Sum::collect(Instruction &Root) {
  // Only vectors can make the tree larger than the code.
  int VectorStepsLeft = 256;
  auto IsPart = [&](Value *V) {
    return isSum(V) && (V == &Root || isInner(V, Root.getParent()));
  };
  SmallVector<Term, 16> Work = {{&Root, 1}};
  while (!Work.empty() && VectorStepsLeft >= 0) {
    Term T = Work.pop_back_val();
    if (std::optional<Term> Inner = matchScaled(T);
        Inner && isInner(T.Value.get(), Root.getParent()) &&
        IsPart(Inner->Value.get()))
      T = *Inner;
    auto *I = dyn_cast<Instruction>(T.Value.get());
    if (!I || !IsPart(I)) {
      if (!addTerm(T))
        OtherTerms.push_back(T);
    } else if (isReduction(I)) {
      auto *Ty = cast<FixedVectorType>(I->getOperand(0)->getType());
      VectorStepsLeft -= Ty->getNumElements();
      for (unsigned At : reverse(seq(Ty->getNumElements())))
        Work.push_back({{I->getOperand(0), At}, T.Scale});
    } else {
      VectorStepsLeft -= I->getType()->isVectorTy();
      bool IsSub = I->getOpcode() == Instruction::Sub;
      Work.append({{T.Value.getOperand(1), IsSub ? -T.Scale : T.Scale},
                   {T.Value.getOperand(0), T.Scale}});
    }
  }
  return Work.empty();
}

/// dp2a reads either half of its word of bytes, and ignores the other.
static std::pair<WordBytes, bool> getRightOperand(const Group &G) {
  const Byte &First = G.Right[0];
  if (!G.Left.IsWide || !First.From.Source)
    return {G.Right, false};
  bool IsHigh = First.Selector >= 2;
  WordBytes Bytes;
  for (unsigned At = 0; At < 4; ++At)
    Bytes[At] = (At >= 2) == IsHigh ? G.Right[At % 2] : Byte{First.From, At};
  return {Bytes, IsHigh};
}

bool Sum::isProfitable() const {
  unsigned Cost = 0;
  bool HasFullGroup = false;
  for (const Group &G : Groups) {
    Cost += 1 + countPermutes(getRightOperand(G).first);
    HasFullGroup |= popcount(G.TakenSlots) >= (G.Left.IsWide ? 2 : 3);
  }
  return HasFullGroup && Cost < SeparateCost;
}

Value *Sum::build(IRBuilderBase &B) const {
  using namespace Intrinsic;
  static constexpr ID Instructions[2][2][2] = {
      {{nvvm_idp4a_u_u, nvvm_idp4a_u_s}, {nvvm_idp4a_s_u, nvvm_idp4a_s_s}},
      {{nvvm_idp2a_u_u, nvvm_idp2a_u_s}, {nvvm_idp2a_s_u, nvvm_idp2a_s_s}}};

  Value *Total = nullptr;
  for (auto [Other, Scale] : OtherTerms) {
    Value *V = Other.materialize(B);
    if (Scale != 1)
      V = B.CreateMul(V, ConstantInt::getSigned(B.getInt32Ty(), Scale));
    Total = Total ? B.CreateAdd(Total, V) : V;
  }
  if (!Total)
    Total = B.getInt32(0);
  for (const Group &G : Groups) {
    auto [Right, IsHigh] = getRightOperand(G);
    SmallVector<Value *, 4> Operands = {G.Left.First.From.materialize(B),
                                        gather(B, Right)};
    if (G.Left.IsWide)
      Operands.push_back(B.getInt1(IsHigh));
    Operands.push_back(Total);
    Total = B.CreateIntrinsic(Instructions[G.Left.IsWide][G.Left.IsSigned]
                                          [G.IsRightSigned.value_or(false)],
                              Operands);
  }
  return Total;
}

Value *NVPTX::combineDotProduct(IRBuilderBase &B, Instruction &I,
                                const NVPTXSubtarget &ST) {
  if (!ST.hasDotInstructions() || !I.getType()->isIntegerTy(32) ||
      (!isSum(&I) && !isa<ExtractElementInst>(I)))
    return nullptr;
  // Each tree is looked at once, from its root.
  if (I.hasOneUse() && isSum(I.user_back()) &&
      I.user_back()->getParent() == I.getParent())
    return nullptr;
  Sum Terms;
  if (!Terms.collect(I) || !Terms.isProfitable() ||
      !DotProduct.shouldApply(I, "summed the products a word at a time"))
    return nullptr;
  return Terms.build(B);
}
