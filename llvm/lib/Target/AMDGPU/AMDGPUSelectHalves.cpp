//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With true 16-bit instructions, the legalizer keeps merges and unmerges of 16-bit
/// values. A half of a VGPR is then a register, but a half of an SGPR is not: a
/// scalar 16-bit value is the low half of a whole one.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUSelectorRules.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;

namespace {

class HalfSelector {
public:
  explicit HalfSelector(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        ST(MI.getMF()->getSubtarget<GCNSubtarget>()), TRI(*ST.getRegisterInfo()) {}

  bool run();

private:
  unsigned getSize(unsigned Operand) const;
  bool isScalar(unsigned Operand) const;
  Register get(unsigned Operand) const;
  MachineInstrBuilder build(unsigned Opcode, Register Result) const;
  void buildWord(Register Word, Register Low, Register High) const;
  void selectMerge() const;
  void selectScalarUnmerge() const;
  void selectTruncToBit() const;

  MachineInstr &MI;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const SIRegisterInfo &TRI;
};

} // namespace

unsigned HalfSelector::getSize(unsigned Operand) const {
  return MRI.getType(MI.getOperand(Operand).getReg()).getSizeInBits();
}

bool HalfSelector::isScalar(unsigned Operand) const {
  return ST.getRegBankInfo()
             ->getRegBank(MI.getOperand(Operand).getReg(), MRI, TRI)
             ->getID() == AMDGPU::SGPRRegBankID;
}

/// The operand's register, with a class.
Register HalfSelector::get(unsigned Operand) const {
  const MachineOperand &Op = MI.getOperand(Operand);
  if (!MRI.getRegClassOrNull(Op.getReg()))
    MRI.setRegClass(Op.getReg(), TRI.getConstrainedRegClassForOperand(Op, MRI));
  return Op.getReg();
}

MachineInstrBuilder HalfSelector::build(unsigned Opcode, Register Result) const {
  return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                 ST.getInstrInfo()->get(Opcode), Result);
}

void HalfSelector::buildWord(Register Word, Register Low, Register High) const {
  if (TRI.isSGPRReg(MRI, Word))
    build(AMDGPU::S_PACK_LL_B32_B16, Word).addUse(Low).addUse(High);
  else
    build(AMDGPU::REG_SEQUENCE, Word)
        .addUse(Low)
        .addImm(AMDGPU::lo16)
        .addUse(High)
        .addImm(AMDGPU::hi16);
}

void HalfSelector::selectMerge() const {
  if (getSize(0) == 32)
    return buildWord(get(0), get(1), get(2));
  SmallVector<Register> Words;
  for (unsigned Low = 1; Low != MI.getNumOperands(); Low += 2) {
    Words.push_back(MRI.createVirtualRegister(
        isScalar(0) ? &AMDGPU::SReg_32RegClass : &AMDGPU::VGPR_32RegClass));
    buildWord(Words.back(), get(Low), get(Low + 1));
  }
  auto Whole = build(AMDGPU::REG_SEQUENCE, get(0));
  for (auto [Channel, Word] : enumerate(Words))
    Whole.addUse(Word).addImm(SIRegisterInfo::getSubRegFromChannel(Channel));
}

void HalfSelector::selectScalarUnmerge() const {
  const unsigned Count = MI.getNumDefs();
  for (unsigned Half : seq(Count)) {
    Register Word = MRI.createVirtualRegister(&AMDGPU::SReg_32RegClass);
    build(AMDGPU::COPY, Word)
        .addUse(get(Count), 0,
                Count == 2 ? 0 : SIRegisterInfo::getSubRegFromChannel(Half / 2));
    if (Half % 2) {
      Register High = MRI.createVirtualRegister(&AMDGPU::SReg_32RegClass);
      build(AMDGPU::S_LSHR_B32, High).addUse(Word).addImm(16).setOperandDead(3);
      Word = High;
    }
    build(AMDGPU::COPY, get(Half)).addUse(Word);
  }
}

/// A bit that is no lane mask takes a whole VGPR.
void HalfSelector::selectTruncToBit() const {
  if (getSize(1) >= 32) {
    build(AMDGPU::COPY, get(0)).addUse(get(1), 0, getSize(1) == 32 ? 0 : AMDGPU::sub0);
    return;
  }
  Register Unused = MRI.createVirtualRegister(&AMDGPU::VGPR_16RegClass);
  build(AMDGPU::IMPLICIT_DEF, Unused);
  buildWord(get(0), get(1), Unused);
}

bool HalfSelector::run() {
  if (isa<GMerge>(MI) && getSize(1) == 16 && getSize(0) % 32 == 0)
    selectMerge();
  else if (isa<GUnmerge>(MI) && getSize(0) == 16 && MI.getNumDefs() % 2 == 0 &&
           isScalar(MI.getNumDefs()))
    selectScalarUnmerge();
  else if (isa<GTrunc>(MI) && getSize(0) == 1 && !isScalar(1) &&
           MRI.getRegClass(get(0)) == &AMDGPU::VGPR_32RegClass)
    selectTruncToBit();
  else
    return false;
  MI.eraseFromParent();
  return true;
}

bool AMDGPU::selectHalves(MachineInstr &MI) {
  return MI.getMF()->getSubtarget<GCNSubtarget>().useRealTrue16Insts() &&
         HalfSelector(MI).run();
}
