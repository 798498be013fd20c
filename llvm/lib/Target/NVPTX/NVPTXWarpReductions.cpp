//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a butterfly of shuffles over the whole warp into redux.sync.
///
/// Five steps of x = op(x, shfl.bfly(x, m)), with each m of 1, 2, 4, 8 and 16
/// once, leave the combination of all 32 lanes in every lane. The integer
/// operations of redux.sync can be taken in any order. It waits for the same
/// lanes as the shuffles, whose result is undefined if one of them has exited.
///
//===----------------------------------------------------------------------===//

#include "NVPTXRewrites.h"
#include "NVPTXSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    WarpRedux("warp-redux",
              "NVPTX: a full-warp integer butterfly is redux.sync");

namespace {

struct Step {
  Instruction *Combine;
  Instruction *Shuffle;
  Value *Input;
  uint64_t Distance;
};

} // namespace

static Intrinsic::ID getReduction(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Intrinsic::nvvm_redux_sync_add;
  case Instruction::And:
    return Intrinsic::nvvm_redux_sync_and;
  case Instruction::Or:
    return Intrinsic::nvvm_redux_sync_or;
  case Instruction::Xor:
    return Intrinsic::nvvm_redux_sync_xor;
  default:
    break;
  }
  auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I);
  if (!Extreme)
    return Intrinsic::not_intrinsic;
  if (Extreme->isSigned())
    return Extreme->isMin() ? Intrinsic::nvvm_redux_sync_min
                            : Intrinsic::nvvm_redux_sync_max;
  return Extreme->isMin() ? Intrinsic::nvvm_redux_sync_umin
                          : Intrinsic::nvvm_redux_sync_umax;
}

static std::optional<Step> matchStep(Value *V, Intrinsic::ID Reduction) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || getReduction(*I) != Reduction)
    return std::nullopt;
  for (unsigned Side : {0, 1}) {
    Value *Shuffle = I->getOperand(Side), *Input = I->getOperand(1 - Side);
    uint64_t Distance;
    if (match(Shuffle, m_OneUse(m_Intrinsic<Intrinsic::nvvm_shfl_sync_bfly_i32>(
                           m_AllOnes(), m_Specific(Input),
                           m_ConstantInt(Distance), m_SpecificInt(31)))))
      return Step{I, cast<Instruction>(Shuffle), Input, Distance};
  }
  return std::nullopt;
}

static bool formWarpReduction(Instruction &Last) {
  Intrinsic::ID Reduction = getReduction(Last);
  SmallVector<Step, 5> Steps;
  uint64_t Distances = 0;
  for (Value *V = &Last; Distances != 31; V = Steps.back().Input) {
    std::optional<Step> S = matchStep(V, Reduction);
    if (!S || !isPowerOf2_64(S->Distance) || S->Distance > 16 ||
        (Distances & S->Distance))
      return false;
    if (!Steps.empty() &&
        (!V->hasNUses(2) ||
         S->Shuffle->getParent() != Steps[0].Shuffle->getParent()))
      return false;
    Distances |= S->Distance;
    Steps.push_back(*S);
  }
  if (!WarpRedux.shouldApply(Last, "reduced the warp in one instruction"))
    return false;

  // The last operation may have sunk to where only some lanes run.
  IRBuilder<> B(Steps[0].Shuffle);
  Last.replaceAllUsesWith(
      B.CreateIntrinsic(Reduction, {Steps.back().Input, B.getInt32(~0U)}));
  for (const Step &S : Steps) {
    S.Combine->eraseFromParent();
    S.Shuffle->eraseFromParent();
  }
  return true;
}

bool NVPTX::formWarpReductions(Function &F, const NVPTXSubtarget &ST) {
  if (ST.getSmVersion() < 80 || ST.getPTXVersion() < 70)
    return false;
  SmallVector<WeakVH> Candidates;
  for (Instruction &I : instructions(F))
    if (match(&I,
              m_OneUse(m_Intrinsic<Intrinsic::nvvm_shfl_sync_bfly_i32>())) &&
        getReduction(*I.user_back()))
      Candidates.emplace_back(I.user_back());
  bool Changed = false;
  for (Value *V : Candidates)
    Changed |= V && formWarpReduction(*cast<Instruction>(V));
  return Changed;
}
