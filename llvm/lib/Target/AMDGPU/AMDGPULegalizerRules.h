//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The fork's rules for GlobalISel's legalizer.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPULEGALIZERRULES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPULEGALIZERRULES_H

namespace llvm {

class GCNSubtarget;
class LegalizerHelper;
class LegalizerInfo;
class MachineInstr;

namespace AMDGPU {

/// Call these before defining upstream's rules, since the first match wins. A
/// rule for the first opcode of one of upstream's groups serves the group.
void addIntegerRules(LegalizerInfo &Info, const GCNSubtarget &ST);
void addFloatRules(LegalizerInfo &Info, const GCNSubtarget &ST);

/// The custom actions of those rules. They return false for other opcodes.
bool legalizeInteger(LegalizerHelper &Helper, MachineInstr &MI,
                     const GCNSubtarget &ST);
bool legalizeFloat(LegalizerHelper &Helper, MachineInstr &MI);

/// Legalizes the translator's form of an fptrunc from float to bfloat.
bool legalizeRoundToBFloat(LegalizerHelper &Helper, MachineInstr &MI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPULEGALIZERRULES_H
