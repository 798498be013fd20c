//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each fold reads the same bits from where they were before a plain copy, and
/// asks the instruction whether it can. A copy that keeps a value for lanes
/// that leave a loop also reads EXEC, so it is not plain.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUOperandFolds.h"
#include "AMDGPUSelectionStep.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;
using Source = TargetInstrInfo::RegSubRegPair;

static LanewiseOptimization
    Operands("gisel-operands",
             "AMDGPU: GlobalISel folds SGPRs, lane choices and LDS addresses");

namespace {

class Folder {
public:
  explicit Folder(MachineFunction &MF)
      : ST(MF.getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
        TRI(*ST.getRegisterInfo()), MRI(MF.getRegInfo()) {}

  void visit(MachineInstr &MI);

private:
  Source trace(Source From, unsigned SubReg = 0) const;
  std::optional<int64_t> getConstant(Source From) const;
  bool skipNegation(Source &Lane) const;
  Register build(MachineInstr &Before, unsigned Opcode,
                 const TargetRegisterClass *RC,
                 ArrayRef<MachineOperand> Inputs) const;
  Source findPair(Source Lane, bool &IsHigh) const;
  void foldPackedOperand(MachineInstr &MI, AMDGPU::OpName Name,
                         AMDGPU::OpName ModifiersName);
  void foldPackedHalves(MachineInstr &MI, AMDGPU::OpName Name,
                        AMDGPU::OpName ModifiersName);
  void foldScalars(MachineInstr &MI);
  void foldLocalAddress(MachineInstr &MI);
  void copyPhiOperands(MachineInstr &Phi);

  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  const MachineBasicBlock *Block = nullptr;
};

} // namespace

static MachineOperand asOperand(Source From) {
  MachineOperand Op = MachineOperand::CreateReg(From.Reg, /*isDef=*/false);
  Op.setSubReg(From.SubReg);
  return Op;
}

static void setSource(MachineOperand &Op, Source From) {
  Op.setReg(From.Reg);
  Op.setSubReg(From.SubReg);
}

/// Where the part \p SubReg of \p From comes from.
Source Folder::trace(Source From, unsigned SubReg) const {
  From.SubReg = TRI.composeSubRegIndices(From.SubReg, SubReg);
  while (const MachineInstr *Def = MRI.getVRegDef(From.Reg)) {
    Source Next;
    if (Def->isCopy() && Def->getNumOperands() == 2 &&
        Def->getOperand(1).getReg().isVirtual() &&
        TII.getOpSize(*Def, 0) == TII.getOpSize(*Def, 1)) {
      Next = getRegSubRegPair(Def->getOperand(1));
      Next.SubReg = TRI.composeSubRegIndices(Next.SubReg, From.SubReg);
    } else if (Def->isRegSequence() && From.SubReg) {
      const unsigned Start = TRI.getSubRegIdxOffset(From.SubReg);
      const unsigned Size = TRI.getSubRegIdxSize(From.SubReg);
      for (unsigned Index = 1; Index != Def->getNumOperands(); Index += 2) {
        const unsigned Part = Def->getOperand(Index + 1).getImm();
        const unsigned Offset = Start - TRI.getSubRegIdxOffset(Part);
        if (Offset >= TRI.getSubRegIdxSize(Part) ||
            Offset + Size > TRI.getSubRegIdxSize(Part) ||
            (Part != From.SubReg && (Size % 32 || Offset % 32)))
          continue;
        Next = getRegSubRegPair(Def->getOperand(Index));
        if (Part != From.SubReg)
          Next.SubReg = TRI.composeSubRegIndices(
              Next.SubReg,
              SIRegisterInfo::getSubRegFromChannel(Offset / 32, Size / 32));
      }
    }
    if (!Next.Reg.isVirtual() || TRI.isAGPR(MRI, Next.Reg))
      break;
    // A loop can have changed an SGPR since a lane left it with its copy.
    if (Def->getParent() != Block && TRI.isSGPRReg(MRI, Next.Reg) &&
        !TRI.isSGPRReg(MRI, From.Reg))
      break;
    From = Next;
  }
  return From;
}

std::optional<int64_t> Folder::getConstant(Source From) const {
  From = trace(From);
  const MachineInstr *Def = MRI.getVRegDef(From.Reg);
  if (!Def || !Def->isMoveImmediate() || !Def->getOperand(1).isImm() ||
      Def->getNumExplicitOperands() != 2)
    return std::nullopt;
  return SIInstrInfo::extractSubregFromImm(Def->getOperand(1).getImm(),
                                           From.SubReg);
}

bool Folder::skipNegation(Source &Lane) const {
  const MachineInstr *Def = MRI.getVRegDef(Lane.Reg);
  if (!Def || !is_contained({AMDGPU::V_XOR_B32_e32, AMDGPU::V_XOR_B32_e64,
                             AMDGPU::S_XOR_B32},
                            Def->getOpcode()))
    return false;
  for (unsigned Side : {1, 2}) {
    const MachineOperand &Mask = Def->getOperand(Side),
                         &Other = Def->getOperand(3 - Side);
    auto Bits =
        Mask.isReg() ? getConstant(getRegSubRegPair(Mask)) : Mask.getImm();
    if (Bits && uint32_t(*Bits) == 0x80000000 && Other.isReg()) {
      Lane = trace(getRegSubRegPair(Other));
      return true;
    }
  }
  return false;
}

Register Folder::build(MachineInstr &Before, unsigned Opcode,
                       const TargetRegisterClass *RC,
                       ArrayRef<MachineOperand> Inputs) const {
  Register Result = MRI.createVirtualRegister(RC);
  BuildMI(*Before.getParent(), Before, Before.getDebugLoc(), TII.get(Opcode),
          Result)
      .add(Inputs);
  return Result;
}

/// The aligned pair of registers that holds \p Lane, if there is one.
Source Folder::findPair(Source Lane, bool &IsHigh) const {
  const unsigned Channel =
      Lane.SubReg ? TRI.getChannelFromSubReg(Lane.SubReg) : 0;
  const unsigned Words = TRI.getRegSizeInBits(*MRI.getRegClass(Lane.Reg)) / 32;
  IsHigh = Channel % 2;
  if ((Channel | 1) >= Words)
    return {};
  return {Lane.Reg,
          Words == 2 ? 0
                     : SIRegisterInfo::getSubRegFromChannel(Channel & ~1U, 2)};
}

/// Each lane of a packed operation can take either float of a pair, negated or
/// not.
void Folder::foldPackedOperand(MachineInstr &MI, AMDGPU::OpName Name,
                               AMDGPU::OpName ModifiersName) {
  MachineOperand *Op = TII.getNamedOperand(MI, Name);
  if (!Op || !Op->isReg())
    return;
  MachineOperand &Modifiers = *TII.getNamedOperand(MI, ModifiersName);
  const unsigned Old = Modifiers.getImm();
  auto GetLane = [&](unsigned Choice) {
    return trace(getRegSubRegPair(*Op),
                 Old & Choice ? AMDGPU::sub1 : AMDGPU::sub0);
  };
  Source Low = GetLane(SISrcMods::OP_SEL_0),
         High = GetLane(SISrcMods::OP_SEL_1);
  unsigned New = Old & (SISrcMods::NEG | SISrcMods::NEG_HI);
  New ^= skipNegation(Low) * SISrcMods::NEG;
  New ^= skipNegation(High) * SISrcMods::NEG_HI;
  const std::optional<int64_t> Constant = getConstant(Low);
  if (Constant && Constant == getConstant(High))
    High = Low;

  bool LowIsHigh, HighIsHigh;
  Source Pair = findPair(Low, LowIsHigh);
  const bool IsInPlace =
      Pair.Reg && Pair == findPair(High, HighIsHigh) && !Constant;
  const bool IsNegated = (New ^ Old) & (SISrcMods::NEG | SISrcMods::NEG_HI);
  if ((!IsInPlace && Low != High && !IsNegated) ||
      !Operands.shouldApply(MI, "chose the lanes of a packed operand"))
    return;
  const TargetRegisterClass *VectorPair = TRI.getVGPR64Class();
  if (IsInPlace) {
    New |= LowIsHigh * SISrcMods::OP_SEL_0 | HighIsHigh * SISrcMods::OP_SEL_1;
  } else if (Constant && Low == High &&
             TII.isInlineConstant(APInt(32, uint32_t(*Constant)))) {
    Op->ChangeToImmediate(int32_t(*Constant));
    return Modifiers.setImm(New);
  } else {
    const bool IsScalar =
        TRI.isSGPRReg(MRI, Low.Reg) && TRI.isSGPRReg(MRI, High.Reg);
    const TargetRegisterClass *Word =
        IsScalar ? &AMDGPU::SReg_32RegClass : &AMDGPU::VGPR_32RegClass;
    auto GetWord = [&](Source Lane) {
      return asOperand(build(MI, AMDGPU::COPY, Word, asOperand(Lane)));
    };
    New |= (Low != High) * SISrcMods::OP_SEL_1;
    Pair = build(MI, AMDGPU::REG_SEQUENCE,
                 IsScalar ? &AMDGPU::SGPR_64RegClass : VectorPair,
                 {GetWord(Low), MachineOperand::CreateImm(AMDGPU::sub0),
                  Low == High
                      ? asOperand(build(MI, AMDGPU::IMPLICIT_DEF, Word, {}))
                      : GetWord(High),
                  MachineOperand::CreateImm(AMDGPU::sub1)});
  }
  setSource(*Op, build(MI, AMDGPU::COPY, VectorPair, asOperand(Pair)));
  Modifiers.setImm(New);
}

/// Likewise for either half of a VGPR. Upstream's selector sees only the shifts
/// that take a VGPR apart without true 16-bit registers.
void Folder::foldPackedHalves(MachineInstr &MI, AMDGPU::OpName Name,
                              AMDGPU::OpName ModifiersName) {
  MachineOperand *Op = TII.getNamedOperand(MI, Name);
  if (!Op || !Op->isReg() || !TRI.isVGPR(MRI, Op->getReg()) ||
      !is_contained(
          {AMDGPU::OPERAND_REG_IMM_V2FP16, AMDGPU::OPERAND_REG_IMM_V2INT16},
          MI.getDesc().operands()[Op->getOperandNo()].OperandType))
    return;
  MachineOperand &Modifiers = *TII.getNamedOperand(MI, ModifiersName);
  unsigned New = Modifiers.getImm();
  Source Word;
  for (unsigned Choice : {SISrcMods::OP_SEL_0, SISrcMods::OP_SEL_1}) {
    Source Half = trace(getRegSubRegPair(*Op),
                        New & Choice ? AMDGPU::hi16 : AMDGPU::lo16);
    if (!Half.SubReg || !TRI.isVGPR(MRI, Half.Reg))
      return;
    const unsigned Start = TRI.getSubRegIdxOffset(Half.SubReg);
    Half.SubReg = TRI.getRegSizeInBits(*MRI.getRegClass(Half.Reg)) == 32
                      ? 0
                      : SIRegisterInfo::getSubRegFromChannel(Start / 32);
    if (Word.Reg && Word != Half)
      return;
    Word = Half;
    New = Start % 32 ? New | Choice : New & ~Choice;
  }
  if (New == Modifiers.getImm() ||
      !Operands.shouldApply(MI, "chose the halves of a packed operand"))
    return;
  setSource(*Op, Word);
  Modifiers.setImm(New);
}

/// RegBankSelect copies every SGPR to a VGPR. The constant bus takes only a few
/// of them, and variables go first: a constant can also be a literal.
void Folder::foldScalars(MachineInstr &MI) {
  for (bool TakesConstants : {false, true})
    for (AMDGPU::OpName Name :
         {AMDGPU::OpName::src0, AMDGPU::OpName::src1, AMDGPU::OpName::src2}) {
      MachineOperand *Op = TII.getNamedOperand(MI, Name);
      if (!Op || !Op->isReg() || !Op->getReg().isVirtual() || Op->isTied() ||
          !TRI.isVGPR(MRI, Op->getReg()))
        continue;
      const Source From = trace(getRegSubRegPair(*Op));
      const std::optional<int64_t> Constant = getConstant(From);
      if (!TRI.isSGPRReg(MRI, From.Reg) ||
          Constant.has_value() != TakesConstants ||
          (Constant && TII.isInlineConstant(MI, Op->getOperandNo(), *Constant)))
        continue;
      const Source Old = getRegSubRegPair(*Op);
      setSource(*Op, From);
      if (!TII.isOperandLegal(MI, Op->getOperandNo()) ||
          !Operands.shouldApply(MI, "read an SGPR in place"))
        setSource(*Op, Old);
      else if (From.SubReg) // Later folds would take the whole of a constant.
        setSource(*Op, build(MI, AMDGPU::COPY,
                             TRI.getSubRegisterClass(MRI.getRegClass(From.Reg),
                                                     From.SubReg),
                             asOperand(From)));
    }
}

/// Accesses at fixed addresses share a base of zero.
void Folder::foldLocalAddress(MachineInstr &MI) {
  MachineOperand *Base = TII.getNamedOperand(MI, AMDGPU::OpName::addr);
  MachineOperand *Offset = TII.getNamedOperand(MI, AMDGPU::OpName::offset);
  if (!Base || !Offset || !MI.mayLoadOrStore())
    return;
  const int64_t Address = getConstant(getRegSubRegPair(*Base)).value_or(0);
  if (Address <= 0 || !isUInt<16>(Address + Offset->getImm()) ||
      !Operands.shouldApply(MI, "moved a fixed address to the offset"))
    return;
  Offset->setImm(Address + Offset->getImm());
  setSource(*Base, build(MI, AMDGPU::V_MOV_B32_e32, &AMDGPU::VGPR_32RegClass,
                         MachineOperand::CreateImm(0)));
}

/// Phi elimination would make the same copies, but too late to fold a constant.
void Folder::copyPhiOperands(MachineInstr &Phi) {
  const TargetRegisterClass *RC = MRI.getRegClass(Phi.getOperand(0).getReg());
  if (!SIRegisterInfo::isVGPRClass(RC))
    return;
  for (MachineOperand &Op : Phi.all_uses()) {
    if (!TRI.isSGPRReg(MRI, Op.getReg()))
      continue;
    MachineBasicBlock &From = *Phi.getOperand(Op.getOperandNo() + 1).getMBB();
    Register Copy = MRI.createVirtualRegister(RC);
    BuildMI(From, From.getFirstTerminator(), DebugLoc(), TII.get(AMDGPU::COPY),
            Copy)
        .addUse(Op.getReg(), 0, Op.getSubReg());
    setSource(Op, Copy);
  }
}

void Folder::visit(MachineInstr &MI) {
  using AMDGPU::OpName;
  Block = MI.getParent();
  for (auto [Name, Modifiers] :
       {std::pair(OpName::src0, OpName::src0_modifiers),
        {OpName::src1, OpName::src1_modifiers},
        {OpName::src2, OpName::src2_modifiers}}) {
    if (is_contained(
            {AMDGPU::V_PK_ADD_F32, AMDGPU::V_PK_MUL_F32, AMDGPU::V_PK_FMA_F32},
            MI.getOpcode()))
      foldPackedOperand(MI, Name, Modifiers);
    else if (ST.useRealTrue16Insts() && TII.isVOP3P(MI) && !TII.isDOT(MI))
      foldPackedHalves(MI, Name, Modifiers);
  }
  // v_div_scale must name one of its operands twice.
  if ((TII.isVOP3(MI) || TII.isVOP3P(MI)) && !MI.isConvergent() &&
      !TII.isDPP(MI) &&
      !is_contained({AMDGPU::V_DIV_SCALE_F32_e64, AMDGPU::V_DIV_SCALE_F64_e64},
                    MI.getOpcode()))
    foldScalars(MI);
  else if (TII.isDS(MI))
    foldLocalAddress(MI);
  else if (MI.isPHI())
    copyPhiOperands(MI);
}

static void foldOperands(MachineFunction &MF) {
  Folder Folds(MF);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      Folds.visit(MI);
}

FunctionPass *llvm::createAMDGPUOperandFoldsPass() {
  static char ID;
  if (!Operands.isEnabled())
    return nullptr;
  return new AMDGPUSelectionStep(ID, "AMDGPU Operand Folds",
                                 AMDGPUSelectionStep::Optimization,
                                 foldOperands);
}
