//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///     s_mov_b32 s0, 0x1234          s_movk_i32 s0, 0x1234
///     s_mov_b32 s0, 0x80000000      s_brev_b32 s0, 1
///     v_mov_b32 v0, 0xffffffe0      v_not_b32 v0, 31
///     s_add_i32 s0, s0, 0x1234      s_addk_i32 s0, 0x1234
///
/// Each right-hand side writes the same bits to the same registers, SCC
/// included.
///
//===----------------------------------------------------------------------===//

#include "SIShrinkRules.h"
#include "GCNSubtarget.h"

using namespace llvm;

static const GCNSubtarget &getSubtarget(const MachineInstr &MI) {
  return MI.getMF()->getSubtarget<GCNSubtarget>();
}

/// Returns the value of an operand that takes four bytes of its own.
static std::optional<int32_t> getLiteral(const MachineOperand &Op) {
  if (!Op.isImm() ||
      getSubtarget(*Op.getParent()).getInstrInfo()->isInlineConstant(Op))
    return std::nullopt;
  return Lo_32(Op.getImm());
}

static void rewrite(MachineOperand &Constant, unsigned Opcode, int32_t Value) {
  MachineInstr &MI = *Constant.getParent();
  MI.setDesc(getSubtarget(MI).getInstrInfo()->get(Opcode));
  Constant.setImm(Value);
}

bool llvm::shortenLiteralMove(MachineInstr &MI) {
  MachineOperand &Source = MI.getOperand(1);
  std::optional<int32_t> Value = getLiteral(Source);
  if (!Value)
    return false;

  auto IsInline = [&](int32_t Bits) {
    return AMDGPU::isInlinableLiteral32(Bits,
                                        getSubtarget(MI).hasInv2PiInlineImm());
  };
  // There is no form with s_not_b32, which would write SCC.
  const bool IsScalar = MI.getOpcode() == AMDGPU::S_MOV_B32;
  const int32_t Reversed = reverseBits(*Value);
  if (IsScalar && isInt<16>(*Value))
    rewrite(Source, AMDGPU::S_MOVK_I32, *Value);
  else if (!IsScalar && IsInline(~*Value))
    rewrite(Source, AMDGPU::V_NOT_B32_e32, ~*Value);
  else if (IsInline(Reversed))
    rewrite(Source, IsScalar ? AMDGPU::S_BREV_B32 : AMDGPU::V_BFREV_B32_e32,
            Reversed);
  else
    return false;
  return true;
}

bool llvm::shortenScalarArithmetic(MachineInstr &MI) {
  const SIInstrInfo &TII = *getSubtarget(MI).getInstrInfo();
  const bool Commuted = !MI.getOperand(1).isReg() && MI.getOperand(2).isReg() &&
                        TII.commuteInstruction(MI, /*NewMI=*/false, 1, 2);
  // A commuted instruction gets its turn when the pass next runs.
  if (Commuted || !MI.getOperand(1).isReg())
    return Commuted;

  const Register Result = MI.getOperand(0).getReg();
  const Register Source = MI.getOperand(1).getReg();
  if (Result.isVirtual()) {
    MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
    MRI.setRegAllocationHint(Result, 0, Source);
    MRI.setRegAllocationHint(Source, 0, Result);
    return false;
  }

  std::optional<int32_t> Value = getLiteral(MI.getOperand(2));
  if (Source != Result || !Value || !isInt<16>(*Value))
    return false;
  const bool IsAdd = MI.getOpcode() == AMDGPU::S_ADD_I32;
  rewrite(MI.getOperand(2), IsAdd ? AMDGPU::S_ADDK_I32 : AMDGPU::S_MULK_I32,
          *Value);
  MI.tieOperands(0, 1);
  return true;
}

bool llvm::isResultlessCompare(const MachineInstr &MI, unsigned ShortOpcode) {
  return getSubtarget(MI).getInstrInfo()->isVOPC(ShortOpcode) &&
         MI.getOperand(0).isReg() && MI.getOperand(0).isUse();
}

bool llvm::hasMasksInVCC(MachineInstr &MI, unsigned ShortOpcode) {
  const SIInstrInfo &TII = *getSubtarget(MI).getInstrInfo();
  const Register VCC = TII.getRegisterInfo().getVCC();
  // VCC is one register, so the allocator decides who gets it.
  auto AskForVCC = [&](const MachineOperand *Mask) {
    if (Mask && Mask->isReg() && Mask->getReg().isVirtual())
      MI.getMF()->getRegInfo().setRegAllocationHint(Mask->getReg(), 0, VCC);
    return !Mask || (Mask->isReg() && Mask->getReg() == VCC);
  };

  if (TII.isVOPC(ShortOpcode))
    return !MI.getOperand(0).isReg() || AskForVCC(&MI.getOperand(0));

  const MachineOperand *CarryOut =
      TII.getNamedOperand(MI, AMDGPU::OpName::sdst);
  if (!CarryOut && ShortOpcode != AMDGPU::V_CNDMASK_B32_e32)
    return true;
  const bool WritesVCC = AskForVCC(CarryOut);
  return AskForVCC(TII.getNamedOperand(MI, AMDGPU::OpName::src2)) && WritesVCC;
}
