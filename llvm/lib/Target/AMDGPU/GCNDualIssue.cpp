//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Two instructions issue together only if their results are in registers of
/// opposite parity, and each source slot reads two different banks. The
/// scheduler pairs those that happen to. For the rest, this looks a few
/// instructions ahead for a partner, and may commute either one and move a
/// result to a free register:
///
///   v_mul_f32 v0, v2, v5    =>   v_dual_mul_f32 v0, v2, v5 ::
///   v_mul_f32 v6, v4, v5           v_dual_mul_f32 v1, v5, v4
///
/// One of the two moves next to the other, past instructions with which it
/// shares no written register. Nothing moves ahead of the first use of a load's
/// result, which would wait for the load sooner. No register is used that was
/// not before.
///
//===----------------------------------------------------------------------===//

#include "GCNDualIssue.h"
#include "GCNSubtarget.h"
#include "GCNVOPDUtils.h"
#include "SIBlockRegisters.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    DualPairing("dual-issue",
                "AMDGPU: commutes, renames and moves instructions into VOPD");

static constexpr unsigned MaxDistance = 16;

namespace {

class DualIssue {
public:
  explicit DualIssue(MachineFunction &MF);

  bool run(MachineBasicBlock &MBB);

private:
  AMDGPU::CanBeVOPD getRoles(const MachineInstr *MI);
  bool haveRoles(unsigned First, unsigned Second);
  bool fit(unsigned First, unsigned Second);
  bool commute(unsigned Index);
  bool fitByCommuting(unsigned First, unsigned Second);
  bool fitByRenaming(unsigned Index, unsigned First, unsigned Second);
  bool canCross(unsigned Moved, unsigned First, unsigned End);
  void bringTogether(unsigned First, unsigned Second, bool MoveFirst);
  bool findPartner(unsigned First);

  const SIInstrInfo &TII;
  BlockRegisters Block;
  /// The VGPRs that the function's count already covers.
  unsigned NumVGPRs = 0;
  /// Loaded registers that have not been read yet.
  RegisterSet Loading;
  DenseMap<unsigned, AMDGPU::CanBeVOPD> RolesByOpcode;
  SmallPtrSet<const MachineInstr *, 32> Paired;
};

} // namespace

DualIssue::DualIssue(MachineFunction &MF)
    : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()), Block(MF) {
  NumVGPRs = TII.getRegisterInfo().getNumUsedPhysRegs(
      MF.getRegInfo(), AMDGPU::VGPR_32_Lo256RegClass, /*IncludeCalls=*/false);
}

AMDGPU::CanBeVOPD DualIssue::getRoles(const MachineInstr *MI) {
  if (!(TII.isVOP1(*MI) || TII.isVOP2(*MI)) || Paired.contains(MI))
    return {false, false};
  auto [Entry, IsNew] = RolesByOpcode.try_emplace(MI->getOpcode());
  if (IsNew)
    Entry->second = AMDGPU::getCanBeVOPD(
        MI->getOpcode(), AMDGPU::getVOPDEncodingFamily(TII.getSubtarget()),
        /*VOPD3=*/false);
  return Entry->second;
}

bool DualIssue::haveRoles(unsigned First, unsigned Second) {
  AMDGPU::CanBeVOPD A = getRoles(Block[First].MI),
                    B = getRoles(Block[Second].MI);
  return (A.X && B.Y) || (A.Y && B.X);
}

bool DualIssue::fit(unsigned First, unsigned Second) {
  return haveRoles(First, Second) &&
         checkVOPDRegConstraints(TII, *Block[First].MI, *Block[Second].MI,
                                 /*IsVOPD3=*/false);
}

bool DualIssue::commute(unsigned Index) {
  MachineInstr &MI = *Block[Index].MI;
  const MachineOperand &Source = *TII.getNamedOperand(MI, AMDGPU::OpName::src0);
  return Source.isReg() && AMDGPU::VGPR_32RegClass.contains(Source.getReg()) &&
         MI.isCommutable() && TII.commuteInstruction(MI);
}

/// Leaves both as they were on failure.
bool DualIssue::fitByCommuting(unsigned First, unsigned Second) {
  if (fit(First, Second))
    return true;
  // Commuting both would only swap the slots' banks.
  for (unsigned Index : {Second, First})
    if (commute(Index)) {
      if (fit(First, Second))
        return true;
      commute(Index);
    }
  return false;
}

/// Try a register of the other parity for the result of \p Index.
bool DualIssue::fitByRenaming(unsigned Index, unsigned First, unsigned Second) {
  MachineOperand &Result = Block[Index].MI->getOperand(0);
  std::optional<BlockRegisters::Web> W = Block.getWeb(Index, Result);
  // Short true16 encodings reach only the lower registers, and so on.
  if (!W || any_of(W->Operands, [&](const MachineOperand *Op) {
        const MachineInstr &User = *Op->getParent();
        return Paired.contains(&User) || SIInstrInfo::isImage(User) ||
               TII.getRegClass(User.getDesc(), Op->getOperandNo()) == nullptr;
      }))
    return false;
  // The register must also be free wherever the two end up.
  RegisterSet Taken =
      Block.getOccupied(*W) | Loading | Block.getReads(First + 1, Second + 1) |
      Block.getWrites(First, Second + 1) | Block[First].LiveAfter;
  const MCRegister Old = Result.getReg();
  for (unsigned N = ~TII.getRegisterInfo().getHWRegIndex(Old) & 1; N < NumVGPRs;
       N += 2) {
    if (Taken[N])
      continue;
    MCRegister New = AMDGPU::VGPR_32RegClass.getRegister(N);
    if (any_of(W->Operands, [&](const MachineOperand *Op) {
          return !TII.getRegClass(Op->getParent()->getDesc(),
                                  Op->getOperandNo())
                      ->contains(New);
        }))
      return false;
    Result.setReg(New);
    bool Fits = fitByCommuting(First, Second);
    Result.setReg(Old);
    Result.setIsRenamable();
    if (Fits)
      Block.rename(*W, New);
    return Fits;
  }
  return false;
}

bool DualIssue::canCross(unsigned Moved, unsigned First, unsigned End) {
  const BlockRegisters::Entry &E = Block[Moved];
  return !overlap(E.Reads | E.Writes, Block.getWrites(First, End)) &&
         !overlap(E.Writes, Block.getReads(First, End));
}

void DualIssue::bringTogether(unsigned First, unsigned Second, bool MoveFirst) {
  MachineInstr *Early = Block[First].MI, *Late = Block[Second].MI;
  Paired.insert_range(std::array{Early, Late});
  MachineBasicBlock &MBB = *Early->getParent();
  if (MoveFirst)
    MBB.splice(Late, &MBB, Early);
  else
    MBB.splice(std::next(MachineBasicBlock::iterator(Early)), &MBB, Late);
  if (MoveFirst)
    for (unsigned Index = First; Index + 1 != Second; ++Index)
      std::swap(Block[Index].MI, Block[Index + 1].MI);
  else
    for (unsigned Index = Second; Index != First + 1; --Index)
      std::swap(Block[Index].MI, Block[Index - 1].MI);
  Block.update(First, Second);
}

bool DualIssue::findPartner(unsigned First) {
  RegisterSet Pending = Loading;
  for (unsigned Second :
       seq(First + 1, std::min(First + MaxDistance, Block.size()))) {
    const BlockRegisters::Entry &E = Block[Second];
    if (E.MI->hasUnmodeledSideEffects() || E.MI->isTerminator())
      break;
    if (E.MI->mayLoad())
      Pending |= E.Writes;
    if (!haveRoles(First, Second) ||
        overlap(E.Reads | E.Writes, Block[First].Writes))
      continue;
    bool MoveFirst =
        overlap(E.Reads | E.Writes, Pending & ~Block[First].Reads) ||
        !canCross(Second, First + 1, Second);
    if (MoveFirst && !canCross(First, First + 1, Second))
      continue;
    if (fitByCommuting(First, Second) || fitByRenaming(Second, First, Second) ||
        fitByRenaming(First, First, Second)) {
      // The commuting and renaming above change no result.
      if (!DualPairing.shouldApply(*E.MI, "paired for dual issue"))
        return false;
      bringTogether(First, Second, MoveFirst);
      return true;
    }
  }
  return false;
}

bool DualIssue::run(MachineBasicBlock &MBB) {
  Block.analyze(MBB);
  Paired.clear();
  for (unsigned Index = 1; Index < Block.size(); ++Index)
    if (fit(Index - 1, Index))
      Paired.insert_range(std::array{Block[Index - 1].MI, Block[Index].MI});

  bool Changed = false;
  for (unsigned Index = 0; Index != Block.size(); ++Index) {
    // After a success another instruction may be in this place.
    while (getRoles(Block[Index].MI).Y && findPartner(Index))
      Changed = true;
    Loading &= ~Block[Index].Reads;
    if (Block[Index].MI->mayLoad())
      Loading |= Block[Index].Writes;
  }
  return Changed;
}

bool llvm::replacesVOPDMutation(const MachineFunction &MF) {
  return DualPairing.isEnabled() && BlockRegisters::supports(MF);
}

bool llvm::arrangeDualIssue(MachineFunction &MF) {
  if (!replacesVOPDMutation(MF))
    return false;
  DualIssue Pairing(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= Pairing.run(MBB);
  return Changed;
}
