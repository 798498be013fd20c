//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An index that may span more than 4 GiB needs a 64-bit address in each lane:
///
///   v_ashrrev_i32 v1, 31, v0
///   v_lshlrev_b64 v[0:1], 2, v[0:1]  =>  v_mad_i64_i32 v[2:3], v0, 4, s[0:1]
///   v_add_co_u32 v2, vcc, s0, v0
///   v_add_co_ci_u32 v3, s1, v1, vcc
///
/// The instruction extends both factors and adds modulo 2^64, as the others
/// did. Its carry is not used.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUScaledIndex.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/SDPatternMatch.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;
using namespace llvm::SDPatternMatch;

static LanewiseOptimization
    MadAddress("mad-address",
               "AMDGPU: a base plus a scaled 32-bit index is one instruction");

namespace {

struct ScaledIndex {
  SDValue Index;
  bool IsSigned;
  uint64_t Shift;
};

} // namespace

static std::optional<ScaledIndex> matchScaledIndex(SDValue V) {
  SDValue Index;
  APInt Amount;
  // How a sign extension in place and a shift are combined.
  if (sd_match(V, m_Sra(m_BitCast(m_Node(ISD::BUILD_VECTOR, m_Zero(),
                                         m_Value(Index))),
                        m_ConstInt(Amount))))
    return ScaledIndex{Index, true, 32 - Amount.getZExtValue()};

  uint64_t Shift = 0;
  if (sd_match(V, m_Shl(m_Value(Index), m_ConstInt(Amount)))) {
    V = Index;
    Shift = Amount.getZExtValue();
  }
  if (sd_match(V, m_Node(ISD::SIGN_EXTEND, m_Value(Index))))
    return ScaledIndex{Index, true, Shift};
  // Unscaled, this is only an add.
  if (Shift &&
      sd_match(V, m_AnyOf(m_ZExt(m_Value(Index)),
                          m_BitCast(m_Node(ISD::BUILD_VECTOR, m_Value(Index),
                                           m_Zero())))))
    return ScaledIndex{Index, false, Shift};
  return std::nullopt;
}

unsigned llvm::getMultiplyAdd64(const GCNSubtarget &ST, bool IsSigned) {
  static constexpr unsigned Opcodes[2][2] = {
      {AMDGPU::V_MAD_U64_U32_e64, AMDGPU::V_MAD_I64_I32_e64},
      {AMDGPU::V_MAD_U64_U32_gfx11_e64, AMDGPU::V_MAD_I64_I32_gfx11_e64}};
  return Opcodes[ST.hasMADIntraFwdBug()][IsSigned];
}

bool llvm::isWorthScaling(const GCNSubtarget &ST, uint64_t Shift,
                          function_ref<bool(unsigned)> HasAtMostUses) {
  // Without a literal, only inline constants are free. At quarter rate, a third
  // multiply costs more than sharing the shift.
  return Shift <= (ST.hasVOP3Literal() ? 30 : 6) &&
         HasAtMostUses(ST.hasGFX90AInsts() ? 64 : 2);
}

bool llvm::selectScaledIndex(SelectionDAG &DAG, SDNode *N) {
  const auto &ST = DAG.getSubtarget<GCNSubtarget>();
  if (N->getValueType(0) != MVT::i64 || !ST.hasFlatGlobalInsts() ||
      ST.hasMadU64U32NoCarry() || DAG.getOptLevel() == CodeGenOptLevel::None)
    return false;
  for (unsigned Side : {1, 0}) {
    SDValue Offset = N->getOperand(Side), Base = N->getOperand(!Side);
    std::optional<ScaledIndex> Scaled = matchScaledIndex(Offset);
    if (!Scaled || !Offset->isDivergent() || isa<ConstantSDNode>(Base) ||
        Scaled->Index.getValueType() != MVT::i32 ||
        !isWorthScaling(ST, Scaled->Shift, [&](unsigned Most) {
          return hasNItemsOrLess(Offset->uses(), Most);
        }))
      continue;
    if (!MadAddress.shouldApply(DAG.getMachineFunction().front(),
                                N->getDebugLoc(), "scaled and added at once"))
      return false;

    SDLoc DL(N);
    DAG.SelectNodeTo(
        N, getMultiplyAdd64(ST, Scaled->IsSigned), MVT::i64, MVT::i1,
        {Scaled->Index, DAG.getTargetConstant(1 << Scaled->Shift, DL, MVT::i32),
         Base, DAG.getTargetConstant(0, DL, MVT::i1)});
    return true;
  }
  return false;
}
