//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites addresses into the forms that memory instructions compute for free.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSPLANNING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSPLANNING_H

#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {

class AssumptionCache;
class DominatorTree;
class GCNSubtarget;
class MachineMemOperand;

/// The constants that an access can have added to its base register.
struct AnchorRange {
  int64_t Min, Max;
};

/// A constant for each of \p Ranges, with as few different nonzero ones as
/// possible.
SmallVector<int64_t> chooseAnchors(ArrayRef<AnchorRange> Ranges);

/// Erases nothing, so that \p UI stays right for the old values. Addresses that
/// may have become dead are added to \p Replaced.
bool planAddresses(Function &F, const GCNSubtarget &ST,
                   const UniformityInfo &UI, const DominatorTree &DT,
                   const CycleInfo &Cycles, AssumptionCache &AC,
                   SmallVectorImpl<WeakTrackingVH> &Replaced);

/// Whether two accesses have the base and lane offset that planAddresses() gave
/// them in common, and differ by their constants. Alias analysis can tell that
/// too, but slowly.
bool arePlannedApart(const MachineMemOperand &A, const MachineMemOperand &B);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUADDRESSPLANNING_H
