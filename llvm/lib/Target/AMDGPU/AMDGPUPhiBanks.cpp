//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// RegBankSelect visits each instruction once, so it puts every phi of a loop
/// in a VGPR, and it cannot select a uniform boolean phi at all. Here, a
/// uniform phi is taken to be scalar until one of its operands turns out not to
/// be.
///
/// Either bank holds a uniform value correctly. A divergent phi must be a
/// vector, even if each of its operands is uniform.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUPhiBanks.h"
#include "AMDGPURegisterBankInfo.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

static LanewiseOptimization
    Banks("gisel-banks", "AMDGPU: GlobalISel keeps uniform phis in SGPRs");

static constexpr LLT S1 = LLT::scalar(1), S32 = LLT::scalar(32);

namespace {

class BankAssigner {
public:
  explicit BankAssigner(MachineFunction &MF)
      : MF(MF), MRI(MF.getRegInfo()), B(MF),
        TRI(*MF.getSubtarget<GCNSubtarget>().getRegisterInfo()),
        RBI(*MF.getSubtarget().getRegBankInfo()),
        Scalar(RBI.getRegBank(AMDGPU::SGPRRegBankID)),
        Vector(RBI.getRegBank(AMDGPU::VGPRRegBankID)) {}

  void run(const MachineUniformityInfo &MUI);

private:
  SetVector<Register> findControlMasks() const;
  bool predict(MachineInstr &MI);
  void predictAll();
  void rewriteBooleanPhi(GPhi &Phi, bool IsScalar);

  MachineFunction &MF;
  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
  const SIRegisterInfo &TRI;
  const RegisterBankInfo &RBI;
  const RegisterBank &Scalar, &Vector;
  /// The registers whose banks are only a prediction.
  DenseSet<Register> Predicted;
};

} // namespace

/// The masks of structured control flow belong to the wave, whatever the edge.
SetVector<Register> BankAssigner::findControlMasks() const {
  SetVector<Register> Masks;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB)
      if (auto *Call = dyn_cast<GIntrinsic>(&MI);
          Call && (Call->is(Intrinsic::amdgcn_if_break) ||
                   Call->is(Intrinsic::amdgcn_end_cf)))
        Masks.insert(MI.getOperand(MI.getNumExplicitOperands() - 1).getReg());
  for (size_t I = 0; I != Masks.size(); ++I)
    if (MachineInstr *Def = MRI.getVRegDef(Masks[I]);
        Def->isPHI() || Def->isCopy())
      for (const MachineOperand &Use : Def->all_uses())
        if (Use.getReg().isVirtual())
          Masks.insert(Use.getReg());
  return Masks;
}

/// Gives the results of \p MI the banks that RegBankSelect would.
/// \returns true if one of them is no longer what it was.
bool BankAssigner::predict(MachineInstr &MI) {
  if (!MI.getNumExplicitDefs() || MI.isInlineAsm() ||
      !(MI.isPreISelOpcode() || MI.isCopy()))
    return false;
  SmallVector<const RegisterBank *, 2> Old;
  for (const MachineOperand &Def : MI.defs()) {
    if (!Predicted.contains(Def.getReg()))
      return false;
    Old.push_back(MRI.getRegBankOrNull(Def.getReg()));
  }
  if (auto *Phi = dyn_cast<GPhi>(&MI)) {
    bool IsScalar = all_of(Phi->all_uses(), [&](const MachineOperand &Use) {
      const RegisterBank *Bank = RBI.getRegBank(Use.getReg(), MRI, TRI);
      return !Bank || Bank == &Scalar;
    });
    bool IsMask = MRI.getType(Phi->getReg(0)) == S1;
    if (!IsScalar || !Old[0])
      MRI.setRegBank(Phi->getReg(0), IsScalar ? Scalar
                                     : IsMask
                                         ? RBI.getRegBank(AMDGPU::VCCRegBankID)
                                         : Vector);
    return MRI.getRegBankOrNull(Phi->getReg(0)) != Old[0];
  }
  for (const MachineOperand &Def : MI.defs())
    MRI.setRegClassOrRegBank(Def.getReg(), {});
  const auto &Mapping = RBI.getInstrMapping(MI);
  bool Changed = false;
  for (auto [Index, Def] : enumerate(MI.defs())) {
    const RegisterBank *Bank = &Vector;
    if (Mapping.isValid() && Mapping.getOperandMapping(Index).isValid())
      Bank = Mapping.getOperandMapping(Index).BreakDown[0].RegBank;
    MRI.setRegBank(Def.getReg(), *Bank);
    Changed |= Bank != Old[Index];
  }
  return Changed;
}

/// A phi changes at most once, from scalar, so this ends.
void BankAssigner::predictAll() {
  SetVector<MachineInstr *> Work;
  for (MachineBasicBlock *MBB :
       ReversePostOrderTraversal<MachineFunction *>(&MF))
    for (MachineInstr &MI : *MBB) {
      for (const MachineOperand &Def : MI.all_defs())
        if (Def.getReg().isVirtual() && !MRI.getRegClassOrRegBank(Def.getReg()))
          Predicted.insert(Def.getReg());
      predict(MI);
      if (MI.isPHI())
        Work.insert(&MI);
    }
  while (!Work.empty())
    if (MachineInstr *MI = Work.pop_back_val(); predict(*MI))
      for (const MachineOperand &Def : MI->defs())
        Work.insert_range(
            make_pointer_range(MRI.use_nodbg_instructions(Def.getReg())));
}

/// A scalar boolean is the low bit of a word. Any other is a lane mask, which
/// needs no merging, since all lanes arrive by the same edge.
void BankAssigner::rewriteBooleanPhi(GPhi &Phi, bool IsScalar) {
  auto CreateRegister = [&] {
    return IsScalar ? MRI.createVirtualRegister({&Scalar, S32})
                    : MRI.createVirtualRegister({TRI.getBoolRC(), S1});
  };
  for (unsigned Index : seq(Phi.getNumIncomingValues())) {
    MachineBasicBlock &From = *Phi.getIncomingBlock(Index);
    B.setInsertPt(From, From.getFirstTerminator());
    Register Old = Phi.getIncomingValue(Index);
    auto New =
        IsScalar ? B.buildAnyExt(S32, Old) : B.buildCopy(CreateRegister(), Old);
    Phi.getOperand(1 + 2 * Index).setReg(New.getReg(0));
  }
  Register Result = Phi.getReg(0), Wide = CreateRegister();
  Phi.getOperand(0).setReg(Wide);
  B.setInsertPt(*Phi.getParent(), Phi.getParent()->getFirstNonPHI());
  if (IsScalar) {
    B.buildTrunc(Result, Wide);
    return;
  }
  B.buildCopy(Result, Wide);
  Phi.setDesc(B.getTII().get(AMDGPU::PHI));
}

void BankAssigner::run(const MachineUniformityInfo &MUI) {
  const SetVector<Register> Masks = findControlMasks();
  SmallVector<GPhi *> Uniform;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB) {
      // Such a copy keeps a value for the lanes that leave a loop early.
      if (MI.isCopy() && MI.getNumImplicitOperands() && Banks.isEnabled() &&
          !MRI.getRegClassOrRegBank(MI.getOperand(0).getReg()))
        MRI.setRegBank(MI.getOperand(0).getReg(), Vector);
      auto *Phi = dyn_cast<GPhi>(&MI);
      if (!Phi)
        continue;
      Register Result = Phi->getReg(0);
      if (MRI.getRegClassOrRegBank(Result) && MRI.getType(Result) != S1)
        continue;
      if (Masks.contains(Result)) {
        if (Banks.isEnabled())
          MRI.setRegBank(Result, Scalar);
      } else if (MRI.getType(Result) != S1 && MUI.isDivergent(Result)) {
        MRI.setRegBank(Result, Vector);
      } else if (Banks.isEnabled()) {
        Uniform.push_back(Phi);
      }
    }
  if (Uniform.empty())
    return;

  predictAll();
  auto IsScalar = map_to_vector(Uniform, [&](GPhi *Phi) {
    return MRI.getRegBankOrNull(Phi->getReg(0)) == &Scalar;
  });
  for (Register Reg : Predicted)
    MRI.setRegClassOrRegBank(Reg, {});
  for (auto [Phi, InSGPR] : zip(Uniform, IsScalar)) {
    if (MRI.getType(Phi->getReg(0)) == S1)
      rewriteBooleanPhi(*Phi, InSGPR);
    else
      MRI.setRegBank(Phi->getReg(0), InSGPR ? Scalar : Vector);
  }
}

bool llvm::assignPhiBanks(MachineFunction &MF,
                          const MachineUniformityInfo &MUI) {
  BankAssigner(MF).run(MUI);
  return true;
}
