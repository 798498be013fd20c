//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The 4-byte v_cndmask_b32, which is also the only one that can dual-issue,
/// needs a VGPR as its true arm. Where the constant is on the wrong side,
/// invert the compare and swap the arms:
///
///   %c = v_cmp_lt %a, %b                %c = v_cmp_ge %a, %b
///   %r = v_cndmask %x, 0, %c      =>    %r = v_cndmask 0, %x, %c
///
/// c ? t : f equals !c ? f : t. The inverse of a floating-point compare is the
/// unordered opposite, so NaN selects the same arm. Both compares write 0 for
/// inactive lanes, so every use must be the mask of a select that runs under
/// the compare's EXEC.
///
//===----------------------------------------------------------------------===//

#include "SISelectInversion.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    Inversion("cndmask-invert",
              "AMDGPU: invert a compare so that its selects fit in 4 bytes");

std::optional<unsigned> llvm::getInverseCompare(unsigned Opcode) {
#define INVERSES(A, B, Type)                                                   \
  case AMDGPU::V_CMP_##A##_##Type##_e64:                                       \
    return AMDGPU::V_CMP_##B##_##Type##_e64;                                   \
  case AMDGPU::V_CMP_##B##_##Type##_e64:                                       \
    return AMDGPU::V_CMP_##A##_##Type##_e64;
#define ALL_WIDTHS(A, B, Kind)                                                 \
  INVERSES(A, B, Kind##16)                                                     \
  INVERSES(A, B, Kind##16_t16)                                                 \
  INVERSES(A, B, Kind##16_fake16)                                              \
  INVERSES(A, B, Kind##32)                                                     \
  INVERSES(A, B, Kind##64)
  switch (Opcode) {
    ALL_WIDTHS(EQ, NE, I)
    ALL_WIDTHS(LT, GE, I)
    ALL_WIDTHS(GT, LE, I)
    ALL_WIDTHS(EQ, NE, U)
    ALL_WIDTHS(LT, GE, U)
    ALL_WIDTHS(GT, LE, U)
    ALL_WIDTHS(EQ, NEQ, F)
    ALL_WIDTHS(LG, NLG, F)
    ALL_WIDTHS(LT, NLT, F)
    ALL_WIDTHS(LE, NLE, F)
    ALL_WIDTHS(GT, NGT, F)
    ALL_WIDTHS(GE, NGE, F)
    ALL_WIDTHS(O, U, F)
  default:
    return std::nullopt;
  }
#undef ALL_WIDTHS
#undef INVERSES
}

namespace {

class SelectInversion {
public:
  explicit SelectInversion(MachineFunction &MF)
      : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), MRI(MF.getRegInfo()) {}

  bool run(MachineBasicBlock &MBB);

private:
  int countShortFormsGained(const MachineInstr &Select) const;
  void swapArms(MachineInstr &Select) const;
  bool tryInvert(Register Mask, ArrayRef<MachineInstr *> Selects);

  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
};

} // namespace

/// 1 if swapping the arms allows the short form, and -1 if it prevents it.
int SelectInversion::countShortFormsGained(const MachineInstr &Select) const {
  if (TII.hasAnyModifiersSet(Select))
    return 0;
  auto IsVGPR = [&](AMDGPU::OpName Name) {
    const MachineOperand &Arm = *TII.getNamedOperand(Select, Name);
    return Arm.isReg() && TRI.isVGPR(MRI, Arm.getReg());
  };
  return IsVGPR(AMDGPU::OpName::src0) - IsVGPR(AMDGPU::OpName::src1);
}

void SelectInversion::swapArms(MachineInstr &Select) const {
  using AMDGPU::OpName;
  auto Get = [&](OpName Name) { return *TII.getNamedOperand(Select, Name); };
  BuildMI(*Select.getParent(), Select, Select.getDebugLoc(), Select.getDesc())
      .add(Get(OpName::vdst))
      .add(Get(OpName::src1_modifiers))
      .add(Get(OpName::src1))
      .add(Get(OpName::src0_modifiers))
      .add(Get(OpName::src0))
      .add(Get(OpName::src2))
      .setMIFlags(Select.getFlags());
  Select.eraseFromParent();
}

bool SelectInversion::tryInvert(Register Mask,
                                ArrayRef<MachineInstr *> Selects) {
  int Gain = 0;
  for (const MachineInstr *Select : Selects)
    Gain += countShortFormsGained(*Select);
  if (Gain <= 0 || !hasNItems(MRI.use_nodbg_operands(Mask), Selects.size()))
    return false;

  MachineInstr &Compare = *MRI.getVRegDef(Mask);
  if (!Inversion.shouldApply(Compare, "inverted a compare to shorten " +
                                          Twine(Gain) + " of its selects"))
    return false;
  Compare.setDesc(TII.get(*getInverseCompare(Compare.getOpcode())));
  MRI.markUsesInDebugValueAsUndef(Mask);
  for (MachineInstr *Select : Selects)
    swapArms(*Select);
  return true;
}

bool SelectInversion::run(MachineBasicBlock &MBB) {
  SmallDenseSet<Register> MasksUnderThisExec;
  SmallMapVector<Register, SmallVector<MachineInstr *, 2>, 8> SelectsOfMask;
  for (MachineInstr &MI : MBB) {
    if (MI.getOpcode() == AMDGPU::V_CNDMASK_B32_e64) {
      const MachineOperand &Mask =
          *TII.getNamedOperand(MI, AMDGPU::OpName::src2);
      if (Mask.isReg() && MasksUnderThisExec.contains(Mask.getReg()))
        SelectsOfMask[Mask.getReg()].push_back(&MI);
    } else if (getInverseCompare(MI.getOpcode()) &&
               MI.getOperand(0).getReg().isVirtual()) {
      MasksUnderThisExec.insert(MI.getOperand(0).getReg());
    } else if (!MasksUnderThisExec.empty() &&
               MI.modifiesRegister(AMDGPU::EXEC, &TRI)) {
      MasksUnderThisExec.clear();
    }
  }

  bool Changed = false;
  for (const auto &[Mask, Selects] : SelectsOfMask)
    Changed |= tryInvert(Mask, Selects);
  return Changed;
}

bool llvm::invertComparesForShortSelects(MachineBasicBlock &MBB) {
  return Inversion.isEnabled() && SelectInversion(*MBB.getParent()).run(MBB);
}
