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

  bool isConstant() const { return !First.From.Source; }
};

/// One instruction.
struct Group {
  Factor Left;
  bool IsRightSigned;
  WordBytes Right;
  unsigned TakenSlots = 0;
};

class Sum {
public:
  /// Returns false if the tree of adds at \p Root is too large.
  bool collect(Instruction &Root);
  bool isProfitable() const;
  Value *build(IRBuilderBase &B) const;

private:
  bool addTerm(Lane Term);
  bool addProduct(Lane X, Lane Y, bool AllowSigned);
  void add(Factor Left, Factor Right);

  SmallVector<Group, 8> Groups;
  SmallVector<Lane, 4> OtherTerms;
  /// The instructions that the products take one by one.
  unsigned SeparateCost = 0;
};

} // namespace

static std::optional<Factor> getConstantFactor(int64_t Value) {
  if (!isInt<8>(Value) && !isUInt<8>(Value))
    return std::nullopt;
  return Factor{Byte::getConstant(Value), isInt<8>(Value)};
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
           G.IsRightSigned == Right.IsSigned && !(G.TakenSlots >> Slot & 1);
  });
  Group &G = Found != Recent.end()
                 ? *Found
                 : Groups.emplace_back(Group{Left, Right.IsSigned, {}});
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

bool Sum::addTerm(Lane Term) {
  // A narrow product counts if it does not wrap in the way it is extended.
  Lane Product =
      isa<ZExtInst, SExtInst>(Term.get()) ? Term.getOperand(0) : Term;
  if (auto *Mul = dyn_cast<BinaryOperator>(Product.get());
      Mul && Mul->getOpcode() == Instruction::Mul) {
    bool IsZExt = isa<ZExtInst>(Term.get());
    bool IsExact = Mul == Term.get() ||
                   (IsZExt ? Mul->hasNoUnsignedWrap() : Mul->hasNoSignedWrap());
    return IsExact && Mul->hasOneUse() &&
           addProduct(Product.getOperand(0), Product.getOperand(1), !IsZExt);
  }

  uint64_t Shift;
  bool IsShifted =
      match(Term.get(), m_Shl(m_Value(), m_ConstantInt(Shift))) && Shift < 8;
  return addProduct(IsShifted ? Term.getOperand(0) : Term,
                    ConstantInt::get(Term.get()->getType()->getScalarType(),
                                     IsShifted ? 1 << Shift : 1),
                    true);
}

/// Whether \p V is an add that only a larger sum in \p Block needs. The steps
/// of a vector reduction each have two uses.
static bool isInnerAdd(const Value *V, const BasicBlock *Block) {
  auto *I = dyn_cast<Instruction>(V);
  return I && I->getOpcode() == Instruction::Add && I->getParent() == Block &&
         !I->hasNUsesOrMore(I->getType()->isVectorTy() ? 3 : 2);
}

bool Sum::collect(Instruction &Root) {
  // Only vectors can make the tree larger than the code.
  unsigned VectorAddsLeft = 256;
  SmallVector<Lane, 16> Work = {&Root};
  while (!Work.empty()) {
    Lane L = Work.pop_back_val();
    if ((L.get() == &Root && isa<BinaryOperator>(Root)) ||
        isInnerAdd(L.get(), Root.getParent())) {
      if (L.get()->getType()->isVectorTy() && VectorAddsLeft-- == 0)
        return false;
      Work.append({L.getOperand(1), L.getOperand(0)});
    } else if (!addTerm(L)) {
      OtherTerms.push_back(L);
    }
  }
  return true;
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
  for (Lane Term : OtherTerms)
    Total =
        Total ? B.CreateAdd(Total, Term.materialize(B)) : Term.materialize(B);
  if (!Total)
    Total = B.getInt32(0);
  for (const Group &G : Groups) {
    auto [Right, IsHigh] = getRightOperand(G);
    SmallVector<Value *, 4> Operands = {G.Left.First.From.materialize(B),
                                        gather(B, Right)};
    if (G.Left.IsWide)
      Operands.push_back(B.getInt1(IsHigh));
    Operands.push_back(Total);
    Total = B.CreateIntrinsic(
        Instructions[G.Left.IsWide][G.Left.IsSigned][G.IsRightSigned],
        Operands);
  }
  return Total;
}

Value *NVPTX::combineDotProduct(IRBuilderBase &B, Instruction &I,
                                const NVPTXSubtarget &ST) {
  if (!ST.hasDotInstructions() || !I.getType()->isIntegerTy(32) ||
      (I.getOpcode() != Instruction::Add && !isa<ExtractElementInst>(I)))
    return nullptr;
  // Each tree is looked at once, from its root.
  if (I.hasOneUse() && I.user_back()->getOpcode() == Instruction::Add &&
      I.user_back()->getParent() == I.getParent())
    return nullptr;
  Sum Terms;
  if (!Terms.collect(I) || !Terms.isProfitable() ||
      !DotProduct.shouldApply(I, "summed the products a word at a time"))
    return nullptr;
  return Terms.build(B);
}
