//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the rules that work on lanes and words. It follows the load and store
/// vectorizer, which reveals which lanes share a register.
///
//===----------------------------------------------------------------------===//

#include "NVPTXRewrites.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Pass.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    DynamicLane("dynamic-lane",
                "NVPTX: a lane with a run-time index is chosen by selects");
static LanewiseOptimization
    WideIndex("wide-index",
              "NVPTX: each 32-bit term of an index is one wide multiply-add");

/// An index out of range gives poison, so any lane will do for it.
static Value *combineDynamicLane(IRBuilderBase &B, Instruction &I,
                                 const NVPTXSubtarget &) {
  constexpr unsigned MaxLanes = 16;
  if (!isa<ExtractElementInst, InsertElementInst>(I))
    return nullptr;
  Value *Vector = I.getOperand(0),
        *Index = I.getOperand(I.getNumOperands() - 1);
  unsigned Count = cast<FixedVectorType>(Vector->getType())->getNumElements();
  if (isa<Constant>(Index) || Count > MaxLanes ||
      !DynamicLane.shouldApply(I, "kept the vector in registers"))
    return nullptr;

  Index = B.CreateFreeze(B.CreateZExtOrTrunc(Index, B.getInt32Ty()));
  SmallVector<Value *, MaxLanes> Lanes;
  for (unsigned At = 0; At < Count; ++At)
    Lanes.push_back(B.CreateExtractElement(Vector, At));
  if (isa<InsertElementInst>(I)) {
    for (auto [At, Old] : enumerate(Lanes)) {
      Value *IsHere = B.CreateICmpEQ(Index, B.getInt32(At));
      Vector = B.CreateInsertElement(
          Vector, B.CreateSelect(IsHere, I.getOperand(1), Old), At);
    }
    return Vector;
  }
  for (unsigned Bit = 1; Bit < Count; Bit *= 2) {
    Value *IsSet = B.CreateIsNotNull(B.CreateAnd(Index, Bit));
    for (unsigned At = 0; At + Bit < Count; At += 2 * Bit)
      Lanes[At] = B.CreateSelect(IsSet, Lanes[At + Bit], Lanes[At]);
  }
  return Lanes[0];
}

/// Adds Index * Scale to \p Pointer one term at a time, or with no builder only
/// counts the terms. Returns 0 unless each is an extended 32-bit value.
static unsigned addTerms(IRBuilderBase *B, Value *&Pointer, Value *Index,
                         int64_t Scale, const BasicBlock *Block,
                         unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  auto *I = dyn_cast<Instruction>(Index);
  if (!I || Depth > MaxDepth || !isInt<31>(Scale))
    return 0;
  if (isa<SExtInst, ZExtInst>(I)) {
    bool IsSigned = isa<SExtInst>(I) || I->hasNonNeg();
    if (!I->getOperand(0)->getType()->isIntegerTy(32) ||
        (Scale < 0 && !IsSigned))
      return 0;
    if (B) {
      // Instruction selection sees the extension only in its own block.
      Value *Term = B->CreateIntCast(I->getOperand(0), I->getType(),
                                     Scale < 0 || isa<SExtInst>(I));
      Pointer =
          B->CreatePtrAdd(Pointer, B->CreateMul(Term, B->getInt64(Scale)));
    }
    return 1;
  }

  uint64_t Shift;
  if (I->getParent() != Block)
    return 0;
  if (match(I, m_Shl(m_Value(), m_ConstantInt(Shift))) && Shift < 30)
    return addTerms(B, Pointer, I->getOperand(0), Scale * (1 << Shift), Block,
                    Depth + 1);
  bool IsAdd = I->getOpcode() == Instruction::Add;
  if (!IsAdd && I->getOpcode() != Instruction::Sub)
    return 0;
  unsigned Left =
      addTerms(B, Pointer, I->getOperand(0), Scale, Block, Depth + 1);
  unsigned Right = addTerms(B, Pointer, I->getOperand(1),
                            IsAdd ? Scale : -Scale, Block, Depth + 1);
  return Left && Right ? Left + Right : 0;
}

/// Addresses wrap at 64 bits, so the scale distributes over the index. Each
/// term is then one IMAD.WIDE, where a 64-bit add or shift takes two.
static Value *combineWideIndex(IRBuilderBase &B, Instruction &I,
                               const NVPTXSubtarget &) {
  constexpr unsigned MaxTerms = 3;
  auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  const DataLayout &DL = I.getDataLayout();
  if (!GEP || GEP->getNumIndices() != 1 ||
      !GEP->getOperand(1)->getType()->isIntegerTy(64) ||
      !GEP->getType()->isPointerTy() ||
      GEP->getAddressSpace() > NVPTXAS::ADDRESS_SPACE_GLOBAL ||
      DL.getIndexTypeSizeInBits(GEP->getType()) != 64)
    return nullptr;
  Value *Pointer = GEP->getPointerOperand();
  int64_t Scale = DL.getTypeAllocSize(GEP->getSourceElementType());
  unsigned Terms =
      addTerms(nullptr, Pointer, GEP->getOperand(1), Scale, I.getParent(), 0);
  if (Terms < 2 || Terms > MaxTerms ||
      !WideIndex.shouldApply(I, "added the index term by term"))
    return nullptr;
  addTerms(&B, Pointer, GEP->getOperand(1), Scale, I.getParent(), 0);
  return Pointer;
}

namespace {

using Rule = Value *(*)(IRBuilderBase &, Instruction &, const NVPTXSubtarget &);

class NVPTXLateCombines : public FunctionPass {
public:
  static char ID;

  explicit NVPTXLateCombines(const NVPTXSubtarget &ST)
      : FunctionPass(ID), ST(ST) {}

  StringRef getPassName() const override { return "NVPTX late combines"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
  }
  bool runOnFunction(Function &F) override;

private:
  bool apply(Function &F, ArrayRef<Rule> Rules) const;

  const NVPTXSubtarget &ST;
};

} // namespace

char NVPTXLateCombines::ID = 0;

/// Erases \p Replaced and what only it needed. Inline assembly that a rule
/// has understood is not trivially dead, as it might never return.
static void erase(Instruction &Replaced) {
  SmallVector<WeakVH> Work = {&Replaced};
  while (!Work.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Work.pop_back_val());
    auto *Call = dyn_cast_or_null<CallInst>(I);
    bool IsPureAssembly = Call && Call->isInlineAsm() &&
                          Call->doesNotAccessMemory() && Call->use_empty();
    if (!I || !(IsPureAssembly || isInstructionTriviallyDead(I)))
      continue;
    Work.append(I->value_op_begin(), I->value_op_end());
    salvageDebugInfo(*I);
    I->eraseFromParent();
  }
}

/// Visits users before their operands, so that a rule sees a whole tree.
bool NVPTXLateCombines::apply(Function &F, ArrayRef<Rule> Rules) const {
  SmallVector<WeakVH, 0> Work;
  for (BasicBlock *Block : post_order(&F))
    for (Instruction &I : reverse(*Block))
      if (!I.use_empty() && !I.mayReadOrWriteMemory())
        Work.emplace_back(&I);

  bool Changed = false;
  IRBuilder<> B(F.getContext());
  for (Value *V : Work) {
    auto *I = cast_or_null<Instruction>(V);
    if (!I)
      continue;
    B.SetInsertPoint(I);
    for (Rule Apply : Rules)
      if (Value *New = Apply(B, *I, ST)) {
        I->replaceAllUsesWith(New);
        erase(*I);
        Changed = true;
        break;
      }
  }
  return Changed;
}

bool NVPTXLateCombines::runOnFunction(Function &F) {
  if (skipFunction(F) || F.hasFnAttribute(Attribute::StrictFP))
    return false;
  bool Changed = formWarpReductions(F, ST);
  // The second set packs the lanes that the first one leaves.
  Changed |= apply(F, {combineSaturatingConversion, combineDynamicLane});
  Changed |= apply(F, {combineDotProduct, combinePackedWords, combineConversion,
                       combineWideIndex});
  return Changed;
}

FunctionPass *llvm::createNVPTXLateCombinesPass(const NVPTXSubtarget &ST) {
  return new NVPTXLateCombines(ST);
}
