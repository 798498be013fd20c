//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Registers without a bit of their own share one, which is always live. A call
/// reads and writes everything.
///
//===----------------------------------------------------------------------===//

#include "SIBlockRegisters.h"
#include "GCNSubtarget.h"

using namespace llvm;

static constexpr unsigned NumVGPRs = 256;
static constexpr unsigned SharedBit = RegisterSet().size() - 1;
static constexpr unsigned MaxWebLength = 128;

static SmallVector<MCRegister, 0> getRegistersByBit() {
  SmallVector<MCRegister, 0> Registers(
      AMDGPU::VGPR_32RegClass.getRegisters().take_front(NumVGPRs));
  append_range(Registers, AMDGPU::SGPR_32RegClass);
  Registers.append({AMDGPU::VCC_LO, AMDGPU::VCC_HI, AMDGPU::EXEC_LO,
                    AMDGPU::EXEC_HI, AMDGPU::M0, AMDGPU::SCC, AMDGPU::MODE,
                    AMDGPU::SGPR_NULL, AMDGPU::SGPR_NULL_HI});
  return Registers;
}

RegisterSet BlockRegisters::getSet(MCRegister Reg) const {
  // Register units are the same for every subtarget.
  static const std::vector<uint16_t> BitOfUnit = [&] {
    std::vector<uint16_t> Bits(TRI.getNumRegUnits(), SharedBit);
    for (auto [Bit, Whole] : enumerate(getRegistersByBit()))
      for (MCRegUnit Unit : TRI.regunits(Whole))
        Bits[static_cast<unsigned>(Unit)] = Bit;
    return Bits;
  }();
  // The empty entry is right for no register.
  static thread_local std::pair<MCRegister, RegisterSet> Recent[512];
  auto &[Cached, Set] = Recent[Reg.id() % std::size(Recent)];
  if (std::exchange(Cached, Reg) != Reg) {
    Set.reset();
    for (MCRegUnit Unit : TRI.regunits(Reg))
      Set[BitOfUnit[static_cast<unsigned>(Unit)]] = true;
  }
  return Set;
}

bool BlockRegisters::supports(const MachineFunction &MF) {
  return MF.getProperties().hasNoVRegs() && MF.getRegInfo().tracksLiveness() &&
         !MF.getSubtarget<GCNSubtarget>().has1024AddressableVGPRs();
}

BlockRegisters::BlockRegisters(const MachineFunction &MF)
    : TRI(*MF.getSubtarget<GCNSubtarget>().getRegisterInfo()) {
  static const SmallVector<MCRegister, 0> Registers = getRegistersByBit();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (auto [Bit, Reg] : enumerate(Registers))
    AlwaysLive[Bit] = MRI.isReserved(Reg);
  for (const MCPhysReg *Saved = MRI.getCalleeSavedRegs(); *Saved; ++Saved)
    AlwaysLive |= getSet(*Saved);
  AlwaysLive[SharedBit] = true;
}

void BlockRegisters::describe(Entry &E) const {
  E.Reads = E.Writes = E.Overwrites = {};
  if (!E.MI)
    return;
  if (E.MI->isCall()) {
    E.Writes = E.Reads.set();
    return;
  }
  for (const MachineOperand &Op : E.MI->operands()) {
    if (!Op.isReg() || !Op.getReg())
      continue;
    RegisterSet Set = getSet(Op.getReg());
    if (Op.isUse()) {
      if (!Op.isUndef())
        E.Reads |= Set;
      continue;
    }
    E.Writes |= Set;
    // An implicit definition can stand for a tuple that is written in parts.
    if (Op.isImplicit()
            ? Op.getOperandNo() < E.MI->getNumExplicitOperands() +
                                      E.MI->getDesc().implicit_defs().size()
            : !AMDGPU::VGPR_16RegClass.contains(Op.getReg()))
      E.Overwrites |= Set;
  }
}

void BlockRegisters::analyze(MachineBasicBlock &MBB) {
  Entries.clear();
  for (MachineInstr &MI : MBB)
    if (!MI.isDebugInstr())
      describe(Entries.emplace_back(Entry{&MI, {}, {}, {}, {}}));

  RegisterSet Live = AlwaysLive;
  for (const MachineBasicBlock *Successor : MBB.successors())
    for (const auto &LiveIn : Successor->liveins())
      Live |= getSet(LiveIn.PhysReg);
  for (Entry &E : reverse(Entries)) {
    E.LiveAfter = Live;
    Live = (Live & ~E.Overwrites) | E.Reads | AlwaysLive;
  }
}

void BlockRegisters::update(unsigned First, unsigned Last) {
  RegisterSet Live = Entries[Last].LiveAfter;
  for (Entry &E :
       reverse(MutableArrayRef(Entries).slice(First, Last - First + 1))) {
    describe(E);
    E.LiveAfter = Live;
    if (E.MI)
      for (MachineOperand &Op : mi_bundle_ops(*E.MI))
        if (Op.isReg() && Op.isUse() && Op.isKill() &&
            overlap(getSet(Op.getReg()), Live & ~E.Overwrites))
          Op.setIsKill(false);
    Live = (Live & ~E.Overwrites) | E.Reads | AlwaysLive;
  }
}

void BlockRegisters::replace(unsigned Index, MachineInstr *New) {
  std::exchange(Entries[Index].MI, New)->eraseFromParent();
  describe(Entries[Index]);
}

bool BlockRegisters::isLiveAfter(unsigned Index, MCRegister Reg) const {
  return overlap(Entries[Index].LiveAfter, getSet(Reg));
}

RegisterSet BlockRegisters::getReads(unsigned First, unsigned End) const {
  RegisterSet Set;
  for (unsigned Index = First; Index < End; ++Index)
    Set |= Entries[Index].Reads;
  return Set;
}

RegisterSet BlockRegisters::getWrites(unsigned First, unsigned End) const {
  RegisterSet Set;
  for (unsigned Index = First; Index < End; ++Index)
    Set |= Entries[Index].Writes;
  return Set;
}

/// Vector sources are never marked as renamable, lest copy propagation overload
/// the constant bus. Renaming all of a value's uses cannot.
static bool canRename(const MachineOperand &Op) {
  return (Op.isUse() || Op.isRenamable()) && !Op.isImplicit() && !Op.isTied() &&
         !Op.isEarlyClobber() && !Op.getParent()->isInlineAsm();
}

std::optional<BlockRegisters::Web>
BlockRegisters::getWeb(unsigned Index, MachineOperand &Def) const {
  if (!canRename(Def))
    return std::nullopt;
  const RegisterSet Own = getSet(Def.getReg()), Exec = getSet(AMDGPU::EXEC);
  Web W{Index, Index, {&Def}};
  while (overlap(Entries[W.Last].LiveAfter, Own)) {
    if (overlap(Entries[W.Last].Writes, Exec) || ++W.Last == size() ||
        W.Last - W.First > MaxWebLength)
      return std::nullopt;
    const Entry &E = Entries[W.Last];
    if (!overlap(E.Reads | E.Writes, Own))
      continue;
    if (E.MI->isCall())
      return std::nullopt;
    for (MachineOperand &Op : E.MI->all_uses()) {
      if (!Op.getReg() || Op.isUndef() ||
          !TRI.regsOverlap(Op.getReg(), Def.getReg()))
        continue;
      if (Op.getReg() != Def.getReg() || !canRename(Op))
        return std::nullopt;
      W.Operands.push_back(&Op);
    }
    if (overlap(E.Writes, Own))
      return (E.Overwrites & Own) == Own ? std::optional(W) : std::nullopt;
  }
  return W;
}

RegisterSet BlockRegisters::getOccupied(const Web &W) const {
  RegisterSet Set = Entries[W.First].Writes | Entries[W.First].LiveAfter;
  for (unsigned Index = W.First + 1; Index < W.Last; ++Index)
    Set |= Entries[Index].Writes;
  // The last use may write the register, unless it does so before it reads.
  const Entry &Last = Entries[W.Last];
  if (!SIInstrInfo::isVALU(*Last.MI) ||
      any_of(Last.MI->all_defs(),
             [](const MachineOperand &Op) { return Op.isEarlyClobber(); }))
    Set |= Last.Writes;
  return Set;
}

void BlockRegisters::rename(const Web &W, MCRegister To) {
  MCRegister From = W.Operands.front()->getReg();
  for (MachineOperand *Op : W.Operands)
    Op->setReg(To);
  for (MachineInstr &MI : make_range(Entries[W.First].MI->getIterator(),
                                     Entries[W.Last].MI->getIterator()))
    if (MI.isDebugValue())
      for (MachineOperand &Op : MI.getDebugOperandsForReg(From))
        Op.setReg(To);
  W.Operands.front()->setIsRenamable();
  update(W.First, W.Last);
}
