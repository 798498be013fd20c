//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Outside graphics no lane dies, so control flow nests strictly: at the end of
/// a branch, EXEC is a subset of the copy that its start saved. Three things
/// follow.
///
/// An if-else needs no mask of the else lanes. They are the saved ones less
/// those of the then side, which is what s_andn2_saveexec computes:
///
///   s_and_saveexec s0, c               s_and_saveexec s0, c
///   s_xor s0, exec, s0          =>     ...
///   ...                                s_andn2_saveexec s1, s0
///   s_andn2_saveexec s0, s0            ...
///   ...                                s_or exec, exec, s0
///   s_or exec, exec, s0
///
/// And the next branch needs no copy of its own:
///
///   s_or exec, exec, s0         =>     s_mov exec, s0
///   s_and_saveexec s1, c               s_and exec, s0, c
///
/// The move stays for anything that register allocation puts between the two.
///
/// Likewise a loop need not collect the lanes that have left it, since at its
/// end those are the ones that entered:
///
///   s_mov s0, 0                        s_mov s0, exec
///   loop:                              loop:
///   s_or s0, done, s0           =>     s_andn2 exec, exec, done
///   s_andn2 exec, exec, s0
///
//===----------------------------------------------------------------------===//

#include "SISavedExec.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/LiveVariables.h"

using namespace llvm;

static LanewiseOptimization
    ElseMask("else-mask", "AMDGPU: an if-else saves EXEC once, with no xor");
static LanewiseOptimization
    ExecReuse("exec-reuse",
              "AMDGPU: consecutive divergent branches share one saved EXEC");

static LanewiseOptimization
    LoopMask("loop-mask", "AMDGPU: a divergent loop keeps no mask of leavers");

static bool nestsStrictly(const MachineFunction &MF) {
  return !AMDGPU::isGraphics(MF.getFunction().getCallingConv()) &&
         none_of(MF, [](const MachineBasicBlock &MBB) {
           return any_of(MBB.terminators(), [](const MachineInstr &MI) {
             return SIInstrInfo::isKillTerminator(MI.getOpcode());
           });
         });
}

/// Make the users of copies of \p MI's result read it directly.
static void foldCopies(MachineInstr &MI) {
  MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Mask = MI.getOperand(0).getReg();
  auto IsCopy = [](const MachineInstr &User) {
    return (User.isFullCopy() ||
            (User.isPHI() && User.getNumOperands() == 3)) &&
           User.getOperand(0).getReg().isVirtual();
  };
  while (true) {
    auto Users = MRI.use_nodbg_instructions(Mask);
    auto Copy = find_if(Users, IsCopy);
    if (Copy == Users.end())
      return;
    Register Result = Copy->getOperand(0).getReg();
    if (!MRI.constrainRegClass(Mask, MRI.getRegClass(Result)))
      return;
    Copy->eraseFromParent();
    MRI.replaceRegWith(Result, Mask);
    MRI.clearKillFlags(Mask);
  }
}

static MachineInstr *getOnlyUser(MachineInstr &MI, unsigned Opcode) {
  foldCopies(MI);
  MachineInstr *User =
      MI.getMF()->getRegInfo().getOneNonDBGUser(MI.getOperand(0).getReg());
  return User && User->getOpcode() == Opcode ? User : nullptr;
}

static bool restoreFromIf(MachineInstr &If) {
  MachineInstr *Else = getOnlyUser(If, AMDGPU::SI_ELSE);
  MachineInstr *End = Else ? getOnlyUser(*Else, AMDGPU::SI_END_CF) : nullptr;
  if (!End || !ElseMask.shouldApply(If, "saved EXEC once for both sides"))
    return false;
  Register Saved = If.getOperand(0).getReg();
  End->getOperand(0).setReg(Saved);
  If.getMF()->getRegInfo().clearKillFlags(Saved);
  return true;
}

/// The block that enters the loop with an empty mask of leavers in \p Phi, and
/// with the EXEC that it has before its terminators.
static MachineBasicBlock *getPreheader(const MachineInstr &Phi, Register Left,
                                       const SIRegisterInfo &TRI) {
  const MachineRegisterInfo &MRI = Phi.getMF()->getRegInfo();
  if (!Phi.isPHI() || Phi.getNumOperands() != 5)
    return nullptr;
  unsigned Entering = Phi.getOperand(1).getReg() == Left ? 3 : 1;
  Register First =
      TRI.lookThruCopyLike(Phi.getOperand(Entering).getReg(), &MRI);
  const MachineInstr *Initial =
      First.isVirtual() ? MRI.getVRegDef(First) : nullptr;
  MachineBasicBlock *Preheader = Phi.getOperand(Entering + 1).getMBB();
  bool StartsEmpty = Initial && Initial->isMoveImmediate() &&
                     Initial->getOperand(1).isImm() &&
                     !Initial->getOperand(1).getImm();
  return StartsEmpty && Phi.getOperand(4 - Entering).getReg() == Left &&
                 none_of(Preheader->terminators(),
                         [&](const MachineInstr &MI) {
                           return MI.modifiesRegister(AMDGPU::EXEC, &TRI);
                         })
             ? Preheader
             : nullptr;
}

static bool restoreFromPreheader(MachineInstr &Loop) {
  MachineRegisterInfo &MRI = Loop.getMF()->getRegInfo();
  const GCNSubtarget &ST = Loop.getMF()->getSubtarget<GCNSubtarget>();
  const Register Left = Loop.getOperand(0).getReg();
  MachineInstr *Break = MRI.getVRegDef(Left);
  if (!LoopMask.isEnabled() || !Break ||
      Break->getOpcode() != AMDGPU::SI_IF_BREAK ||
      Break->getParent() != Loop.getParent() || !Break->getOperand(1).isReg() ||
      !Break->getOperand(1).getReg().isVirtual())
    return false;
  foldCopies(*Break);
  MachineInstr &Phi = *MRI.getVRegDef(Break->getOperand(2).getReg());
  MachineBasicBlock *Preheader = getPreheader(Phi, Left, *ST.getRegisterInfo());
  if (!Preheader || !MRI.hasOneNonDBGUse(Phi.getOperand(0).getReg()) ||
      !all_of(MRI.use_nodbg_instructions(Left),
              [&](const MachineInstr &User) {
                return &User == &Phi || &User == &Loop ||
                       User.getOpcode() == AMDGPU::SI_END_CF;
              }) ||
      !LoopMask.shouldApply(Loop, "restored EXEC from before the loop"))
    return false;

  Register Done = Break->getOperand(1).getReg();
  Loop.getOperand(0).setReg(Done);
  Loop.getOperand(0).setSubReg(Break->getOperand(1).getSubReg());
  Break->eraseFromParent();
  Phi.eraseFromParent();
  BuildMI(*Preheader, Preheader->getFirstTerminator(), DebugLoc(),
          ST.getInstrInfo()->get(AMDGPU::COPY), Left)
      .addReg(AMDGPU::LaneMaskConstants::get(ST).ExecReg);
  MRI.clearKillFlags(Done);
  MRI.clearKillFlags(Left);
  return true;
}

bool llvm::restoreFromSavedExec(MachineFunction &MF) {
  if (!nestsStrictly(MF))
    return false;
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.terminators())
      if (MI.getOpcode() == AMDGPU::SI_IF && ElseMask.isEnabled())
        Changed |= restoreFromIf(MI);
      else if (MI.getOpcode() == AMDGPU::SI_LOOP)
        Changed |= restoreFromPreheader(MI);
  return Changed;
}

bool llvm::savesWholeExec(const MachineInstr &If) {
  // The SI_ELSE has been lowered already if its block comes first.
  auto Users = If.getMF()->getRegInfo().use_nodbg_instructions(
      If.getOperand(0).getReg());
  return ElseMask.isEnabled() && hasNItems(Users, 2);
}

/// The next copy of EXEC after \p Restore, if EXEC is the same there.
static MachineInstr *findNextSave(MachineInstr &Restore,
                                  const DenseSet<Register> &Copies,
                                  const SIRegisterInfo &TRI) {
  for (MachineInstr &MI : make_range(std::next(Restore.getIterator()),
                                     Restore.getParent()->instr_end())) {
    if (MI.isCopy() && Copies.contains(MI.getOperand(0).getReg()))
      return &MI;
    if (MI.modifiesRegister(AMDGPU::EXEC, &TRI))
      break;
  }
  return nullptr;
}

void llvm::reuseSavedExec(MachineFunction &MF, const DenseSet<Register> &Copies,
                          LiveVariables *LV) {
  if (!ExecReuse.isEnabled() || !nestsStrictly(MF))
    return;
  const GCNSubtarget &ST = MF.getSubtarget<GCNSubtarget>();
  const SIInstrInfo &TII = *ST.getInstrInfo();
  const auto &Masks = AMDGPU::LaneMaskConstants::get(ST);

  for (MachineBasicBlock &MBB : MF) {
    // With nested branches the outermost restore comes last.
    MachineInstr *Restore = nullptr;
    for (MachineInstr &MI : MBB) {
      if (MI.getOpcode() != Masks.OrOpc ||
          MI.getOperand(0).getReg() != Masks.ExecReg)
        break;
      Restore = &MI;
    }
    if (!Restore || !Restore->getOperand(2).isReg())
      continue;
    Register Saved = Restore->getOperand(2).getReg();
    MachineInstr *Save =
        Copies.contains(Saved)
            ? findNextSave(*Restore, Copies, *ST.getRegisterInfo())
            : nullptr;
    // A branch that saves only its else lanes has an xor here.
    MachineInstr *And = Save ? Save->getNextNode() : nullptr;
    MachineInstr *Set = And ? And->getNextNode() : nullptr;
    if (!Set || And->getOpcode() != Masks.AndOpc ||
        Set->getOpcode() != Masks.MovTermOpc ||
        !ExecReuse.shouldApply(*Save, "reused the saved EXEC"))
      continue;

    BuildMI(MBB, Restore, Restore->getDebugLoc(), TII.get(Masks.MovOpc),
            Masks.ExecReg)
        .addReg(Saved);
    Restore->eraseFromParent();
    Save->getOperand(1).setReg(Saved);
    Save->removeOperand(2);
    Register Temporary = And->getOperand(0).getReg();
    And->setDesc(TII.get(Masks.AndTermOpc));
    And->getOperand(0).setReg(Masks.ExecReg);
    Set->eraseFromParent();
    if (LV) {
      LV->getVarInfo(Temporary).Kills.clear();
      LV->recomputeForSingleDefVirtReg(Saved);
    }
  }
}
