//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The pass that lowers types for GlobalISel, and what its steps share.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUTypeLowering.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Pass.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static LanewiseOptimization
    Types("gisel-types",
          "AMDGPU: GlobalISel compiles bfloat, odd widths and odd vectors");

bool llvm::rewriteInstructions(
    Function &F,
    function_ref<Value *(IRBuilderBase &, Instruction &)> Rewrite) {
  const ReversePostOrderTraversal<Function *> Blocks(&F);
  IRBuilder<> B(F.getContext());
  bool Changed = false;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : make_early_inc_range(*BB)) {
      B.SetInsertPoint(&I);
      B.setFastMathFlags(isa<FPMathOperator>(I) ? I.getFastMathFlags()
                                                : FastMathFlags());
      Value *New = Rewrite(B, I);
      if (!New)
        continue;
      I.replaceAllUsesWith(New);
      I.eraseFromParent();
      Changed = true;
    }
  for (BasicBlock *BB : reverse(Blocks))
    for (Instruction &I : make_early_inc_range(reverse(*BB)))
      if (isInstructionTriviallyDead(&I)) {
        salvageDebugInfo(I);
        I.eraseFromParent();
        Changed = true;
      }
  return Changed;
}

void llvm::splitPhi(
    PHINode &Phi,
    function_ref<SmallVector<Value *>(IRBuilderBase &, Value *)> Split,
    function_ref<Value *(IRBuilderBase &, ArrayRef<Value *>)> Join) {
  IRBuilder<> B(&Phi);
  SmallVector<Value *> Phis;
  SmallDenseMap<BasicBlock *, SmallVector<Value *>> Incoming;
  for (auto [Old, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    SmallVector<Value *> &Parts = Incoming[From];
    IRBuilder<> AtEnd(From->getTerminator());
    if (Parts.empty())
      Parts = Split(AtEnd, Old);
    for (auto [Index, Part] : enumerate(Parts)) {
      if (Index == Phis.size())
        Phis.push_back(B.CreatePHI(Part->getType(), Phi.getNumOperands()));
      cast<PHINode>(Phis[Index])->addIncoming(Part, From);
    }
  }
  B.SetInsertPoint(Phi.getParent()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(Join(B, Phis));
  Phi.eraseFromParent();
}

template <typename Access>
static Access *clonePart(IRBuilderBase &B, Access &Old, unsigned Offset) {
  Value *Pointer = Old.getPointerOperand();
  if (Offset)
    Pointer = B.CreateConstInBoundsGEP1_32(B.getInt8Ty(), Pointer, Offset);
  auto *New = cast<Access>(B.Insert(Old.clone()));
  New->setOperand(Access::getPointerOperandIndex(), Pointer);
  New->setAlignment(commonAlignment(Old.getAlign(), Offset));
  // These describe the old type.
  for (unsigned Kind : {LLVMContext::MD_range, LLVMContext::MD_noundef,
                        LLVMContext::MD_tbaa, LLVMContext::MD_tbaa_struct})
    New->setMetadata(Kind, nullptr);
  return New;
}

Value *llvm::buildPartialLoad(IRBuilderBase &B, LoadInst &Old, Type *Ty,
                              unsigned Offset) {
  LoadInst *New = clonePart(B, Old, Offset);
  New->mutateType(Ty);
  return New;
}

Value *llvm::buildPartialStore(IRBuilderBase &B, StoreInst &Old, Value *Part,
                               unsigned Offset) {
  StoreInst *New = clonePart(B, Old, Offset);
  New->setOperand(0, Part);
  return New;
}

Value *llvm::buildVector(IRBuilderBase &B, ArrayRef<Value *> Lanes) {
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [Index, Lane] : enumerate(Lanes))
    Vector = B.CreateInsertElement(Vector, Lane, B.getInt32(Index));
  return Vector;
}

/// The selector has patterns for atomics on integers only.
static Value *lowerPointerAtomic(IRBuilderBase &B, Instruction &I) {
  if (!I.isAtomic() || !isa<LoadInst, StoreInst, AtomicRMWInst>(I) ||
      !I.getAccessType()->isPointerTy())
    return nullptr;
  Type *Bits = I.getDataLayout().getIntPtrType(I.getAccessType());
  Instruction *New = I.clone();
  if (!isa<LoadInst>(I)) {
    Use &Stored = New->getOperandUse(isa<AtomicRMWInst>(I));
    Stored.set(B.CreatePtrToInt(Stored, Bits));
  }
  if (isa<StoreInst>(I))
    return B.Insert(New);
  New->mutateType(Bits);
  New->eraseMetadataIf([](unsigned Kind, MDNode *) {
    return is_contained({LLVMContext::MD_nonnull, LLVMContext::MD_align,
                         LLVMContext::MD_dereferenceable,
                         LLVMContext::MD_dereferenceable_or_null},
                        Kind);
  });
  return B.CreateIntToPtr(B.Insert(New), I.getType());
}

/// These intrinsics are a ballot of a compare. The selector lacks them for
/// booleans, odd widths and masks that are wider than the wave.
static Value *lowerWaveCompare(IRBuilderBase &B, Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !is_contained({Intrinsic::amdgcn_icmp, Intrinsic::amdgcn_fcmp},
                             Call->getIntrinsicID()))
    return nullptr;
  auto Predicate =
      CmpInst::Predicate(cast<ConstantInt>(I.getOperand(2))->getZExtValue());
  if (Call->getIntrinsicID() == Intrinsic::amdgcn_icmp
          ? !CmpInst::isIntPredicate(Predicate)
          : !CmpInst::isFPPredicate(Predicate))
    return PoisonValue::get(I.getType());
  SmallVector<OperandBundleDef> Bundles;
  Call->getOperandBundlesAsDefs(Bundles);
  return B.CreateCall(Intrinsic::getOrInsertDeclaration(
                          I.getModule(), Intrinsic::amdgcn_ballot, I.getType()),
                      B.CreateCmp(Predicate, I.getOperand(0), I.getOperand(1)),
                      Bundles);
}

namespace {

struct TypeLowering : FunctionPass {
  static inline char ID;

  TypeLowering() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "AMDGPU Type Lowering"; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
    bool Changed = rewriteInstructions(F, [](IRBuilderBase &B, Instruction &I) {
      return isa<CallInst>(I) ? lowerWaveCompare(B, I)
                              : lowerPointerAtomic(B, I);
    });
    Changed |= splitOddVectors(F);
    Changed |= lowerBFloat(F, TM.getSubtarget<GCNSubtarget>(F));
    return widenOddIntegers(F) || Changed;
  }
};

} // namespace

FunctionPass *llvm::createAMDGPUTypeLoweringPass() {
  return new TypeLowering();
}

/// The pipeline copies the flag to the options only after it adds this pass.
bool llvm::lowersTypesForGlobalISel(const TargetMachine &TM) {
  return Types.isEnabled() &&
         (TM.Options.EnableGlobalISel ||
          getCGPassBuilderOption().EnableGlobalISelOption == true);
}
