//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Errors for code that the chosen GPU cannot run.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUUnsupportedCode.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void AMDGPU::requireImageInstructions(const GCNSubtarget &ST, const Function &F,
                                      unsigned IntrinsicID) {
  // The default GPU lists no features, but has these instructions.
  if (!ST.hasImageInsts() && ST.getGeneration() >= AMDGPUSubtarget::GFX9)
    reportFatalUsageError("function '" + F.getName() + "' calls " +
                          Intrinsic::getBaseName(IntrinsicID) + ", but " +
                          ST.getCPU() + " has no image instructions");
}

/// The value of \p V, if it follows from constants and constant globals.
static Constant *evaluate(Value *V, unsigned Depth = 0) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || isa<PHINode>(I) || Depth == MaxAnalysisRecursionDepth)
    return dyn_cast<Constant>(V);
  SmallVector<Constant *> Operands;
  for (Value *Operand : I->operands())
    if (!Operands.emplace_back(evaluate(Operand, Depth + 1)))
      return nullptr;
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

static SmallVector<BasicBlock *> getFeasibleSuccessors(BasicBlock &Block) {
  Instruction *Exit = Block.getTerminator();
  if (Exit->getNumSuccessors() > 1 && isa<BranchInst, SwitchInst>(Exit)) {
    auto *Branch = dyn_cast<BranchInst>(Exit);
    auto *Switch = dyn_cast<SwitchInst>(Exit);
    Value *Condition = Branch ? Branch->getCondition() : Switch->getCondition();
    if (auto *Known = dyn_cast_or_null<ConstantInt>(evaluate(Condition)))
      return {Branch ? Branch->getSuccessor(Known->isZero())
                     : Switch->findCaseValue(Known)->getCaseSuccessor()};
  }
  return to_vector(successors(&Block));
}

void AMDGPU::diagnoseCallsToRemoved(ArrayRef<Function *> Removed) {
  if (Removed.empty())
    return;
  SmallPtrSet<const Function *, 8> IsRemoved(from_range, Removed);
  SetVector<BasicBlock *> Reached;
  for (Function &F : *Removed.front()->getParent())
    if (isKernel(F) && !F.isDeclaration() && !IsRemoved.contains(&F))
      Reached.insert(&F.getEntryBlock());

  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    BasicBlock &Block = *Reached[Next];
    Reached.insert_range(getFeasibleSuccessors(Block));
    for (Instruction &I : Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (!Callee || Callee->isDeclaration())
        continue;
      if (!IsRemoved.contains(Callee)) {
        Reached.insert(&Callee->getEntryBlock());
        continue;
      }
      const Function &Caller = *Block.getParent();
      I.getContext().diagnose(DiagnosticInfoUnsupported(
          Caller,
          "call to '" + demangle(Callee->getName()) +
              "', which needs a feature that this GPU lacks",
          I.getDebugLoc()));
    }
  }
}
