//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The mask that a divergent `if` saves is alive in every block inside it, so
/// walking back from each use takes quadratic time when they nest.
///
/// A register with one use is alive in exactly the blocks that reach the use
/// without passing the definition. A later walk that comes to that use would
/// visit them all, unless its own definition is among them. So it takes the set
/// whole, and goes on from the other definition. LiveVariables then finds those
/// blocks marked, and its result is the same.
///
//===----------------------------------------------------------------------===//

#include "NestedLiveness.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/LiveVariables.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

/// A register of another block, whose only use starts \p MBB.
static Register getClosingRegister(MachineBasicBlock &MBB,
                                   const MachineRegisterInfo &MRI) {
  auto First = skipDebugInstructionsForward(MBB.getFirstNonPHI(), MBB.end());
  if (MBB.pred_size() < 2 || First == MBB.end())
    return Register();
  for (const MachineOperand &MO : First->all_uses())
    if (Register Reg = MO.getReg(); Reg.isVirtual() && MO.readsReg() &&
                                    MRI.hasOneNonDBGUse(Reg) &&
                                    MRI.getVRegDef(Reg)->getParent() != &MBB)
      return Reg;
  return Register();
}

void llvm::markNestedRegisters(LiveVariables &LV, MachineFunction &MF) {
  constexpr unsigned FewBlocks = 64;
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  if (MF.getNumBlockIDs() <= FewBlocks || !MRI.getNumVirtRegs())
    return;
  // After this, no lookup moves the entries.
  LV.getVarInfo(Register::index2VirtReg(MRI.getNumVirtRegs() - 1));

  // By block: the register that it closes, once that is marked.
  SmallVector<Register> Marked(MF.getNumBlockIDs());
  for (MachineBasicBlock *End :
       ReversePostOrderTraversal<MachineFunction *>(&MF)) {
    Register Reg = getClosingRegister(*End, MRI);
    if (!Reg)
      continue;
    LiveVariables::VarInfo &Info = LV.getVarInfo(Reg);
    MachineBasicBlock *Start = MRI.getVRegDef(Reg)->getParent();
    SmallVector<MachineBasicBlock *, 16> Work(End->predecessors());
    while (!Work.empty()) {
      MachineBasicBlock *MBB = Work.pop_back_val();
      size_t Before = Work.size();
      LV.MarkVirtRegAliveInBlock(Info, Start, MBB, Work);
      Register Inner = Marked[MBB->getNumber()];
      if (!Inner || Work.size() == Before)
        continue;
      const SparseBitVector<> &Blocks = LV.getVarInfo(Inner).AliveBlocks;
      if (Blocks.test(Start->getNumber()))
        continue;
      Info.AliveBlocks |= Blocks;
      Work.resize(Before);
      Work.push_back(MRI.getVRegDef(Inner)->getParent());
    }
    Marked[End->getNumber()] = Reg;
  }
}
