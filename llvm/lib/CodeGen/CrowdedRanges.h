//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds the live ranges that have no prospect of a register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_CROWDEDRANGES_H
#define LLVM_LIB_CODEGEN_CROWDEDRANGES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {

class LiveInterval;
class LiveIntervals;
class LiveRangeEdit;
class MachineFunction;
class MachineLoopInfo;
class RegisterClassInfo;
class SplitAnalysis;
class SplitEditor;

/// Marks a range for spilling. No computed weight is negative.
inline constexpr float CrowdedOutWeight = -1;

/// The ranges to spill at once, of those that \p IsAllocated accepts. Spill
/// weights must be up to date.
SmallVector<LiveInterval *> findCrowdedOutRanges(
    MachineFunction &MF, LiveIntervals &LIS, const MachineLoopInfo &Loops,
    const RegisterClassInfo &Classes, function_ref<bool(Register)> IsAllocated);

/// Gives each burst of accesses to the analyzed range a range of its own, so
/// that it needs one reload. The rest is crowded out. Returns false if there is
/// none.
bool splitAroundBursts(SplitAnalysis &Analysis, SplitEditor &Editor,
                       LiveRangeEdit &Edit, LiveIntervals &LIS);

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_CROWDEDRANGES_H
