//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Legalization of floating-point operations.
///
//===----------------------------------------------------------------------===//

#include "AMDGPULegalizerRules.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace TargetOpcode;

static LanewiseOptimization
    Floats("gisel-floats",
           "AMDGPU: GlobalISel subtracts pairs, and copies a sign with v_bfi");

static constexpr LLT S16 = LLT::scalar(16), S32 = LLT::scalar(32),
                     S64 = LLT::scalar(64);

void AMDGPU::addFloatRules(LegalizerInfo &Info, const GCNSubtarget &ST) {
  Info.getActionDefinitionsBuilder(G_INTRINSIC_ROUND)
      .customIf([](const LegalityQuery &Query) {
        return Query.Opcode == G_FNEARBYINT;
      });
  Info.getActionDefinitionsBuilder(G_FPOWI).scalarize(0);

  // The 32-bit conversions saturate by themselves. Widening a result clamps it
  // afterwards, and widening a source is exact.
  Info.getActionDefinitionsBuilder({G_FPTOSI_SAT, G_FPTOUI_SAT})
      .legalFor({{S32, S32}, {S32, S64}})
      .scalarize(0)
      .minScalar(1, S32)
      .widenScalarToNextPow2(0, 32)
      .minScalar(0, S32)
      .lower();

  if (!Floats.isEnabled())
    return;

  // Each pair becomes a packed addition of the negated operand.
  LegalizeRuleSet &Subtract = Info.getActionDefinitionsBuilder(G_FSUB);
  if (ST.hasVOP3PInsts())
    Subtract.clampMaxNumElementsStrict(0, S16, 2);
  if (ST.hasPackedFP32Ops())
    Subtract.lowerFor({LLT::fixed_vector(2, S32)})
        .clampMaxNumElementsStrict(0, S32, 2);

  Info.getActionDefinitionsBuilder(G_FCOPYSIGN)
      .fewerElementsIf(
          [](const LegalityQuery &Query) {
            return Query.Opcode == G_FCOPYSIGN && Query.Types[0].isVector() &&
                   Query.Types[0].getScalarSizeInBits() >= 32;
          },
          LegalizeMutations::scalarize(0))
      .customIf([](const LegalityQuery &Query) {
        return Query.Opcode == G_FCOPYSIGN &&
               Query.Types[0] == Query.Types[1] &&
               is_contained({S32, S64}, Query.Types[0]);
      });
}

/// Only the top word changes. This form of a bitwise choice selects v_bfi.
static void buildCopySign(MachineIRBuilder &B, MachineInstr &MI) {
  auto [Result, Size, Sign] = MI.getFirst3Regs();
  auto Choose = [&](const DstOp &Word, Register Size, Register Sign) {
    auto Differences = B.buildXor(S32, Size, Sign);
    auto Kept = B.buildAnd(S32, Differences, B.buildConstant(S32, INT32_MAX));
    return B.buildXor(Word, Kept, Sign).getReg(0);
  };
  if (B.getMRI()->getType(Result) == S32) {
    Choose(Result, Size, Sign);
    return;
  }
  auto Words = B.buildUnmerge(S32, Size);
  Register Top =
      Choose(S32, Words.getReg(1), B.buildUnmerge(S32, Sign).getReg(1));
  B.buildMergeLikeInstr(Result, {Words.getReg(0), Top});
}

bool AMDGPU::legalizeFloat(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  if (MI.getOpcode() == G_FCOPYSIGN)
    buildCopySign(B, MI);
  else if (MI.getOpcode() == G_FNEARBYINT) // The default mode rounds to even.
    B.buildIntrinsicRoundeven(MI.getOperand(0), MI.getOperand(1),
                              MI.getFlags());
  else
    return false;
  MI.eraseFromParent();
  return true;
}

bool AMDGPU::legalizeRoundToBFloat(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto CreateVGPR = [&] {
    return B.getMRI()->createVirtualRegister({&AMDGPU::VGPR_32RegClass, S32});
  };
  Register Source = CreateVGPR(), Pair = CreateVGPR();
  B.buildCopy(Source, MI.getOperand(2));
  B.buildInstr(AMDGPU::V_CVT_PK_BF16_F32_e64)
      .addDef(Pair)
      .addImm(SISrcMods::NONE)
      .addUse(Source)
      .addImm(SISrcMods::NONE)
      .addUse(Source)
      .addImm(/*clamp=*/0)
      .addImm(SIOutMods::NONE);
  B.buildTrunc(MI.getOperand(0), B.buildCopy(S32, Pair));
  MI.eraseFromParent();
  return true;
}
