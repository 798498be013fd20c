//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each rule stands under the identity that justifies it. They undo forms that
/// the middle end prefers and the hardware does not, so nothing may
/// canonicalize the IR afterwards.
///
//===----------------------------------------------------------------------===//

#include "AMDGPULateCombines.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    MaskSelect("mask-select",
               "AMDGPU: a select of booleans is logic on lane masks");
static LanewiseOptimization
    Funnel64("funnel64",
             "AMDGPU: a constant 64-bit rotate or funnel shift is two 32-bit");
static LanewiseOptimization
    Logic64("logic64", "AMDGPU: chains of 64-bit logic fuse word by word");
static LanewiseOptimization
    Majority("majority", "AMDGPU: a bitwise majority is an xor and a v_bfi");
static LanewiseOptimization OtherExtreme("other-extreme",
                                         "AMDGPU: min(x, 0) ^ x is max(x, 0)");
static LanewiseOptimization
    RepeatedAdd("repeated-add",
                "AMDGPU: a chain that keeps adding one value is a multiply");
static LanewiseOptimization
    NarrowLoad("narrow-load",
               "AMDGPU: a vector load leaves out unused words at its ends");
static LanewiseOptimization LocalAddress(
    "local-address",
    "AMDGPU: what an address folds for free is repeated in its block");

Value *llvm::buildMaskSelect(IRBuilderBase &B, Value *Condition, Value *IfTrue,
                             Value *IfFalse) {
  // A select hides poison in the other arm, and logic does not.
  Value *Taken = B.CreateAnd(Condition, B.CreateFreeze(IfTrue));
  Value *Opposite = B.CreateNot(Condition);
  return B.CreateOr(Taken, B.CreateAnd(Opposite, B.CreateFreeze(IfFalse)));
}

/// c ? a : b is (c & a) | (~c & b).
static Value *combineMaskSelect(IRBuilderBase &B, Instruction &I) {
  if (!isa<SelectInst>(I) || !I.getType()->isIntegerTy(1) ||
      isa<Constant>(I.getOperand(1)) || isa<Constant>(I.getOperand(2)) ||
      !MaskSelect.shouldApply(I, "kept the booleans as lane masks"))
    return nullptr;
  return buildMaskSelect(B, I.getOperand(0), I.getOperand(1), I.getOperand(2));
}

static Value *getWord(IRBuilderBase &B, Value *Pair, unsigned Index) {
  Type *Words = FixedVectorType::get(B.getInt32Ty(), 2);
  return B.CreateExtractElement(B.CreateBitCast(Pair, Words), Index);
}

/// A 64-bit value, given how to compute each of its words.
static Value *buildByWord(IRBuilderBase &B,
                          function_ref<Value *(unsigned)> BuildWord) {
  Value *Result = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), 2));
  for (unsigned Index : {0, 1})
    Result = B.CreateInsertElement(Result, BuildWord(Index), Index);
  return B.CreateBitCast(Result, B.getInt64Ty());
}

/// Bitwise logic acts on each word alone. Instruction selection forms its
/// three-operand instructions only from 32-bit operations.
static Value *combineLogic64(IRBuilderBase &B, Instruction &I) {
  auto IsPlainLogic = [&](Value *V) {
    auto *Op = dyn_cast<Instruction>(V);
    return Op && Op->isBitwiseLogicOp() && Op->getParent() == I.getParent() &&
           (!isa<Constant>(Op->getOperand(1)) || match(Op, m_Not(m_Value()))) &&
           !match(Op, m_DisjointOr(m_Value(), m_Value()));
  };
  // An operand that was split is a cast by now.
  if (!I.getType()->isIntegerTy(64) || !IsPlainLogic(&I) ||
      !((I.hasOneUse() && IsPlainLogic(I.user_back())) ||
        any_of(I.operands(), IsaPred<BitCastInst>)) ||
      !Logic64.shouldApply(I, "split into two words"))
    return nullptr;
  return buildByWord(B, [&](unsigned Index) {
    Value *Left = getWord(B, I.getOperand(0), Index);
    return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left,
                         getWord(B, I.getOperand(1), Index));
  });
}

/// Each word of the result is a window on two adjacent words of the operands.
static Value *combineFunnel64(IRBuilderBase &B, Instruction &I) {
  Value *High, *Low;
  const APInt *Amount;
  bool IsLeft = match(&I, m_FShl(m_Value(High), m_Value(Low), m_APInt(Amount)));
  if (!I.getType()->isIntegerTy(64) ||
      (!IsLeft &&
       !match(&I, m_FShr(m_Value(High), m_Value(Low), m_APInt(Amount)))))
    return nullptr;
  unsigned Right = (IsLeft ? -*Amount : *Amount).urem(64);
  if (!Right || !Funnel64.shouldApply(I, "split into two funnel shifts"))
    return nullptr;

  auto GetWord = [&](unsigned Index) {
    return getWord(B, Index < 2 ? Low : High, Index % 2);
  };
  return buildByWord(B, [&](unsigned Index) {
    Value *Below = GetWord(Right / 32 + Index);
    Value *Above = GetWord(Right / 32 + Index + 1);
    return B.CreateIntrinsic(Intrinsic::fshr, B.getInt32Ty(),
                             {Above, Below, B.getInt32(Right % 32)});
  });
}

/// ((a ^ b) & c) | (a & b) is c where a and b differ, and else a. The two
/// terms share no bit, so xor does the same.
static Value *combineMajority(IRBuilderBase &B, Instruction &I) {
  Value *X = nullptr, *Y = nullptr, *Z, *Differ;
  if (!I.getType()->isIntegerTy(32) && !I.getType()->isIntegerTy(64))
    return nullptr;
  auto Tie = m_c_And(
      m_CombineAnd(m_Value(Differ), m_c_Xor(m_Deferred(X), m_Deferred(Y))),
      m_Value(Z));
  if ((I.getOpcode() != Instruction::Or && I.getOpcode() != Instruction::Xor) ||
      !match(&I, m_c_BinOp(m_OneUse(m_And(m_Value(X), m_Value(Y))),
                           m_OneUse(Tie))) ||
      !Majority.shouldApply(I, "majority as a bit-field insert"))
    return nullptr;
  return B.CreateXor(X, B.CreateAnd(Differ, B.CreateXor(Z, X)));
}

/// One of min(x, 0) and max(x, 0) is x, and the other is 0.
static Value *combineOtherExtreme(IRBuilderBase &B, Instruction &I) {
  Value *X;
  if (!match(&I,
             m_c_Xor(m_OneUse(m_SMin(m_Value(X), m_Zero())), m_Deferred(X))) ||
      !OtherExtreme.shouldApply(I, "xor with a minimum is the maximum"))
    return nullptr;
  return B.CreateBinaryIntrinsic(Intrinsic::smax, X,
                                 Constant::getNullValue(X->getType()));
}

/// a + s + s + ... + s is a + n * s, with wrapping.
static Value *combineRepeatedAdd(IRBuilderBase &B, Instruction &I) {
  // A vector multiply takes as long as four adds.
  constexpr unsigned MinCount = 5;
  if (I.getOpcode() != Instruction::Add || !I.getType()->isIntegerTy(32))
    return nullptr;
  for (unsigned Side : {0, 1}) {
    Value *Step = I.getOperand(Side), *Start = I.getOperand(!Side), *Earlier;
    auto Link = m_c_Add(m_Specific(Step), m_Value(Earlier));
    // Work from the end of the chain, so that it is walked once.
    if (I.hasOneUse() && match(I.user_back(), Link))
      continue;
    unsigned Count = 1;
    for (; match(Start, m_OneUse(Link)) && Earlier != &I; Start = Earlier)
      ++Count;
    if (Count >= MinCount &&
        RepeatedAdd.shouldApply(I, Twine(Count) + " adds are one multiply"))
      return B.CreateAdd(Start, B.CreateMul(Step, B.getInt32(Count)));
  }
  return nullptr;
}

/// A plain load need not read what nothing uses.
static Value *combineNarrowLoad(IRBuilderBase &B, Instruction &I) {
  auto *Load = dyn_cast<LoadInst>(&I);
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  if (!Load || !Load->isSimple() || !Ty || Ty->getScalarSizeInBits() != 32 ||
      I.use_empty())
    return nullptr;
  uint64_t First = UINT64_MAX, Last = 0, Index;
  for (User *U : I.users()) {
    if (!match(U, m_ExtractElt(m_Value(), m_ConstantInt(Index))) ||
        Index >= Ty->getNumElements())
      return nullptr;
    First = std::min(First, Index);
    Last = std::max(Last, Index);
  }
  unsigned Count = Last - First + 1;
  // LDS splits a wide access that has lost its alignment.
  if (Count == Ty->getNumElements() || (First && Count > 2) ||
      !NarrowLoad.shouldApply(I, "loads only " + Twine(Count) + " words"))
    return nullptr;

  Value *Address =
      B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Load->getOperand(0), First);
  Type *Element = Ty->getElementType();
  LoadInst *Narrow = B.CreateAlignedLoad(
      Count == 1 ? Element : FixedVectorType::get(Element, Count), Address,
      commonAlignment(Load->getAlign(), First * 4));
  Narrow->copyMetadata(I,
                       {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
                        LLVMContext::MD_nontemporal,
                        LLVMContext::MD_invariant_load, LLVMContext::MD_mmra});
  for (User *U : I.users()) {
    match(U->getOperand(1), m_ConstantInt(Index));
    U->replaceAllUsesWith(
        Count == 1 ? Narrow : B.CreateExtractElement(Narrow, Index - First));
  }
  return PoisonValue::get(Ty);
}

/// Returns the cast that \p Phi equals because each of its values repeats it.
/// That cast's operand dominates every predecessor, and so the phi.
static Instruction *getCommonCast(PHINode &Phi) {
  auto *First = dyn_cast<CastInst>(Phi.getIncomingValue(0));
  auto Repeats = [&](Value *V) {
    return isa<CastInst>(V) && First->isIdenticalTo(cast<CastInst>(V));
  };
  return First && all_of(Phi.incoming_values(), Repeats) ? First : nullptr;
}

/// SelectionDAG sees one block. It folds an index's extension into the address
/// arithmetic, and the implicit arguments' offset into a load.
static bool repeatInBlock(Use &U, const UniformityInfo &UI) {
  auto *User = cast<Instruction>(U.getUser());
  auto *Def = dyn_cast<Instruction>(U);
  if (auto *Phi = dyn_cast<PHINode>(U); Phi && Phi->getNumIncomingValues())
    Def = getCommonCast(*Phi);
  if (!Def || Def->getParent() == User->getParent())
    return false;
  bool IsIndex = isa<SExtInst, ZExtInst>(Def) && UI.isDivergent(Def) &&
                 Def->getType()->isIntegerTy(64) &&
                 Def->getOperand(0)->getType()->isIntegerTy(32);
  if ((!IsIndex &&
       !match(Def, m_Intrinsic<Intrinsic::amdgcn_implicitarg_ptr>())) ||
      !LocalAddress.shouldApply(*User, "repeated an operand in this block"))
    return false;
  Instruction *Copy = Def->clone();
  Copy->insertBefore(User->getIterator());
  U.set(Copy);
  return true;
}

namespace {

struct Rule {
  /// \returns the replacement, or null.
  Value *(*Apply)(IRBuilderBase &, Instruction &);
  /// The scalar unit has better instructions for the original.
  bool IsForDivergentOnly;
};

} // namespace

static constexpr Rule Rules[] = {
    {combineMaskSelect, true},  {combineFunnel64, true},
    {combineMajority, true},    {combineNarrowLoad, true},
    {combineLogic64, true},     {combineOtherExtreme, false},
    {combineRepeatedAdd, false}};

bool llvm::combineLate(Function &F, const UniformityInfo &UI,
                       SmallVectorImpl<WeakTrackingVH> &Replaced) {
  bool Changed = false;
  IRBuilder<> B(F.getContext());
  for (Instruction &I : instructions(F)) {
    if (isa<GetElementPtrInst, LoadInst>(I))
      for (Use &U : I.operands())
        if (Value *Old = U; repeatInBlock(U, UI)) {
          Replaced.emplace_back(Old);
          Changed = true;
        }

    B.SetInsertPoint(&I);
    bool IsDivergent = UI.isDivergent(&I);
    for (const Rule &R : Rules)
      if (Value *New =
              IsDivergent || !R.IsForDivergentOnly ? R.Apply(B, I) : nullptr) {
        if (isa<PoisonValue>(New))
          Replaced.append(I.user_begin(), I.user_end());
        I.replaceAllUsesWith(New);
        Replaced.emplace_back(&I);
        Changed = true;
        break;
      }
  }
  return Changed;
}

void llvm::eraseReplaced(ArrayRef<WeakTrackingVH> Replaced) {
  SmallVector<WeakTrackingVH> Work(Replaced);
  while (!Work.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Work.pop_back_val());
    if (!I)
      continue;
    if (isInstructionTriviallyDead(I)) {
      Work.append(I->value_op_begin(), I->value_op_end());
      salvageDebugInfo(*I);
      I->eraseFromParent();
      continue;
    }
    // An induction and its step keep each other alive.
    auto *Other = I->hasOneUse() ? I->user_back() : nullptr;
    if (Other && Other != I && Other->hasOneUse() && Other->user_back() == I &&
        wouldInstructionBeTriviallyDead(I) &&
        wouldInstructionBeTriviallyDead(Other)) {
      I->replaceAllUsesWith(PoisonValue::get(I->getType()));
      Work.emplace_back(I);
    }
  }
}
