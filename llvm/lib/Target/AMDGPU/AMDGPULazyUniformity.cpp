//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Without lean-pipeline, the result is that of the pass manager.
///
//===----------------------------------------------------------------------===//

#include "AMDGPULazyUniformity.h"
#include "llvm/ADT/GenericUniformityImpl.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/Analysis/TargetTransformInfo.h"

using namespace llvm;

// UniformityAnalysis.cpp defines these.
template <> void llvm::GenericUniformityAnalysisImpl<SSAContext>::initialize();
template <> void llvm::GenericUniformityAnalysisImpl<SSAContext>::compute();

static bool isLazy() {
  return LanewiseOptimization::isEnabled("lean-pipeline");
}

void LazyUniformity::addDependencies(AnalysisUsage &AU) {
  if (isLazy())
    AU.addRequired<TargetTransformInfoWrapperPass>();
  else
    AU.addRequired<UniformityInfoWrapperPass>();
}

LazyUniformity::LazyUniformity(const Pass &User, Function &F) {
  if (!isLazy()) {
    Result = &User.getAnalysis<UniformityInfoWrapperPass>().getUniformityInfo();
    return;
  }
  const TargetTransformInfo &TTI =
      User.getAnalysis<TargetTransformInfoWrapperPass>().getTTI(F);
  DT.recalculate(F);
  Cycles.compute(F);
  Own = UniformityInfo(DT, Cycles, &TTI);
  if (TTI.hasBranchDivergence(&F))
    Own.compute();
}
