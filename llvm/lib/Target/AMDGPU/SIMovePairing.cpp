//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///   v_mov_b32 v0, 0
///   v_mov_b32 v1, v0      =>     v_mov_b64 v[0:1], 0
///
/// A move from a register that this block has set to an inline constant, under
/// the same EXEC, moves that constant. Two moves join if their results are an
/// aligned pair, and their sources are one too or make a 64-bit inline
/// constant. The later one moves up, so nothing between them may write its
/// source or touch its result.
///
//===----------------------------------------------------------------------===//

#include "SIMovePairing.h"
#include "GCNSubtarget.h"
#include "SIBlockRegisters.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    Move64("mov64", "AMDGPU: two 32-bit moves are one 64-bit move");
static LanewiseOptimization
    MoveConstant("move-constant",
                 "AMDGPU: a copy of an inline constant takes it directly");

static constexpr unsigned MaxDistance = 16;

namespace {

class MovePairing {
public:
  explicit MovePairing(MachineFunction &MF)
      : ST(MF.getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
        TRI(*ST.getRegisterInfo()), Block(MF) {}

  bool run(MachineBasicBlock &MBB);

private:
  MCRegister getPair(const MachineOperand &Low,
                     const MachineOperand &High) const;
  bool propagateConstants();
  bool join(unsigned First, unsigned Second);

  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  BlockRegisters Block;
};

} // namespace

/// Whether \p MI is a plain move. A part of an expanded copy names the whole
/// tuple too, and M0 would make it an indexed move.
static bool isMove(const MachineInstr *MI) {
  return MI &&
         (MI->getOpcode() == AMDGPU::S_MOV_B32 ||
          MI->getOpcode() == AMDGPU::V_MOV_B32_e32) &&
         (MI->getOperand(1).isImm() ||
          (MI->getOperand(1).isReg() && !MI->getOperand(1).isUndef())) &&
         !MI->readsRegister(AMDGPU::M0, nullptr);
}

bool MovePairing::propagateConstants() {
  struct Known {
    Register Reg;
    RegisterSet DependsOn;
    int64_t Value;
  };
  SmallVector<Known> Constants;
  bool Changed = false;
  for (unsigned Index = 0; Index != Block.size(); ++Index) {
    MachineInstr *MI = Block[Index].MI;
    MachineOperand *Source = isMove(MI) ? &MI->getOperand(1) : nullptr;
    if (Source && Source->isReg()) {
      const Known *Found = find_if(
          Constants, [&](const Known &K) { return K.Reg == Source->getReg(); });
      if (Found != Constants.end() &&
          MoveConstant.shouldApply(*MI, "moved the constant itself")) {
        Source->ChangeToImmediate(Found->Value);
        Block.update(Index, Index);
        Changed = true;
      }
    }
    // An implicit definition of a tuple does not change its other parts.
    const RegisterSet Written =
        Source ? Block.getSet(MI->getOperand(0).getReg()) : Block[Index].Writes;
    erase_if(Constants,
             [&](const Known &K) { return overlap(K.DependsOn, Written); });
    if (!Source || !Source->isImm() || !TII.isInlineConstant(*MI, 1))
      continue;
    if (Constants.size() == MaxDistance)
      Constants.erase(Constants.begin());
    Constants.push_back({MI->getOperand(0).getReg(),
                         Written | Block.getSet(AMDGPU::EXEC),
                         Source->getImm()});
  }
  return Changed;
}

MCRegister MovePairing::getPair(const MachineOperand &Low,
                                const MachineOperand &High) const {
  if (!Low.isReg() || !High.isReg())
    return {};
  const TargetRegisterClass *Pairs =
      AMDGPU::VGPR_32RegClass.contains(Low.getReg())
          ? &AMDGPU::VReg_64_Align2RegClass
          : &AMDGPU::SGPR_64RegClass;
  MCRegister Pair = TRI.getMatchingSuperReg(Low.getReg(), AMDGPU::sub0, Pairs);
  return Pair && TRI.getSubReg(Pair, AMDGPU::sub1) == High.getReg().asMCReg()
             ? Pair
             : MCRegister();
}

bool MovePairing::join(unsigned First, unsigned Second) {
  MachineInstr &Early = *Block[First].MI, &Late = *Block[Second].MI;
  MachineInstr *Low = &Early, *High = &Late;
  if (TRI.getHWRegIndex(Low->getOperand(0).getReg()) % 2)
    std::swap(Low, High);
  MCRegister Result = getPair(Low->getOperand(0), High->getOperand(0));
  if (!Result)
    return false;

  const MachineOperand &LowSource = Low->getOperand(1);
  const MachineOperand &HighSource = High->getOperand(1);
  std::optional<MachineOperand> Source;
  if (MCRegister Pair = getPair(LowSource, HighSource))
    Source = MachineOperand::CreateReg(Pair, /*isDef=*/false);
  if (LowSource.isImm() && HighSource.isImm())
    if (APInt Value(64, Make_64(HighSource.getImm(), LowSource.getImm()));
        TII.isInlineConstant(Value))
      Source = MachineOperand::CreateImm(Value.getSExtValue());
  const BlockRegisters::Entry &Moved = Block[Second];
  const RegisterSet Writes = Block.getWrites(First + 1, Second);
  // Other operands only keep liveness right, and must stay where they are.
  bool HasExtras = Late.getNumImplicitOperands() > TII.isVALU(Late);
  if (!Source || overlap(Moved.Reads | Moved.Writes, Writes) ||
      overlap(Moved.Writes, Block.getReads(First + 1, Second)) ||
      (HasExtras && Second != First + 1) ||
      !Move64.shouldApply(Early, "joined two moves"))
    return false;

  MachineInstrBuilder New =
      BuildMI(*Early.getParent(), Early, Early.getDebugLoc(),
              TII.get(TII.isVALU(Early) ? AMDGPU::V_MOV_B64_e32
                                        : AMDGPU::S_MOV_B64),
              Result)
          .add(*Source);
  for (const MachineInstr *Old : {&Early, &Late})
    for (const MachineOperand &Extra :
         drop_begin(Old->implicit_operands(), TII.isVALU(*Old)))
      if (Extra.isDef() || Old == &Early ||
          !Early.modifiesRegister(Extra.getReg(), &TRI))
        New.add(Extra);
  New->clearKillInfo();
  Block.replace(First, New);
  Block.replace(Second, nullptr);
  return true;
}

bool MovePairing::run(MachineBasicBlock &MBB) {
  if (count_if(MBB, [](const MachineInstr &MI) { return isMove(&MI); }) < 2)
    return false;
  Block.analyze(MBB);
  bool Changed = MoveConstant.isEnabled() && propagateConstants();
  for (unsigned First = 0; First != Block.size(); ++First) {
    const MachineInstr *MI = Block[First].MI;
    if (!isMove(MI) || (TII.isVALU(*MI) && !ST.hasMovB64()))
      continue;
    for (unsigned Second :
         seq(First + 1, std::min(First + MaxDistance, Block.size()))) {
      const MachineInstr *Other = Block[Second].MI;
      if (isMove(Other) && Other->getOpcode() == MI->getOpcode() &&
          join(First, Second)) {
        Changed = true;
        break;
      }
    }
  }
  return Changed;
}

bool llvm::pairMoves(MachineFunction &MF) {
  if (!BlockRegisters::supports(MF))
    return false;
  MovePairing Pairing(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= Pairing.run(MBB);
  return Changed;
}
