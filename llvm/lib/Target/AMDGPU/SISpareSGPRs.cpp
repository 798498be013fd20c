//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Liveness is found by walking up from each use to the definition.
///
//===----------------------------------------------------------------------===//

#include "SISpareSGPRs.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

/// For temporaries of EXEC, the alignment of tuples, and scheduling.
static constexpr unsigned Margin = 20;
/// Past this many steps a register, on average, a function gets no spare ones.
static constexpr unsigned MaxStepsPerValue = 64;

namespace {

class ScalarLiveness {
public:
  explicit ScalarLiveness(const MachineFunction &MF)
      : MRI(MF.getRegInfo()), LiveOut(MF.getNumBlockIDs()),
        LastLiveIn(MF.getNumBlockIDs()) {}

  /// \returns false if it gave up.
  bool compute();
  unsigned getPeak(const MachineBasicBlock &MBB) const;

private:
  unsigned getWeight(Register Reg) const;
  void addLiveOut(const MachineBasicBlock &MBB, Register Reg);

  const MachineRegisterInfo &MRI;
  std::vector<SmallVector<Register, 0>> LiveOut;
  std::vector<Register> LastLiveIn;
  SmallVector<const MachineBasicBlock *> LiveInTo;
  size_t Steps = 0;
};

} // namespace

unsigned ScalarLiveness::getWeight(Register Reg) const {
  const TargetRegisterClass *RC =
      Reg.isVirtual() ? MRI.getRegClassOrNull(Reg) : nullptr;
  return RC && SIRegisterInfo::isSGPRClass(RC) ? RC->MC->getSizeInBits() / 32
                                               : 0;
}

void ScalarLiveness::addLiveOut(const MachineBasicBlock &MBB, Register Reg) {
  auto &Live = LiveOut[MBB.getNumber()];
  if (!Live.empty() && Live.back() == Reg)
    return;
  Live.push_back(Reg);
  LiveInTo.push_back(&MBB);
  ++Steps;
}

bool ScalarLiveness::compute() {
  for (unsigned Index = 0; Index != MRI.getNumVirtRegs(); ++Index) {
    Register Reg = Register::index2VirtReg(Index);
    const MachineInstr *Def =
        getWeight(Reg) ? MRI.getUniqueVRegDef(Reg) : nullptr;
    if (!Def)
      continue;
    for (const MachineOperand &Use : MRI.use_nodbg_operands(Reg)) {
      const MachineInstr &User = *Use.getParent();
      if (User.isPHI())
        addLiveOut(*User.getOperand(Use.getOperandNo() + 1).getMBB(), Reg);
      else
        LiveInTo.push_back(User.getParent());
    }
    while (!LiveInTo.empty()) {
      const MachineBasicBlock *MBB = LiveInTo.pop_back_val();
      if (MBB != Def->getParent() &&
          std::exchange(LastLiveIn[MBB->getNumber()], Reg) != Reg)
        for (const MachineBasicBlock *Predecessor : MBB->predecessors())
          addLiveOut(*Predecessor, Reg);
    }
    if (Steps > size_t(MaxStepsPerValue) * MRI.getNumVirtRegs())
      return false;
  }
  return true;
}

unsigned ScalarLiveness::getPeak(const MachineBasicBlock &MBB) const {
  SmallDenseSet<Register, 32> Live;
  unsigned Weight = 0;
  auto Add = [&](Register Reg) {
    if (unsigned Own = getWeight(Reg); Own && Live.insert(Reg).second)
      Weight += Own;
  };
  for_each(LiveOut[MBB.getNumber()], Add);
  unsigned Peak = Weight;
  for (const MachineInstr &MI : reverse(MBB)) {
    if (MI.isPHI() || MI.isDebugInstr())
      continue;
    for (const MachineOperand &Def : MI.all_defs())
      if (Live.erase(Def.getReg()))
        Weight -= getWeight(Def.getReg());
    for (const MachineOperand &Use : MI.all_uses())
      Add(Use.getReg());
    Peak = std::max(Peak, Weight);
  }
  return Peak;
}

unsigned llvm::countSpareSGPRs(const MachineFunction &MF) {
  const auto &Info = *MF.getInfo<SIMachineFunctionInfo>();
  // Few SGPRs survive a call, and a callee must save those.
  ScalarLiveness Liveness(MF);
  if (!Info.isEntryFunction() || MF.getFrameInfo().hasCalls() ||
      !Liveness.compute())
    return 0;
  unsigned Needed = 0;
  for (const MachineBasicBlock &MBB : MF)
    Needed = std::max(Needed, Liveness.getPeak(MBB) + Margin);
  const GCNSubtarget &ST = MF.getSubtarget<GCNSubtarget>();
  unsigned Limit =
      std::min(ST.getMaxNumSGPRs(MF),
               ST.getMaxNumSGPRs(Info.getOccupancy(), /*Addressable=*/true));
  return Limit - std::min(Limit, Needed);
}
