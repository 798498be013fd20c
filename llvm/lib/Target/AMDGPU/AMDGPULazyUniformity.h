//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Uniformity for a legacy pass that few functions give anything to do. The
/// pass manager would compute it for all of them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULAZYUNIFORMITY_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULAZYUNIFORMITY_H

#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/Dominators.h"

namespace llvm {

/// Construct one only after finding something that needs it.
class LazyUniformity {
public:
  /// Call this from the pass's getAnalysisUsage.
  static void addDependencies(AnalysisUsage &AU);

  LazyUniformity(const Pass &User, Function &F);

  UniformityInfo &get() const { return *Result; }

private:
  DominatorTree DT;
  CycleInfo Cycles;
  UniformityInfo Own;
  UniformityInfo *Result = &Own;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULAZYUNIFORMITY_H
