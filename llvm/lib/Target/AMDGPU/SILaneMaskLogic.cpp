//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These hold for every bit, of active and inactive lanes alike:
///
///   (a & ~exec) | (a & exec)  =  a
///   (0 & ~a) | b              =  b
///   compare & exec            =  compare, made under the same EXEC
///   a & ~b, a | ~b, ~(a ^ b), ~(a & b), ~(a | b)   are one instruction each
///
/// An instruction changes only if its SCC result is unused.
///
//===----------------------------------------------------------------------===//

#include "SILaneMaskLogic.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization MaskLogic("mask-logic",
                                      "AMDGPU: simplifies logic on lane masks");

namespace {

struct LogicOpcodes {
  unsigned Plain;
  /// With the second operand negated.
  unsigned WithNot;
  /// With the result negated.
  unsigned Negated;
};

class LaneMaskLogic {
public:
  explicit LaneMaskLogic(MachineFunction &MF)
      : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), MRI(MF.getRegInfo()),
        Masks(AMDGPU::LaneMaskConstants::get(TII.getSubtarget())) {}

  bool run(MachineBasicBlock &MBB);

private:
  Register getSource(const MachineOperand &Op) const;
  MachineInstr *getDef(const MachineOperand &Op) const;
  MachineInstr *getPrivateDef(const MachineOperand &Op) const;
  bool isExec(const MachineOperand &Op) const {
    return Op.isReg() && Op.getReg() == Masks.ExecReg;
  }
  const MachineOperand *matchNot(const MachineInstr *MI) const;
  bool isWithinExec(const MachineOperand &Op) const;
  bool replace(MachineInstr &MI, unsigned Opcode,
               ArrayRef<MachineOperand> Sources);
  bool simplifyWithExec(MachineInstr &MI);
  bool foldNot(MachineInstr &MI, const LogicOpcodes &Opcodes);

  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  const AMDGPU::LaneMaskConstants &Masks;
  /// The instructions since EXEC last changed, and whether their result is
  /// zero in inactive lanes.
  DenseMap<const MachineInstr *, bool> Recent;
};

} // namespace

static const LogicOpcodes *getLogicOpcodes(unsigned Opcode) {
  using namespace AMDGPU;
  static constexpr LogicOpcodes Table[] = {{S_AND_B32, S_ANDN2_B32, S_NAND_B32},
                                           {S_AND_B64, S_ANDN2_B64, S_NAND_B64},
                                           {S_OR_B32, S_ORN2_B32, S_NOR_B32},
                                           {S_OR_B64, S_ORN2_B64, S_NOR_B64},
                                           {S_XOR_B32, S_XNOR_B32, S_XNOR_B32},
                                           {S_XOR_B64, S_XNOR_B64, S_XNOR_B64}};
  for (const LogicOpcodes &Row : Table)
    if (Row.Plain == Opcode)
      return &Row;
  return nullptr;
}

/// The virtual register that \p Op is a copy of, if there is one.
Register LaneMaskLogic::getSource(const MachineOperand &Op) const {
  if (!Op.isReg() || !Op.getReg().isVirtual() || Op.getSubReg())
    return {};
  const MachineInstr *Def = MRI.getVRegDef(Op.getReg());
  return Def && Def->isFullCopy() ? getSource(Def->getOperand(1)) : Op.getReg();
}

/// The recent instruction that computes \p Op.
MachineInstr *LaneMaskLogic::getDef(const MachineOperand &Op) const {
  Register Source = getSource(Op);
  MachineInstr *Def = Source ? MRI.getVRegDef(Source) : nullptr;
  return Recent.contains(Def) ? Def : nullptr;
}

/// The same, if it dies without this use.
MachineInstr *LaneMaskLogic::getPrivateDef(const MachineOperand &Op) const {
  MachineInstr *Def = getDef(Op);
  return Def && MRI.hasOneNonDBGUse(Op.getReg()) &&
                 MRI.hasOneNonDBGUse(Def->getOperand(0).getReg())
             ? Def
             : nullptr;
}

const MachineOperand *LaneMaskLogic::matchNot(const MachineInstr *MI) const {
  if (!MI || MI->getOpcode() != Masks.XorOpc)
    return nullptr;
  for (unsigned Side : {1, 2})
    if (MI->getOperand(Side).isImm() && MI->getOperand(Side).getImm() == -1)
      return &MI->getOperand(3 - Side);
  return nullptr;
}

bool LaneMaskLogic::isWithinExec(const MachineOperand &Op) const {
  return isExec(Op) || Recent.lookup(getDef(Op));
}

bool LaneMaskLogic::replace(MachineInstr &MI, unsigned Opcode,
                            ArrayRef<MachineOperand> Sources) {
  // Physical registers other than EXEC may have changed, and two literals do
  // not fit.
  if (any_of(Sources,
             [&](const MachineOperand &Op) {
               return !Op.isReg() || (Op.getReg().isPhysical() && !isExec(Op));
             }) ||
      !MaskLogic.shouldApply(MI, "simplified scalar logic"))
    return false;
  auto New = BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(Opcode))
                 .add(MI.getOperand(0))
                 .add(Sources);
  if (Opcode != AMDGPU::COPY)
    New->addRegisterDead(AMDGPU::SCC, &TRI);
  for (const MachineOperand &Op : Sources)
    if (!isExec(Op))
      MRI.clearKillFlags(Op.getReg());
  bool WasWithinExec = Recent.lookup(&MI);
  Recent.erase(&MI);
  Recent[New] = WasWithinExec;
  MI.eraseFromParent();
  return true;
}

bool LaneMaskLogic::simplifyWithExec(MachineInstr &MI) {
  for (unsigned Side : {1, 2}) {
    const MachineOperand &Left = MI.getOperand(Side);
    const MachineOperand &Right = MI.getOperand(3 - Side);
    if (MI.getOpcode() == Masks.AndOpc && isExec(Left) && isWithinExec(Right))
      return replace(MI, AMDGPU::COPY, Right);

    const MachineInstr *Outside = getDef(Left), *Inside = getDef(Right);
    if (MI.getOpcode() != Masks.OrOpc || !Outside ||
        Outside->getOpcode() != Masks.AndN2Opc)
      continue;
    const MachineOperand &Old = Outside->getOperand(1);
    if (Old.isImm() && Old.getImm() == 0)
      return replace(MI, AMDGPU::COPY, Right);
    if (!Inside || Inside->getOpcode() != Masks.AndOpc ||
        !isExec(Outside->getOperand(2)) || !isExec(Inside->getOperand(2)))
      continue;
    const MachineOperand &New = Inside->getOperand(1);
    if (getSource(Old) && getSource(Old) == getSource(New))
      return replace(MI, AMDGPU::COPY, Old);
  }
  return false;
}

bool LaneMaskLogic::foldNot(MachineInstr &MI, const LogicOpcodes &Opcodes) {
  if (const MachineOperand *Negated = matchNot(&MI)) {
    const MachineInstr *Inner = getPrivateDef(*Negated);
    const LogicOpcodes *Row =
        Inner ? getLogicOpcodes(Inner->getOpcode()) : nullptr;
    return Row && replace(MI, Row->Negated,
                          {Inner->getOperand(1), Inner->getOperand(2)});
  }
  for (unsigned Side : {1, 2})
    if (const MachineOperand *Negated =
            matchNot(getPrivateDef(MI.getOperand(Side))))
      return replace(MI, Opcodes.WithNot, {MI.getOperand(3 - Side), *Negated});
  return false;
}

/// GlobalISel does not say which SCC results are unused.
static void markDeadConditions(MachineBasicBlock &MBB) {
  bool IsRead = any_of(MBB.successors(), [](const MachineBasicBlock *Next) {
    return Next->isLiveIn(AMDGPU::SCC);
  });
  for (MachineInstr &MI : reverse(MBB)) {
    if (MI.isDebugInstr())
      continue;
    if (MachineOperand *Def = MI.findRegisterDefOperand(AMDGPU::SCC, nullptr))
      Def->setIsDead(!std::exchange(IsRead, false));
    IsRead |= MI.readsRegister(AMDGPU::SCC, nullptr);
  }
}

bool LaneMaskLogic::run(MachineBasicBlock &MBB) {
  if (MBB.getParent()->getProperties().hasSelected())
    markDeadConditions(MBB);
  bool Changed = false;
  for (MachineInstr &MI : make_early_inc_range(MBB)) {
    if (SIInstrInfo::isVALU(MI) && MI.isCompare())
      Recent[&MI] = true;
    if (MI.modifiesRegister(AMDGPU::EXEC, &TRI)) {
      Recent.clear();
      continue;
    }
    if (MI.getOpcode() == Masks.AndN2Opc)
      Recent[&MI] = isWithinExec(MI.getOperand(1));
    const LogicOpcodes *Opcodes = getLogicOpcodes(MI.getOpcode());
    if (!Opcodes)
      continue;
    unsigned Within =
        isWithinExec(MI.getOperand(1)) + isWithinExec(MI.getOperand(2));
    Recent[&MI] = Within >= (MI.getOpcode() == Masks.AndOpc ? 1 : 2);
    if (MI.getOperand(0).getReg().isVirtual() &&
        MI.registerDefIsDead(AMDGPU::SCC, nullptr))
      Changed |= simplifyWithExec(MI) || foldNot(MI, *Opcodes);
  }
  return Changed;
}

bool llvm::simplifyLaneMaskLogic(MachineBasicBlock &MBB) {
  return MaskLogic.isEnabled() && LaneMaskLogic(*MBB.getParent()).run(MBB);
}
