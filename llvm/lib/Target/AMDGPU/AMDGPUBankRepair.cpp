//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each repair stands under the reason that it is legal.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUBankRepair.h"
#include "AMDGPURegisterBankInfo.h"
#include "AMDGPUSelectionStep.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;

static constexpr LLT S1 = LLT::scalar(1), S32 = LLT::scalar(32);

static const RegisterBank *getBank(MachineIRBuilder &B, Register Reg) {
  const TargetSubtargetInfo &ST = B.getMF().getSubtarget();
  return ST.getRegBankInfo()->getRegBank(Reg, *B.getMRI(),
                                         *ST.getRegisterInfo());
}

static bool isIn(MachineIRBuilder &B, Register Reg, unsigned BankID) {
  const RegisterBank *Bank = getBank(B, Reg);
  return Bank && Bank->getID() == BankID;
}

/// Only a uniform value is asked for in an SGPR, so any active lane has it.
static void readVectorOperands(MachineIRBuilder &B, MachineInstr &MI) {
  const auto &RBI = *B.getMF().getSubtarget<GCNSubtarget>().getRegBankInfo();
  const RegisterBank *Scalar = getBank(B, MI.getOperand(0).getReg());
  for (MachineOperand &Use : MI.all_uses()) {
    Register Source = Use.getReg();
    const LLT Ty = B.getMRI()->getType(Source);
    if (!Ty.isValid() || !isIn(B, Source, AMDGPU::VGPRRegBankID))
      continue;
    B.setInstrAndDebugLoc(MI);
    if (MI.isPHI()) {
      MachineBasicBlock &From = *MI.getOperand(Use.getOperandNo() + 1).getMBB();
      B.setInsertPt(From, From.getFirstTerminator());
    }
    const bool IsNarrow = Ty.getSizeInBits() < 32;
    if (IsNarrow)
      Source = B.buildAnyExt({getBank(B, Source), S32}, Source).getReg(0);
    Register Read = RBI.buildReadFirstLane(B, *B.getMRI(), Source);
    Use.setReg(IsNarrow ? B.buildTrunc({Scalar, Ty}, Read).getReg(0) : Read);
  }
}

/// With 32 lanes, the selector takes any bit in an SGPR for a lane mask, unless
/// a G_TRUNC makes it. Freezing a word freezes its low bit.
static void freezeAsWord(MachineIRBuilder &B, MachineInstr &MI) {
  auto [Result, Bit] = MI.getFirst2Regs();
  const MachineRegisterInfo::VRegAttrs Word = {getBank(B, Bit), S32};
  B.setInstrAndDebugLoc(MI);
  B.buildTrunc(Result, B.buildFreeze(Word, B.buildAnyExt(Word, Bit)));
  MI.eraseFromParent();
}

static void repairBanks(MachineFunction &MF) {
  MachineIRBuilder B(MF);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!(MI.isPHI() || MI.isCopy() || isa<GFreeze>(MI)) ||
          !isIn(B, MI.getOperand(0).getReg(), AMDGPU::SGPRRegBankID))
        continue;
      if (!isa<GFreeze>(MI))
        readVectorOperands(B, MI);
      else if (MF.getRegInfo().getType(MI.getOperand(0).getReg()) == S1)
        freezeAsWord(B, MI);
    }
}

FunctionPass *llvm::createAMDGPUBankRepairPass() {
  static char ID;
  return new AMDGPUSelectionStep(ID, "AMDGPU Bank Repair",
                                 AMDGPUSelectionStep::Required, repairBanks);
}
