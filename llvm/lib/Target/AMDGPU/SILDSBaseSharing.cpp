//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The offset fields of ds_read2 and ds_write2 have 8 bits, so distant accesses
/// need an add to the base. Instruction selection and SILoadStoreOptimizer make
/// one for each pair. This chooses the adds for all pairs of a base together:
///
///   v1 = v0 + 2048; ds_write2 v1 (0, 1)        v1 = v0 + 2048
///   v2 = v0 + 2056; ds_write2 v2 (0, 1)   =>   ds_write2 v1 (0, 1)
///                                              ds_write2 v1 (2, 3)
///
/// Every pair keeps its addresses and its place: constants only move between
/// the add and the offset fields. gfx6 is left out, since it checks bounds
/// before it adds the offset. An add is shared only among pairs that run under
/// the same EXEC, and not across a call or barrier, where it would hold a
/// register long.
///
//===----------------------------------------------------------------------===//

#include "SILDSBaseSharing.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    SharedBase("ds2-shared-base",
               "AMDGPU: paired LDS accesses share one address add");

static constexpr unsigned ST64Stride = 64;

unsigned LDSPairOffsets::getUnit(unsigned Shift) const {
  if (Shift > Low)
    return 0;
  for (unsigned Unit : {ElementSize, ElementSize * ST64Stride})
    if ((Low - Shift) % Unit == 0 && (High - Shift) % Unit == 0 &&
        isUInt<8>((High - Shift) / Unit))
      return Unit;
  return 0;
}

/// Clear the low bits of the shift while it still serves its pairs. A round
/// number is likelier to recur elsewhere, where MachineCSE reuses the add.
static void roundDown(LDSBaseShift &Choice, ArrayRef<LDSPairOffsets> Pairs) {
  while (Choice.Shift) {
    unsigned Rounder = Choice.Shift & (Choice.Shift - 1);
    if (!all_of(Choice.Pairs,
                [&](unsigned I) { return Pairs[I].getUnit(Rounder); }))
      return;
    Choice.Shift = Rounder;
  }
}

SmallVector<LDSBaseShift>
llvm::chooseLDSBaseShifts(ArrayRef<LDSPairOffsets> Pairs) {
  // The lowest pair left bounds the next shift from above, and the greatest
  // shift reaches furthest. That is optimal without the ST64 forms. The size
  // of LDS bounds the number of rounds.
  auto Pending = to_vector(seq<unsigned>(Pairs.size()));
  stable_sort(Pending, [&](unsigned A, unsigned B) {
    return Pairs[A].Low < Pairs[B].Low;
  });
  SmallVector<LDSBaseShift> Choices;
  while (!Pending.empty()) {
    LDSBaseShift Choice{Pairs[Pending.front()].Low, {}};
    auto IsServed = [&](unsigned I) { return Pairs[I].getUnit(Choice.Shift); };
    copy_if(Pending, std::back_inserter(Choice.Pairs), IsServed);
    erase_if(Pending, IsServed);
    sort(Choice.Pairs);
    roundDown(Choice, Pairs);
    Choices.push_back(std::move(Choice));
  }
  return Choices;
}

namespace {
/// The forms of an instruction whose offsets count elements, and strides of 64.
struct PairForms {
  unsigned Opcodes[2];
  unsigned ElementSize;
};
} // namespace

static const PairForms *getPairForms(const MachineInstr &MI) {
#define FORMS(Name, Type, Size)                                                \
  {{AMDGPU::Name##_##Type, AMDGPU::Name##ST64_##Type}, Size}, {                \
    {AMDGPU::Name##_##Type##_gfx9, AMDGPU::Name##ST64_##Type##_gfx9}, Size     \
  }
  static constexpr PairForms Table[] = {
      FORMS(DS_READ2, B32, 4), FORMS(DS_READ2, B64, 8),
      FORMS(DS_WRITE2, B32, 4), FORMS(DS_WRITE2, B64, 8)};
#undef FORMS
  if (SIInstrInfo::isDS(MI))
    for (const PairForms &Forms : Table)
      if (is_contained(Forms.Opcodes, MI.getOpcode()))
        return &Forms;
  return nullptr;
}

namespace {

/// A paired access whose address register is \c Add: \c Base plus a constant.
struct RebasedPair {
  MachineInstr *MI;
  MachineInstr *Add;
  TargetInstrInfo::RegSubRegPair Base;
  LDSPairOffsets Offsets;
};

class LDSBaseSharing {
public:
  explicit LDSBaseSharing(MachineFunction &MF)
      : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), MRI(MF.getRegInfo()) {}

  bool run(MachineBasicBlock &MBB);

private:
  bool servesOnlyPairs(const MachineInstr &Add, const MachineBasicBlock &MBB);
  std::optional<int64_t> getConstant(const MachineOperand &Operand) const;
  std::optional<RebasedPair> analyze(MachineInstr &MI);
  Register buildBase(const RebasedPair &First, unsigned Shift) const;
  bool shareAmong(ArrayRef<RebasedPair> Group) const;

  MachineOperand &getOperand(MachineInstr &MI, AMDGPU::OpName Name) const {
    return *TII.getNamedOperand(MI, Name);
  }

  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  DenseMap<const MachineInstr *, bool> ServesOnlyPairs;
};

} // namespace

/// An add that has other users stays anyway, so replacing it gains nothing.
bool LDSBaseSharing::servesOnlyPairs(const MachineInstr &Add,
                                     const MachineBasicBlock &MBB) {
  auto [Entry, IsNew] = ServesOnlyPairs.try_emplace(&Add);
  if (IsNew)
    Entry->second =
        all_of(MRI.use_nodbg_instructions(Add.getOperand(0).getReg()),
               [&](const MachineInstr &User) {
                 return User.getParent() == &MBB && getPairForms(User);
               });
  return Entry->second;
}

std::optional<int64_t>
LDSBaseSharing::getConstant(const MachineOperand &Operand) const {
  if (Operand.isImm())
    return Operand.getImm();
  if (!Operand.isReg() || !Operand.getReg().isVirtual() || Operand.getSubReg())
    return std::nullopt;
  const MachineInstr *Def = MRI.getVRegDef(Operand.getReg());
  int64_t Value;
  if (Def && TII.getConstValDefinedInReg(*Def, Operand.getReg(), Value))
    return Value;
  return std::nullopt;
}

std::optional<RebasedPair> LDSBaseSharing::analyze(MachineInstr &MI) {
  using AMDGPU::OpName;
  const PairForms *Forms = getPairForms(MI);
  if (!Forms)
    return std::nullopt;
  const MachineOperand &Address = getOperand(MI, OpName::addr);
  MachineInstr *Add =
      Address.getReg().isVirtual() ? MRI.getVRegDef(Address.getReg()) : nullptr;
  if (!Add ||
      !is_contained({AMDGPU::V_ADD_U32_e32, AMDGPU::V_ADD_U32_e64,
                     AMDGPU::V_ADD_CO_U32_e64},
                    Add->getOpcode()) ||
      TII.hasModifiersSet(*Add, OpName::clamp) ||
      !servesOnlyPairs(*Add, *MI.getParent()))
    return std::nullopt;

  MachineOperand *Constant = &getOperand(*Add, OpName::src0);
  MachineOperand *Base = &getOperand(*Add, OpName::src1);
  if (!getConstant(*Constant))
    std::swap(Constant, Base);
  // No GPU has a megabyte of LDS.
  std::optional<int64_t> Shift = getConstant(*Constant);
  if (!Shift || !isUInt<20>(*Shift) || !Base->isReg() ||
      !Base->getReg().isVirtual() || !TRI.isVGPR(MRI, Base->getReg()))
    return std::nullopt;

  unsigned Unit = Forms->ElementSize *
                  (MI.getOpcode() == Forms->Opcodes[0] ? 1 : ST64Stride);
  unsigned Low = *Shift + Unit * getOperand(MI, OpName::offset0).getImm();
  unsigned High = *Shift + Unit * getOperand(MI, OpName::offset1).getImm();
  if (Low > High)
    return std::nullopt;
  return RebasedPair{
      &MI, Add, getRegSubRegPair(*Base), {Low, High, Forms->ElementSize}};
}

Register LDSBaseSharing::buildBase(const RebasedPair &First,
                                   unsigned Shift) const {
  // Adds that were hoisted out of a loop are replaced out there.
  MachineBasicBlock &MBB = *First.Add->getParent();
  MachineBasicBlock::iterator Before =
      &MBB == First.MI->getParent() ? First.MI : MBB.getFirstTerminator();
  const DebugLoc &DL = First.Add->getDebugLoc();
  Register Constant = MRI.createVirtualRegister(&AMDGPU::SReg_32RegClass);
  Register Sum = MRI.createVirtualRegister(&AMDGPU::VGPR_32RegClass);
  MRI.clearKillFlags(First.Base.Reg);
  BuildMI(MBB, Before, DL, TII.get(AMDGPU::S_MOV_B32), Constant).addImm(Shift);
  TII.getAddNoCarry(MBB, Before, DL, Sum)
      .addReg(Constant)
      .addReg(First.Base.Reg, 0, First.Base.SubReg)
      .addImm(0); // clamp
  return Sum;
}

bool LDSBaseSharing::shareAmong(ArrayRef<RebasedPair> Group) const {
  using AMDGPU::OpName;
  auto Offsets = map_to_vector(
      Group, [](const RebasedPair &Pair) { return Pair.Offsets; });
  bool Changed = false;
  for (const LDSBaseShift &Choice : chooseLDSBaseShifts(Offsets)) {
    const RebasedPair &First = Group[Choice.Pairs.front()];
    if (all_of(Choice.Pairs,
               [&](unsigned I) { return Group[I].Add == First.Add; }) ||
        !SharedBase.shouldApply(*First.MI,
                                Twine(Choice.Pairs.size()) +
                                    " paired LDS accesses share a base"))
      continue;
    // The old adds are left for dead code elimination.
    Register Base = buildBase(First, Choice.Shift);
    for (unsigned I : Choice.Pairs) {
      MachineInstr &MI = *Group[I].MI;
      auto [Low, High, ElementSize] = Offsets[I];
      unsigned Unit = Offsets[I].getUnit(Choice.Shift);
      MI.setDesc(TII.get(getPairForms(MI)->Opcodes[Unit != ElementSize]));
      getOperand(MI, OpName::addr).ChangeToRegister(Base, /*isDef=*/false);
      getOperand(MI, OpName::offset0).setImm((Low - Choice.Shift) / Unit);
      getOperand(MI, OpName::offset1).setImm((High - Choice.Shift) / Unit);
    }
    Changed = true;
  }
  return Changed;
}

bool LDSBaseSharing::run(MachineBasicBlock &MBB) {
  // Pairs may share if they agree in base, the block of their add, and the
  // number of earlier instructions that an add may not be shared across.
  using Key =
      std::tuple<TargetInstrInfo::RegSubRegPair, MachineBasicBlock *, unsigned>;
  MapVector<Key, SmallVector<RebasedPair>> Groups;
  unsigned Region = 0;
  for (MachineInstr &MI : MBB) {
    if (std::optional<RebasedPair> Pair = analyze(MI)) {
      // An add in another block is live through all of this one already.
      MachineBasicBlock *Home = Pair->Add->getParent();
      Groups[{Pair->Base, Home, Home == &MBB ? Region : 0}].push_back(*Pair);
    } else if (!Groups.empty() &&
               (MI.hasUnmodeledSideEffects() || MI.isCall() ||
                MI.modifiesRegister(AMDGPU::EXEC, &TRI))) {
      ++Region;
    }
  }

  bool Changed = false;
  for (const auto &Group : make_second_range(Groups))
    Changed |= shareAmong(Group);
  return Changed;
}

bool llvm::shareLDSBases(MachineBasicBlock &MBB) {
  MachineFunction &MF = *MBB.getParent();
  return SharedBase.isEnabled() &&
         MF.getSubtarget<GCNSubtarget>().hasUsableDSOffset() &&
         LDSBaseSharing(MF).run(MBB);
}
