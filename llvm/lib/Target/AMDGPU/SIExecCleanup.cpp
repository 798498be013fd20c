//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A compare writes 0 for inactive lanes, so v_cmpx is EXEC &= compare, and a
/// conjunction can narrow EXEC one term at a time:
///
///   v_cmp_lt_u32 s0, v0, v1            s_mov_b32 s2, exec_lo
///   v_cmp_lt_u32 s1, v2, v3     =>     v_cmpx_lt_u32 v0, v1
///   s_and_b32 s0, s0, s1               v_cmpx_lt_u32 v2, v3
///   s_and_saveexec_b32 s2, s0
///
/// A copy of EXEC that nothing reads is dropped, and so is a value of EXEC that
/// is replaced before anything depends on it.
///
/// The branch that skips a block when no lane wants it costs about as much as a
/// few instructions run for no lanes. Such a block is marked as always entered:
/// layout then keeps it in line, and SIPreEmitPeephole removes the branch if
/// that is safe.
///
//===----------------------------------------------------------------------===//

#include "SIExecCleanup.h"
#include "AMDGPULaneMaskUtils.h"
#include "GCNSubtarget.h"
#include "SIBlockRegisters.h"
#include "SISelectInversion.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization CmpxChain("cmpx-chain",
                                      "AMDGPU: compares narrow EXEC directly");
static LanewiseOptimization
    DeadExec("dead-exec", "AMDGPU: unused copies and values of EXEC go");
static LanewiseOptimization
    ShortSkip("short-skip", "AMDGPU: no branch skips a very short block");

/// How far back a compare is looked for.
static constexpr unsigned MaxDistance = 24;
/// In full-rate instructions.
static constexpr unsigned MaxUnskippedCost = 6;

namespace {

/// The terms of a conjunction of lane masks.
struct Conjunction {
  /// Entries, which can move to where the conjunction is used.
  SmallVector<unsigned> Compares, Ands;
  /// Masks that are still in their registers there.
  SmallVector<MCRegister> Others;
};

class ExecCleanup {
public:
  explicit ExecCleanup(MachineFunction &MF)
      : ST(MF.getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
        Masks(AMDGPU::LaneMaskConstants::get(ST)), Block(MF),
        Exec(Block.getSet(AMDGPU::EXEC)) {}

  bool run(MachineBasicBlock &MBB);

private:
  std::optional<unsigned> findPrivateDef(MCRegister Mask, unsigned User);
  bool collect(MCRegister Mask, unsigned User, unsigned End,
               Conjunction &Terms);
  bool holdsExec(MCRegister Reg, unsigned Index);
  bool canBecomeCmpx(unsigned Compare, unsigned End);
  void buildCmpx(MachineInstr &Compare, unsigned Opcode,
                 MachineInstr &Before) const;
  bool chainInverse(unsigned Index);
  bool chainCompares(unsigned Index);
  bool isDead(unsigned Index);

  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const AMDGPU::LaneMaskConstants &Masks;
  BlockRegisters Block;
  const RegisterSet Exec;
};

} // namespace

/// The entry that defines \p Mask for \p User alone, under the same EXEC.
std::optional<unsigned> ExecCleanup::findPrivateDef(MCRegister Mask,
                                                    unsigned User) {
  const RegisterSet Own = Block.getSet(Mask);
  if (overlap(Own, Block[User].LiveAfter & ~Block[User].Overwrites))
    return std::nullopt;
  for (unsigned Index = User; Index-- && User - Index < MaxDistance;) {
    const BlockRegisters::Entry &E = Block[Index];
    if (overlap(E.Writes, Own)) {
      const MachineOperand &Result = E.MI->getOperand(0);
      if (!E.MI->isCall() && Result.isReg() && Result.getReg() == Mask &&
          Result.isDef())
        return Index;
      break;
    }
    if (overlap(E.Reads, Own) || overlap(E.Writes, Exec))
      break;
  }
  return std::nullopt;
}

bool ExecCleanup::canBecomeCmpx(unsigned Compare, unsigned End) {
  const MachineInstr &MI = *Block[Compare].MI;
  return ST.hasGFX10_3Insts() && TII.isVOP3(MI) && !TII.isDPP(MI) &&
         AMDGPU::getVCMPXOpFromVCMP(MI.getOpcode()) != -1 &&
         !overlap(Block[Compare].Reads,
                  Block.getWrites(Compare, End + 1) & ~Exec);
}

/// Gather the terms of the \p Mask that \p User reads, to be used at \p End.
bool ExecCleanup::collect(MCRegister Mask, unsigned User, unsigned End,
                          Conjunction &Terms) {
  if (std::optional<unsigned> Def = findPrivateDef(Mask, User)) {
    MachineInstr &MI = *Block[*Def].MI;
    if (canBecomeCmpx(*Def, End)) {
      Terms.Compares.push_back(*Def);
      return true;
    }
    if (MI.getOpcode() == Masks.AndOpc && MI.getOperand(1).isReg() &&
        MI.getOperand(2).isReg() && !Block.isLiveAfter(*Def, AMDGPU::SCC) &&
        MI.getOperand(1).getReg() != MI.getOperand(2).getReg()) {
      Terms.Ands.push_back(*Def);
      return collect(MI.getOperand(1).getReg(), *Def, End, Terms) &&
             collect(MI.getOperand(2).getReg(), *Def, End, Terms);
    }
  }
  Terms.Others.push_back(Mask);
  for (unsigned Index = User; Index != End; ++Index)
    if (!is_contained(Terms.Ands, Index) &&
        overlap(Block[Index].Writes, Block.getSet(Mask)))
      return false;
  return true;
}

/// Whether EXEC was last set from \p Reg, which has not changed since.
bool ExecCleanup::holdsExec(MCRegister Reg, unsigned Index) {
  const RegisterSet Both = Exec | Block.getSet(Reg);
  while (Index--)
    if (const MachineInstr *MI = Block[Index].MI;
        overlap(Block[Index].Writes, Both))
      return MI->getOpcode() == Masks.MovOpc &&
             MI->getOperand(0).getReg() == Masks.ExecReg &&
             MI->getOperand(1).isReg() && MI->getOperand(1).getReg() == Reg;
  return false;
}

/// \p Opcode is that of a plain compare.
void ExecCleanup::buildCmpx(MachineInstr &Compare, unsigned Opcode,
                            MachineInstr &Before) const {
  auto Cmpx = BuildMI(*Before.getParent(), Before, Compare.getDebugLoc(),
                      TII.get(AMDGPU::getVCMPXOpFromVCMP(Opcode)))
                  .setMIFlags(Compare.getFlags());
  for (const MachineOperand &Op : Compare.explicit_uses())
    Cmpx.add(Op);
  Cmpx->clearKillInfo();
}

bool ExecCleanup::chainCompares(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  bool Saves = MI.getOpcode() == Masks.AndSaveExecOpc;
  if (!(Saves || (MI.getOpcode() == Masks.AndOpc &&
                  MI.getOperand(0).getReg() == Masks.ExecReg &&
                  MI.getOperand(1).isReg() &&
                  holdsExec(MI.getOperand(1).getReg(), Index))))
    return false;
  const MachineOperand &Mask = MI.getOperand(Saves ? 1 : 2);
  Conjunction Terms;
  if (!Mask.isReg() || Block.isLiveAfter(Index, AMDGPU::SCC) ||
      !collect(Mask.getReg(), Index, Index, Terms) || Terms.Compares.empty() ||
      Terms.Others.size() > 1 ||
      !CmpxChain.shouldApply(MI, "compared straight into EXEC"))
    return false;

  // The original instruction applies the one other term, if there is one.
  MachineBasicBlock &MBB = *MI.getParent();
  if (!Terms.Others.empty()) {
    MachineInstr *Copy = MBB.getParent()->CloneMachineInstr(&MI);
    Copy->getOperand(Mask.getOperandNo()).setReg(Terms.Others.front());
    Copy->clearKillInfo();
    MBB.insert(MI, Copy);
  } else if (Saves) {
    BuildMI(MBB, MI, MI.getDebugLoc(), TII.get(Masks.MovOpc),
            MI.getOperand(0).getReg())
        .addReg(Masks.ExecReg);
  }
  unsigned First = Index;
  for (unsigned Compare : Terms.Compares)
    buildCmpx(*Block[Compare].MI, Block[Compare].MI->getOpcode(), MI);
  for (unsigned Old : concat<unsigned>(Terms.Compares, Terms.Ands)) {
    First = std::min(First, Old);
    Block.replace(Old, nullptr);
  }
  for (; First != Index; ++First)
    if (Block[First].MI)
      Block[First].MI->clearKillInfo();
  Block.replace(Index, nullptr);
  return true;
}

/// The end of a loop: EXEC &= ~compare.
bool ExecCleanup::chainInverse(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  if (MI.getOpcode() != Masks.AndN2Opc || !MI.getOperand(1).isReg() ||
      MI.getOperand(1).getReg() != Masks.ExecReg || !MI.getOperand(2).isReg() ||
      MI.getOperand(0).getReg() != Masks.ExecReg ||
      Block.isLiveAfter(Index, AMDGPU::SCC))
    return false;
  std::optional<unsigned> Def =
      findPrivateDef(MI.getOperand(2).getReg(), Index);
  if (!Def || !canBecomeCmpx(*Def, Index))
    return false;
  MachineInstr &Compare = *Block[*Def].MI;
  std::optional<unsigned> Inverse = getInverseCompare(Compare.getOpcode());
  if (!Inverse || !CmpxChain.shouldApply(MI, "compared straight into EXEC"))
    return false;
  buildCmpx(Compare, *Inverse, MI);
  for (unsigned Crossed : seq(*Def, Index))
    Block[Crossed].MI->clearKillInfo();
  Block.replace(*Def, nullptr);
  Block.replace(Index, nullptr);
  return true;
}

bool ExecCleanup::isDead(unsigned Index) {
  const MachineInstr &MI = *Block[Index].MI;
  if (!MI.isCopy() && MI.getOpcode() != Masks.MovOpc)
    return false;
  if (MI.getOperand(0).getReg() != Masks.ExecReg)
    return MI.getOperand(1).isReg() &&
           MI.getOperand(1).getReg() == Masks.ExecReg &&
           !overlap(Block[Index].Writes, Block[Index].LiveAfter);
  // Everything that depends on EXEC names it, apart from pseudo-instructions.
  while (++Index != Block.size()) {
    const BlockRegisters::Entry &E = Block[Index];
    if (!E.MI)
      continue;
    if (overlap(E.Reads, Exec) || !SIInstrInfo::isSALU(*E.MI) ||
        E.MI->hasUnmodeledSideEffects())
      return false;
    if (overlap(E.Writes, Exec))
      return E.MI->getOperand(0).getReg() == Masks.ExecReg;
  }
  return false;
}

bool ExecCleanup::run(MachineBasicBlock &MBB) {
  if (MBB.succ_size() != 2)
    return false;
  bool Changed = false;
  Block.analyze(MBB);
  for (unsigned Index = Block.size(); Index--;)
    if (overlap(Block[Index].Writes, Exec)) {
      Changed = chainCompares(Index) || chainInverse(Index);
      break;
    }
  if (Changed)
    Block.analyze(MBB);

  for (unsigned Index = 0; Index != Block.size(); ++Index)
    if (isDead(Index) &&
        DeadExec.shouldApply(*Block[Index].MI, "removed a move of EXEC")) {
      Block.replace(Index, nullptr);
      Changed = true;
    }
  return Changed;
}

static bool isTooShortToSkip(const MachineBasicBlock &MBB,
                             const SIInstrInfo &TII) {
  unsigned Cost = 0;
  for (const MachineInstr &MI : MBB) {
    if (MI.isMetaInstruction() || MI.isUnconditionalBranch())
      continue;
    // A scalar load runs whatever EXEC is, and its address may be bad.
    if (TII.hasUnwantedEffectsWhenEXECEmpty(MI) || SIInstrInfo::isSMRD(MI) ||
        MI.hasUnmodeledSideEffects() || SIInstrInfo::isMAI(MI) ||
        SIInstrInfo::isWMMA(MI))
      return false;
    Cost += SIInstrInfo::isTRANS(MI) ? 4 : MI.mayLoadOrStore() ? 2 : 1;
    if (Cost > MaxUnskippedCost)
      return false;
  }
  return true;
}

static bool preferEntering(MachineBasicBlock &MBB, const SIInstrInfo &TII) {
  auto Branch = MBB.getFirstTerminator();
  if (Branch == MBB.end() || Branch->getOpcode() != AMDGPU::S_CBRANCH_EXECZ ||
      MBB.succ_size() != 2 || !MBB.hasSuccessorProbabilities())
    return false;
  auto Then = MBB.succ_begin(), Join = std::next(Then);
  if (*Then == Branch->getOperand(0).getMBB())
    std::swap(Then, Join);
  if ((*Then)->getSingleSuccessor() != *Join ||
      MBB.getSuccProbability(Then) < BranchProbability(1, 4) ||
      !isTooShortToSkip(**Then, TII) ||
      !ShortSkip.shouldApply(*Branch, "the block is too short to skip"))
    return false;
  MBB.setSuccProbability(Then, BranchProbability::getOne());
  MBB.setSuccProbability(Join, BranchProbability::getZero());
  return true;
}

bool llvm::cleanUpExec(MachineFunction &MF) {
  if (MF.size() == 1 || !BlockRegisters::supports(MF))
    return false;
  ExecCleanup Cleanup(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    Changed |= Cleanup.run(MBB);
    Changed |=
        preferEntering(MBB, *MF.getSubtarget<GCNSubtarget>().getInstrInfo());
  }
  return Changed;
}
