//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// With true 16-bit instructions, the legalizer keeps merges and unmerges of
/// 16-bit values. A half of a VGPR is then a register, but a half of an SGPR is
/// not: a scalar 16-bit value is the low half of a whole one.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUSelectorRules.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace MIPatternMatch;

namespace {

class HalfSelector {
public:
  explicit HalfSelector(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        ST(MI.getMF()->getSubtarget<GCNSubtarget>()),
        TRI(*ST.getRegisterInfo()) {}

  bool run();
  void widen(Register Word, Register Half) const;

private:
  unsigned getSize(unsigned Operand) const;
  bool isScalar(unsigned Operand) const;
  bool isWord(unsigned Operand) const {
    return MRI.getRegClass(get(Operand)) != &AMDGPU::VGPR_16RegClass;
  }
  Register get(unsigned Operand) const;
  MachineInstrBuilder build(unsigned Opcode, Register Result) const;
  void buildWord(Register Word, Register Low, Register High) const;
  void selectMerge() const;
  void selectScalarUnmerge() const;
  void selectUnmergeToWords() const;
  void selectTruncToWord() const;
  bool selectHighHalf() const;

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

MachineInstrBuilder HalfSelector::build(unsigned Opcode,
                                        Register Result) const {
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
                Count == 2 ? 0
                           : SIRegisterInfo::getSubRegFromChannel(Half / 2));
    if (Half % 2) {
      Register High = MRI.createVirtualRegister(&AMDGPU::SReg_32RegClass);
      build(AMDGPU::S_LSHR_B32, High).addUse(Word).addImm(16).setOperandDead(3);
      Word = High;
    }
    build(AMDGPU::COPY, get(Half)).addUse(Word);
  }
}

/// InstructionSelect would drop a copy between two 32-bit VGPRs, along with the
/// half that it names.
void HalfSelector::selectUnmergeToWords() const {
  const unsigned Count = MI.getNumDefs();
  Register Whole = get(Count);
  for (auto [Index, SubReg] :
       enumerate(TRI.getRegSplitParts(MRI.getRegClass(Whole), 2))) {
    Register Half = isWord(Index)
                        ? MRI.createVirtualRegister(&AMDGPU::VGPR_16RegClass)
                        : get(Index);
    build(AMDGPU::COPY, Half).addUse(Whole, 0, SubReg);
    if (isWord(Index))
      widen(get(Index), Half);
  }
}

/// A user has asked for the result in a whole VGPR.
void HalfSelector::selectTruncToWord() const {
  if (getSize(1) >= 32) {
    build(AMDGPU::COPY, get(0))
        .addUse(get(1), 0, getSize(1) == 32 ? 0 : AMDGPU::sub0);
    return;
  }
  widen(get(0), get(1));
}

void HalfSelector::widen(Register Word, Register Half) const {
  Register Unused = MRI.createVirtualRegister(&AMDGPU::VGPR_16RegClass);
  build(AMDGPU::IMPLICIT_DEF, Unused);
  buildWord(Word, Half, Unused);
}

/// trunc (x >> 16) is a register already.
bool HalfSelector::selectHighHalf() const {
  Register Word, Amount;
  if (!AMDGPU::usesSelectorRules() || getSize(1) != 32 ||
      !mi_match(MI.getOperand(1).getReg(), MRI,
                m_GLShr(m_Reg(Word), m_Reg(Amount))))
    return false;
  auto Bits = getIConstantVRegValWithLookThrough(Amount, MRI);
  if (!Bits || Bits->Value != 16 ||
      !RegisterBankInfo::constrainGenericRegister(Word, AMDGPU::VGPR_32RegClass,
                                                  MRI))
    return false;
  build(AMDGPU::COPY, get(0)).addUse(Word, 0, AMDGPU::hi16);
  return true;
}

bool HalfSelector::run() {
  if (isa<GMerge>(MI) && getSize(1) == 16 && getSize(0) % 32 == 0)
    selectMerge();
  else if (isa<GUnmerge>(MI) && getSize(0) == 16 && MI.getNumDefs() % 2 == 0)
    isScalar(MI.getNumDefs()) ? selectScalarUnmerge() : selectUnmergeToWords();
  else if (isa<GTrunc>(MI) && getSize(0) <= 16 && !isScalar(1) && isWord(0) &&
           TRI.isVGPR(MRI, get(0)))
    selectTruncToWord();
  else if (!isa<GTrunc>(MI) || getSize(0) != 16 || isScalar(1) || isWord(0) ||
           !selectHighHalf())
    return false;
  MI.eraseFromParent();
  return true;
}

bool AMDGPU::selectHalves(MachineInstr &MI) {
  return MI.getMF()->getSubtarget<GCNSubtarget>().useRealTrue16Insts() &&
         HalfSelector(MI).run();
}

/// The coalescer would join the word with whatever the half is part of.
void AMDGPU::repairHalfCopies(MachineFunction &MF) {
  const GCNSubtarget &ST = MF.getSubtarget<GCNSubtarget>();
  if (!ST.useRealTrue16Insts())
    return;
  MachineRegisterInfo &MRI = MF.getRegInfo();
  const SIInstrInfo &TII = *ST.getInstrInfo();
  auto IsVGPR = [&](const MachineInstr &MI, unsigned Index, unsigned Bytes) {
    Register Reg = MI.getOperand(Index).getReg();
    return Reg.isVirtual() && ST.getRegisterInfo()->isVGPR(MRI, Reg) &&
           TII.getOpSize(MI, Index) == Bytes;
  };
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (!MI.isCopy() || !IsVGPR(MI, 0, 4) || !IsVGPR(MI, 1, 2))
        continue;
      Register Word = MI.getOperand(0).getReg();
      Register Half = MRI.createVirtualRegister(&AMDGPU::VGPR_16RegClass);
      BuildMI(MBB, MI, MI.getDebugLoc(), MI.getDesc(), Half)
          .add(ArrayRef(MI.operands_begin() + 1, MI.operands_end()));
      HalfSelector(MI).widen(Word, Half);
      MI.eraseFromParent();
    }
}
