//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads of kernel arguments sink to the blocks that use them, where each waits
/// for memory again and none can merge with another. The whole segment is
/// constant and readable, so they can all go in the entry block.
///
/// A constant is built in every block that needs it in SGPRs. Scalar
/// instructions ignore EXEC, so one copy in a common dominator serves them all.
///
//===----------------------------------------------------------------------===//

#include "SIScalarHoisting.h"
#include "GCNSubtarget.h"
#include "SIScalarLoadWidening.h"
#include "SISpareSGPRs.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/MachineDominators.h"
#include <map>

using namespace llvm;

static LanewiseOptimization
    ArgumentHoist("kernarg-hoist",
                  "AMDGPU: kernel arguments load at once, in the entry block");
static LanewiseOptimization
    SharedConstant("shared-constant",
                   "AMDGPU: blocks share a constant that is in SGPRs");

static unsigned countDwords(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  return MRI.getRegClass(MI.getOperand(0).getReg())->MC->getSizeInBits() / 32;
}

bool llvm::hoistKernelArguments(MachineFunction &MF) {
  KernelArguments Arguments(MF);
  if (!ArgumentHoist.isEnabled() || !Arguments.getBase())
    return false;
  SmallVector<MachineInstr *> Loads;
  for (MachineBasicBlock &MBB : drop_begin(MF))
    for (MachineInstr &MI : MBB)
      if (Arguments.isLoadedBy(MI))
        Loads.push_back(&MI);
  if (Loads.empty())
    return false;

  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineBasicBlock &Entry = MF.front();
  auto Place = std::next(MRI.getVRegDef(Arguments.getBase())->getIterator());
  // The other arguments must be copied out of their registers first.
  while (Place != Entry.end() && Place->isCopy())
    ++Place;
  unsigned Spare = countSpareSGPRs(MF);
  bool Changed = false;
  for (MachineInstr *Load : Loads) {
    if (countDwords(*Load) > Spare ||
        !ArgumentHoist.shouldApply(*Load, "moved to the entry block"))
      continue;
    Spare -= countDwords(*Load);
    Load->getOperand(1).setReg(Arguments.getBase());
    MRI.clearKillFlags(Load->getOperand(0).getReg());
    Load->setDebugLoc({});
    Entry.splice(Place, Load->getParent(), Load);
    Changed = true;
  }
  MRI.clearKillFlags(Arguments.getBase());
  return Changed;
}

/// Tells constants apart: the immediates and indices, then the register class.
using ConstantKey = SmallVector<int64_t, 9>;

static bool appendConstant(const MachineInstr &MI, ConstantKey &Key) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  if (MI.getOpcode() == AMDGPU::S_MOV_B32 ||
      MI.getOpcode() == AMDGPU::S_MOV_B64_IMM_PSEUDO) {
    if (!MI.getOperand(1).isImm() || MI.getNumOperands() != 2)
      return false;
    Key.push_back(MI.getOperand(1).getImm());
    return true;
  }
  return MI.isRegSequence() &&
         all_of(MI.explicit_uses(), [&](const MachineOperand &Op) {
           if (Op.isImm()) {
             Key.push_back(Op.getImm());
             return true;
           }
           const MachineInstr *Part = Op.getReg().isVirtual() && !Op.getSubReg()
                                          ? MRI.getVRegDef(Op.getReg())
                                          : nullptr;
           return Part && !Part->isRegSequence() && appendConstant(*Part, Key);
         });
}

/// A value that only feeds phis, tuples or copies is cheaper built in place.
static bool isReadInPlace(const MachineInstr &MI) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Reg = MI.getOperand(0).getReg();
  return Reg.isVirtual() && SIRegisterInfo::isSGPRClass(MRI.getRegClass(Reg)) &&
         !MRI.use_nodbg_empty(Reg) &&
         none_of(MRI.use_nodbg_instructions(Reg), [](const MachineInstr &User) {
           return User.isPHI() || User.isRegSequence() || User.isCopy();
         });
}

/// Build \p Model's value again at \p Place.
static Register rebuild(const MachineInstr &Model, MachineBasicBlock &MBB,
                        MachineBasicBlock::iterator Place) {
  MachineFunction &MF = *MBB.getParent();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  MachineInstr *Copy = MF.CloneMachineInstr(&Model);
  Copy->setDebugLoc({});
  for (MachineOperand &Part : Copy->all_uses())
    Part.setReg(rebuild(*MRI.getVRegDef(Part.getReg()), MBB, Place));
  Register Reg = MRI.cloneVirtualRegister(Model.getOperand(0).getReg());
  Copy->getOperand(0).setReg(Reg);
  MBB.insert(Place, Copy);
  return Reg;
}

static bool share(ArrayRef<MachineInstr *> Builds, MachineDominatorTree &DT) {
  MachineBasicBlock *Common = Builds.front()->getParent();
  for (MachineInstr *MI : Builds)
    Common = DT.findNearestCommonDominator(Common, MI->getParent());
  if (!SharedConstant.shouldApply(*Builds.front(), "built once, not " +
                                                       Twine(Builds.size()) +
                                                       " times"))
    return false;
  const auto *Own = find_if(
      Builds, [&](MachineInstr *MI) { return MI->getParent() == Common; });
  Register Shared =
      rebuild(*Builds.front(), *Common,
              Own != Builds.end() ? MachineBasicBlock::iterator(*Own)
                                  : Common->getFirstTerminator());
  MachineRegisterInfo &MRI = Common->getParent()->getRegInfo();
  for (MachineInstr *MI : Builds) {
    Register Old = MI->getOperand(0).getReg();
    MI->eraseFromParent();
    MRI.replaceRegWith(Old, Shared);
  }
  MRI.clearKillFlags(Shared);
  return true;
}

bool llvm::shareScalarConstants(MachineFunction &MF) {
  if (!SharedConstant.isEnabled() || MF.size() == 1)
    return false;
  MapVector<ConstantKey, SmallVector<MachineInstr *>,
            std::map<ConstantKey, unsigned>>
      Builds;
  MachineDominatorTree DT(MF);
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (ConstantKey Key; DT.isReachableFromEntry(&MBB) &&
                           appendConstant(MI, Key) && isReadInPlace(MI)) {
        Key.push_back(
            MF.getRegInfo().getRegClass(MI.getOperand(0).getReg())->getID());
        Builds[Key].push_back(&MI);
      }
  auto Repeated = to_vector(make_filter_range(
      make_second_range(Builds), [](auto &Same) { return Same.size() > 1; }));
  if (Repeated.empty())
    return false;

  stable_sort(Repeated,
              [](const auto &A, const auto &B) { return A.size() > B.size(); });
  unsigned Spare = countSpareSGPRs(MF);
  bool Changed = false;
  for (ArrayRef<MachineInstr *> Same : Repeated)
    if (unsigned Dwords = countDwords(*Same.front());
        Dwords <= Spare && share(Same, DT)) {
      Spare -= Dwords;
      Changed = true;
    }
  return Changed;
}
