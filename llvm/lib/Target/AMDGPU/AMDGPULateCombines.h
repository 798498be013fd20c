//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Small rewrites of the IR, just before control flow is structurized.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULATECOMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULATECOMBINES_H

#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {

class IRBuilderBase;

/// A select of booleans, as logic on their lane masks.
Value *buildMaskSelect(IRBuilderBase &B, Value *Condition, Value *IfTrue,
                       Value *IfFalse);

/// Erases nothing, so that \p UI stays right for the old values. Those that
/// may have become dead are added to \p Replaced.
bool combineLate(Function &F, const UniformityInfo &UI,
                 SmallVectorImpl<WeakTrackingVH> &Replaced);

/// Erase those of \p Replaced that are dead, or that only feed their own loop.
void eraseReplaced(ArrayRef<WeakTrackingVH> Replaced);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULATECOMBINES_H
