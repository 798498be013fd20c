//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave runs both sides of a divergent branch anyway, and spends three to
/// five instructions on EXEC around them. Where the sides are a few cheap
/// operations, running them for every lane and selecting is shorter:
///
///   br c, then, join                    y = shl x, 8
///   then: y = shl x, 8            =>    r = select c, y, x
///   join: r = phi y, x
///
/// Only operations that cannot trap, touch memory or read other lanes move.
/// Poison in a side that was not taken stops at the select.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUIfConversion.h"
#include "AMDGPULateCombines.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

static LanewiseOptimization
    IfConversion("if-convert", "AMDGPU: a short divergent branch is a select");

/// What a side may cost, in instructions. A wave that would have skipped it
/// loses about as much as the taken branch did.
static constexpr unsigned MaxSideCost = 8;
static constexpr unsigned TooCostly = 1000;

bool llvm::isIfConversionEnabled() { return IfConversion.isEnabled(); }

static unsigned countRegisters(Type *Ty, const DataLayout &DL) {
  if (!Ty->isSingleValueType() || Ty->isTargetExtTy())
    return TooCostly;
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return divideCeil(DL.getTypeSizeInBits(Ty->getScalarType()), 32) *
         (Vector ? Vector->getNumElements() : 1);
}

/// The instructions for each register of the result.
static unsigned getUnitCost(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    switch (Call->getIntrinsicID()) {
    case Intrinsic::fabs:
      return 0;
    case Intrinsic::fshl:
    case Intrinsic::fshr:
      return I.getType()->isIntegerTy(32) ? 1 : TooCostly;
    case Intrinsic::fma:
    case Intrinsic::fmuladd:
    case Intrinsic::copysign:
    case Intrinsic::minnum:
    case Intrinsic::maxnum:
    case Intrinsic::smin:
    case Intrinsic::smax:
    case Intrinsic::umin:
    case Intrinsic::umax:
    case Intrinsic::amdgcn_fmed3:
    case Intrinsic::amdgcn_mul_i24:
    case Intrinsic::amdgcn_mul_u24:
      return 1;
    default:
      return TooCostly;
    }
  }
  switch (I.getOpcode()) {
  case Instruction::BitCast:
  case Instruction::Freeze:
  case Instruction::FNeg:
  case Instruction::Trunc:
    return 0;
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return isa<Constant>(I.getOperand(I.getNumOperands() - 1)) ? 0 : TooCostly;
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::ICmp:
  case Instruction::FCmp:
  case Instruction::Select:
  case Instruction::ZExt:
  case Instruction::SExt:
    return 1;
  default:
    return TooCostly;
  }
}

/// Double and bfloat arithmetic is slow on many of the GPUs.
static bool hasSlowOperand(const Instruction &I) {
  return any_of(I.operands(), [](const Value *V) {
    Type *Ty = V->getType()->getScalarType();
    return Ty->isDoubleTy() || Ty->isBFloatTy();
  });
}

static bool isCheap(const BasicBlock &Side) {
  unsigned Cost = 0;
  for (const Instruction &I : drop_end(Side)) {
    if (I.getType()->isVoidTy() || hasSlowOperand(I))
      return false;
    Cost += getUnitCost(I) * countRegisters(I.getType(), Side.getDataLayout());
    if (Cost > MaxSideCost)
      return false;
  }
  return true;
}

/// Where \p Side goes, if only \p Head leads to it and it has no other way out.
static BasicBlock *getJoin(BasicBlock &Head, BasicBlock &Side) {
  return Side.getSinglePredecessor() == &Head && !Side.hasAddressTaken() &&
                 isa<BranchInst>(Side.getTerminator())
             ? Side.getSingleSuccessor()
             : nullptr;
}

/// A profile or a hint says that the branch nearly always goes one way.
static bool isSkewed(const BranchInst &Branch) {
  uint64_t Taken, NotTaken;
  return extractBranchWeights(Branch, Taken, NotTaken) &&
         std::max(Taken, NotTaken) > 64 * std::min(Taken, NotTaken);
}

/// The selects that do not just stand for a move that a side needed.
static unsigned countExtraSelects(BasicBlock &Join, ArrayRef<BasicBlock *> From,
                                  const BasicBlock &Head) {
  unsigned Count = 0, Total = 0;
  for (PHINode &Phi : Join.phis()) {
    Value *Arms[] = {Phi.getIncomingValueForBlock(From[0]),
                     Phi.getIncomingValueForBlock(From[1])};
    if (Arms[0] == Arms[1] || Phi.getType()->isIntegerTy(1))
      continue;
    unsigned Registers = countRegisters(Phi.getType(), Join.getDataLayout());
    Total += Registers;
    if (all_of(seq(2), [&](int Side) {
          auto *Def = dyn_cast<Instruction>(Arms[Side]);
          return From[Side] == &Head ? !isa<Constant>(Arms[Side])
                                     : Def && Def->getParent() == From[Side];
        }))
      Count += Registers;
  }
  return Total > MaxSideCost ? TooCostly : Count;
}

static Value *buildSelect(IRBuilderBase &B, Value *Condition, Value *IfTrue,
                          Value *IfFalse) {
  if (IfTrue == IfFalse)
    return IfTrue;
  if (IfTrue->getType()->isIntegerTy(1))
    return buildMaskSelect(B, Condition, IfTrue, IfFalse);
  return B.CreateSelect(Condition, IfTrue, IfFalse);
}

/// \returns the join, if \p Branch was converted.
static BasicBlock *convert(BranchInst &Branch) {
  BasicBlock &Head = *Branch.getParent();
  // The blocks from which each outcome enters the join.
  BasicBlock *From[] = {Branch.getSuccessor(0), Branch.getSuccessor(1)};
  BasicBlock *Joins[] = {getJoin(Head, *From[0]), getJoin(Head, *From[1])};
  BasicBlock *Join = Joins[0] == From[1] || Joins[0] == Joins[1] ? Joins[0]
                     : Joins[1] == From[0]                       ? Joins[1]
                                                                 : nullptr;
  if (!Join || Join == &Head || isSkewed(Branch))
    return nullptr;
  SmallVector<BasicBlock *, 2> Sides;
  for (BasicBlock *&Side : From)
    if (Side == Join)
      Side = &Head;
    else
      Sides.push_back(Side);
  if (!all_of(make_pointee_range(Sides), isCheap) ||
      countExtraSelects(*Join, From, Head) > 2 * Sides.size() ||
      !IfConversion.shouldApply(Branch, "replaced a branch by selects"))
    return nullptr;

  for (BasicBlock *Side : Sides)
    hoistAllInstructionsInto(&Head, &Branch, Side);
  IRBuilder<> B(&Branch);
  for (PHINode &Phi : Join->phis()) {
    Value *Selected = buildSelect(B, Branch.getCondition(),
                                  Phi.getIncomingValueForBlock(From[0]),
                                  Phi.getIncomingValueForBlock(From[1]));
    if (Sides.size() == 2)
      Phi.addIncoming(Selected, &Head);
    else
      Phi.setIncomingValueForBlock(&Head, Selected);
  }
  B.CreateBr(Join);
  Branch.eraseFromParent();
  DeleteDeadBlocks(Sides);
  return Join;
}

/// Lets the whole be a side of an outer branch.
static void absorbIfShort(BasicBlock &Join) {
  if (Join.getSingleSuccessor() && !isa<PHINode>(Join.front()) && isCheap(Join))
    MergeBlockIntoPredecessor(&Join);
}

bool llvm::convertDivergentIfs(Function &F, UniformityInfo &UI) {
  if (!IfConversion.isEnabled())
    return false;
  // Inner branches come first.
  SmallVector<BranchInst *> Branches;
  for (BasicBlock *BB : post_order(&F))
    if (auto *Branch = dyn_cast<BranchInst>(BB->getTerminator());
        Branch && Branch->isConditional() && UI.hasDivergentTerminator(*BB))
      Branches.push_back(Branch);

  bool Changed = false;
  for (BranchInst *Branch : Branches)
    if (BasicBlock *Join = convert(*Branch)) {
      absorbIfShort(*Join);
      Changed = true;
    }
  return Changed;
}
