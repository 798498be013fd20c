//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The short compare, select and add with carry have their mask in VCC, and the
/// short fma overwrites its addend:
///
///   v_cmp_lt_u32_e64 s0, v0, v1           v_cmp_lt_u32_e32 vcc_lo, v0, v1
///   v_cndmask_b32_e64 v2, v3, v4, s0  =>  v_cndmask_b32_e32 v2, v3, v4, vcc_lo
///   v_fma_f32 v5, v0, v1, v2              v_fmac_f32_e32 v2, v0, v1
///
/// A value that lives and dies within a block can move to any register that is
/// free for that time.
///
//===----------------------------------------------------------------------===//

#include "SIShortOperands.h"
#include "GCNSubtarget.h"
#include "SIBlockRegisters.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    MaskInVCC("mask-in-vcc",
              "AMDGPU: masks and carries use VCC where it is free");
static LanewiseOptimization
    FusedInPlace("fma-in-place", "AMDGPU: an fma overwrites its dead addend");

namespace {

class ShortOperands {
public:
  explicit ShortOperands(MachineFunction &MF)
      : ST(MF.getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
        TRI(*ST.getRegisterInfo()), MRI(MF.getRegInfo()), Block(MF),
        VCC(TRI.getVCC()) {}

  bool run(MachineBasicBlock &MBB);

private:
  bool isShortWithVCC(const MachineOperand &Mask) const;
  bool moveMask(unsigned Index);
  bool useDeadCarryOut(unsigned Index);
  bool accumulateInPlace(unsigned Index);

  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  const MachineRegisterInfo &MRI;
  BlockRegisters Block;
  const MCRegister VCC;
};

} // namespace

bool ShortOperands::isShortWithVCC(const MachineOperand &Mask) const {
  const MachineInstr &MI = *Mask.getParent();
  return TII.isVOP3(MI) &&
         (Mask.isDef() ||
          TII.getNamedOperand(MI, AMDGPU::OpName::src2) == &Mask) &&
         TII.canShrink(MI, MRI);
}

bool ShortOperands::moveMask(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  MachineOperand *Mask = TII.getNamedOperand(MI, AMDGPU::OpName::sdst);
  if (!Mask || !Mask->isDef() || Mask->getReg() == VCC ||
      !TRI.getWaveMaskRegClass()->contains(Mask->getReg()) ||
      Block.isLiveAfter(Index, VCC) || MI.mayLoad())
    return false;
  std::optional<BlockRegisters::Web> W = Block.getWeb(Index, *Mask);
  auto TakesVCC = [&](const MachineOperand *Op) {
    const MachineInstr &User = *Op->getParent();
    const TargetRegisterClass *RC =
        TII.getRegClass(User.getDesc(), Op->getOperandNo());
    return RC && RC->contains(VCC) && !User.mayLoadOrStore();
  };
  if (!W ||
      none_of(W->Operands, [&](auto *Op) { return isShortWithVCC(*Op); }) ||
      !all_of(W->Operands, TakesVCC) ||
      overlap(Block.getOccupied(*W), Block.getSet(VCC)) ||
      !MaskInVCC.shouldApply(MI, "moved a mask to VCC"))
    return false;
  Block.rename(*W, VCC);
  return true;
}

/// The upper half of an add discards its carry, but must name VCC to be short.
bool ShortOperands::useDeadCarryOut(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  if (!is_contained({AMDGPU::V_ADDC_U32_e64, AMDGPU::V_SUBB_U32_e64,
                     AMDGPU::V_SUBBREV_U32_e64},
                    MI.getOpcode()))
    return false;
  MachineOperand &Out = *TII.getNamedOperand(MI, AMDGPU::OpName::sdst);
  const MachineOperand &In = *TII.getNamedOperand(MI, AMDGPU::OpName::src2);
  bool IsUnused = Out.isDead() || Out.getReg() == AMDGPU::SGPR_NULL ||
                  Out.getReg() == AMDGPU::SGPR_NULL64;
  if (!IsUnused || Out.getReg() == VCC || !In.isReg() || In.getReg() != VCC ||
      Block.isLiveAfter(Index, VCC) || !TII.canShrink(MI, MRI) ||
      !MaskInVCC.shouldApply(MI, "discarded a carry into VCC"))
    return false;
  Out.setReg(VCC);
  Out.setIsDead();
  Block.update(Index, Index);
  return true;
}

bool ShortOperands::accumulateInPlace(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  if (MI.getOpcode() != AMDGPU::V_FMA_F32_e64 || !ST.hasDLInsts() ||
      TII.hasAnyModifiersSet(MI))
    return false;
  auto IsVGPR = [&](AMDGPU::OpName Name) {
    const MachineOperand &Op = *TII.getNamedOperand(MI, Name);
    return Op.isReg() && AMDGPU::VGPR_32RegClass.contains(Op.getReg());
  };
  if (!IsVGPR(AMDGPU::OpName::src2) ||
      (!IsVGPR(AMDGPU::OpName::src0) && !IsVGPR(AMDGPU::OpName::src1)))
    return false;
  MachineOperand &Addend = *TII.getNamedOperand(MI, AMDGPU::OpName::src2);
  std::optional<BlockRegisters::Web> W;
  if (MI.getOperand(0).getReg() != Addend.getReg()) {
    W = Block.getWeb(Index, MI.getOperand(0));
    if (!W || overlap(Block.getOccupied(*W), Block.getSet(Addend.getReg())))
      return false;
  }
  if (!FusedInPlace.shouldApply(MI, "accumulated in place"))
    return false;
  if (W)
    Block.rename(*W, Addend.getReg());
  MI.setDesc(TII.get(AMDGPU::V_FMAC_F32_e64));
  MI.tieOperands(0, Addend.getOperandNo());
  return true;
}

bool ShortOperands::run(MachineBasicBlock &MBB) {
  Block.analyze(MBB);
  bool Changed = false;
  for (unsigned Index = 0; Index != Block.size(); ++Index)
    Changed |=
        useDeadCarryOut(Index) || moveMask(Index) || accumulateInPlace(Index);
  return Changed;
}

bool llvm::renameForShortEncodings(MachineFunction &MF) {
  if (!BlockRegisters::supports(MF))
    return false;
  ShortOperands Renamer(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= Renamer.run(MBB);
  return Changed;
}
