//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Legalization of integer and pointer operations.
///
//===----------------------------------------------------------------------===//

#include "AMDGPULegalizerRules.h"
#include "AMDGPUSelectorRules.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace LegalityPredicates;
using namespace TargetOpcode;

static LanewiseOptimization
    Integers("gisel-integers",
             "AMDGPU: GlobalISel multiplies wide integers with v_mad_u64_u32");

static constexpr LLT S1 = LLT::scalar(1), S32 = LLT::scalar(32),
                     S64 = LLT::scalar(64);

void AMDGPU::addIntegerRules(LegalizerInfo &Info, const GCNSubtarget &ST) {
  // Upstream's rule for the mask's width never ends on a vector.
  Info.getActionDefinitionsBuilder(G_PTRMASK).unsupportedIf(isVector(0));

  // Upstream's rules cannot split a load of several words that also extends.
  Info.getActionDefinitionsBuilder(G_SEXTLOAD)
      .narrowScalarIf(
          [](const LegalityQuery &Query) {
            return Query.Types[0].isScalar() &&
                   Query.Types[0].getSizeInBits() > 64 &&
                   Query.MMODescrs[0].MemoryTy.getSizeInBits() > 32;
          },
          [](const LegalityQuery &Query) {
            return std::pair(
                0, LLT::scalar(Query.MMODescrs[0].MemoryTy.getSizeInBits()));
          });

  // Combines can bring a byte back, and an extension to one cannot be widened.
  Info.getActionDefinitionsBuilder(G_SEXT).customFor({{LLT::scalar(8), S1}});

  // Only constant hoisting needs these, and its work is done.
  Info.getActionDefinitionsBuilder(G_CONSTANT_FOLD_BARRIER).custom();

  // Whole, it can become v_lshl_add_u64 or part of a multiply-add.
  if (ST.hasMad64_32() && AMDGPU::usesSelectorRules())
    Info.getActionDefinitionsBuilder(G_ADD).legalIf(
        [](const LegalityQuery &Query) {
          return Query.Opcode == G_ADD && Query.Types[0] == S64;
        });

  Info.getActionDefinitionsBuilder({G_SCMP, G_UCMP}).lower();

  Info.getActionDefinitionsBuilder(G_UMULH).customIf(
      [](const LegalityQuery &Query) {
        const LLT Ty = Query.Types[0];
        return Query.Opcode == G_SMULH
                   ? Ty.isScalar() && Ty.getSizeInBits() > 32
                   : Ty == S64 && Integers.isEnabled();
      });
}

/// No step overflows: (2^32 - 1)^2 + 2 (2^32 - 1) is 2^64 - 1.
static void buildHighProduct(MachineIRBuilder &B, Register Result, Register X,
                             Register Y, const GCNSubtarget &ST) {
  auto XWords = B.buildUnmerge(S32, X), YWords = B.buildUnmerge(S32, Y);
  auto MultiplyAdd = [&](unsigned XWord, unsigned YWord, Register Addend) {
    Register Left = XWords.getReg(XWord), Right = YWords.getReg(YWord);
    auto Wide = B.buildZExt(S64, Addend);
    if (ST.hasMad64_32())
      return B.buildUnmerge(S32, B.buildInstr(AMDGPU::G_AMDGPU_MAD_U64_U32,
                                              {S64, S1}, {Left, Right, Wide}));
    auto Low = B.buildMul(S32, Left, Right);
    auto Product =
        B.buildMergeLikeInstr(S64, {Low, B.buildUMulH(S32, Left, Right)});
    return B.buildUnmerge(S32, B.buildAdd(S64, Product, Wide));
  };
  auto Lowest = B.buildUMulH(S32, XWords.getReg(0), YWords.getReg(0));
  auto Middle = MultiplyAdd(1, 0, Lowest.getReg(0));
  auto Carry = MultiplyAdd(0, 1, Middle.getReg(0));
  auto Top = MultiplyAdd(1, 1, Middle.getReg(1));
  auto Whole = B.buildMergeLikeInstr(S64, {Top.getReg(0), Top.getReg(1)});
  B.buildAdd(Result, Whole, B.buildZExt(S64, Carry.getReg(1)));
}

/// As unsigned, a negative factor is 2^N too large, which adds the other factor
/// to the high half.
static void buildSignedHighProduct(MachineIRBuilder &B, Register Result,
                                   Register X, Register Y) {
  const LLT Ty = B.getMRI()->getType(Result);
  auto Excess = [&](Register Signed, Register Other) {
    auto Last = B.buildConstant(S32, Ty.getSizeInBits() - 1);
    return B.buildAnd(Ty, B.buildAShr(Ty, Signed, Last), Other);
  };
  auto First = Excess(X, Y);
  auto Both = B.buildAdd(Ty, First, Excess(Y, X));
  B.buildSub(Result, B.buildUMulH(Ty, X, Y), Both);
}

bool AMDGPU::legalizeInteger(LegalizerHelper &Helper, MachineInstr &MI,
                             const GCNSubtarget &ST) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto Get = [&](unsigned Index) { return MI.getOperand(Index).getReg(); };
  switch (MI.getOpcode()) {
  case G_CONSTANT_FOLD_BARRIER:
    B.buildCopy(Get(0), Get(1));
    break;
  case G_ANYEXT:
  case G_SEXT:
  case G_ZEXT:
    B.buildTrunc(Get(0), B.buildInstr(MI.getOpcode(), {S32}, {Get(1)}));
    break;
  case G_UMULH:
    buildHighProduct(B, Get(0), Get(1), Get(2), ST);
    break;
  case G_SMULH:
    buildSignedHighProduct(B, Get(0), Get(1), Get(2));
    break;
  default:
    return false;
  }
  MI.eraseFromParent();
  return true;
}
