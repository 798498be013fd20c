//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The allocator gives consecutive loads and reloads the same register, so each
/// can start only when the last has been used, and a wave waits for them one by
/// one:
///
///   v1 = load; wait; use v1; v1 = load; wait; use v1
///
/// With a register each, the scheduler starts them together:
///
///   v1 = load; v2 = load; wait; use v1; wait; use v2
///
/// This is legal because it only changes the assignment, to a register of the
/// same class that nothing else holds during the range. It takes none that the
/// function does not use already, so no wave is lost.
///
//===----------------------------------------------------------------------===//

#include "LoadSpreading.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static LanewiseOptimization
    SpreadLoads("spread-loads",
                "AMDGPU: loads take different registers, and so overlap");

/// In instructions. A load that can start this early needs no better register.
static constexpr int LongEnough = 128;

namespace {

struct Spreader {
  VirtRegMap &VRM;
  LiveIntervals &LIS;
  LiveRegMatrix &Matrix;
  const RegisterClassInfo &Classes;
  const MachineRegisterInfo &MRI = VRM.getRegInfo();
  const TargetRegisterInfo &TRI = VRM.getTargetRegInfo();

  /// The register that \p MI loads, if any other would do.
  Register getLoaded(const MachineInstr &MI) const;
  /// The end of the last range in \p Reg before \p At, or \p Floor if that is
  /// later. It is \p At for a register that the function does not use.
  SlotIndex getIdleSince(MCRegister Reg, SlotIndex At, SlotIndex Floor) const;
  void reassign(MachineInstr &Load, const LiveInterval &Range);
};

} // namespace

Register Spreader::getLoaded(const MachineInstr &MI) const {
  if (!MI.mayLoad() || MI.mayStore() || MI.isBundled() ||
      MI.getNumExplicitDefs() != 1)
    return Register();
  // Loads from the stack wait longer than those from LDS, and need the few idle
  // registers more.
  if (MI.getMF()->getFrameInfo().hasStackObjects() &&
      any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
        return Access->getAddrSpace() == AMDGPUAS::LOCAL_ADDRESS;
      }))
    return Register();
  const Register Reg = MI.getOperand(0).getReg();
  // A wait for one scalar load is a wait for all.
  if (!Reg.isVirtual() || !VRM.hasPhys(Reg) ||
      !TRI.isDivergentRegClass(MRI.getRegClass(Reg)))
    return Register();
  // A copy costs nothing only while its two sides share a register.
  if (any_of(MRI.reg_nodbg_instructions(Reg),
             [](const MachineInstr &Other) { return Other.isCopyLike(); }))
    return Register();
  const LiveInterval &Range = LIS.getInterval(Reg);
  return MRI.hasOneDef(Reg) && LIS.intervalIsInOneMBB(Range) ? Reg : Register();
}

SlotIndex Spreader::getIdleSince(MCRegister Reg, SlotIndex At,
                                 SlotIndex Floor) const {
  for (MCRegUnit Unit : TRI.regunits(Reg)) {
    LiveIntervalUnion &Held = Matrix.getLiveUnions()[unsigned(Unit)];
    if (Held.empty())
      return At;
    auto Next = Held.find(At);
    if (Next.valid() && Next.start() < At)
      return At;
    if (Next != Held.begin())
      Floor = std::max(Floor, (--Next).stop());
  }
  return Floor;
}

void Spreader::reassign(MachineInstr &Load, const LiveInterval &Range) {
  const SlotIndex At = Range.beginIndex();
  const SlotIndex Floor = LIS.getMBBStartIdx(Load.getParent());
  const MCRegister Old = VRM.getPhys(Range.reg());
  MCRegister Best = Old;
  SlotIndex Earliest = getIdleSince(Old, At, Floor);
  for (MCRegister Reg : Classes.getOrder(MRI.getRegClass(Range.reg()))) {
    if (Earliest == Floor || Earliest.getApproxInstrDistance(At) >=
                                 LongEnough * SlotIndex::InstrDist / 4)
      break;
    // Between VGPRs and AGPRs, the cost of a load differs.
    if (TRI.getPhysRegBaseClass(Reg) != TRI.getPhysRegBaseClass(Old))
      continue;
    if (SlotIndex Since = getIdleSince(Reg, At, Floor);
        Since < Earliest &&
        Matrix.checkInterference(Range, Reg) == LiveRegMatrix::IK_Free)
      std::tie(Best, Earliest) = std::pair(Reg, Since);
  }
  if (Best == Old ||
      !SpreadLoads.shouldApply(Load, "gave a load an idle register"))
    return;
  Matrix.unassign(Range);
  Matrix.assign(Range, Best);
}

void llvm::spreadLoads(VirtRegMap &VRM, LiveIntervals &LIS,
                       LiveRegMatrix &Matrix,
                       const RegisterClassInfo &Classes) {
  MachineFunction &MF = VRM.getMachineFunction();
  if (!MF.getTarget().getTargetTriple().isAMDGCN() || !SpreadLoads.isEnabled())
    return;
  Spreader Loads{VRM, LIS, Matrix, Classes};
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (Register Reg = Loads.getLoaded(MI))
        Loads.reassign(MI, LIS.getInterval(Reg));
}
