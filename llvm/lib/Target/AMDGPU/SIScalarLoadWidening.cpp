//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins scalar loads that together cover 4, 8 or 16 consecutive dwords.
/// Merging in pairs cannot get there when the sizes do not double at each step:
///
///   s_load_dwordx2 %a, base, 0
///   s_load_dwordx8 %b, base, 8      =>   s_load_dwordx16 %w, base, 0
///   s_load_dwordx4 %c, base, 40
///   s_load_dwordx2 %d, base, 56
///
/// The wide load reads exactly the bytes that the others did, and needs only
/// the dword alignment that they had. It takes the place of the first, so loads
/// are grouped only while nothing between them can write the memory or order
/// them.
///
/// SGPR tuples are aligned, so %b cannot live in %w[2:9]. A run is left alone
/// unless every use of such a part reads a piece that is aligned within %w.
///
//===----------------------------------------------------------------------===//

#include "SIScalarLoadWidening.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    WideLoad("sload-wide",
             "AMDGPU: adjacent scalar loads join into one of up to 16 dwords");

namespace {

struct LoadForm {
  unsigned Dwords;
  unsigned Opcode;
  /// The form whose result may not overlap its address.
  unsigned EarlyClobberOpcode;
};

struct ScalarLoad {
  MachineInstr *MI;
  int64_t FirstDword;
  unsigned Dwords;
  unsigned Order;
};

/// An operand that reads \c Dwords of the wide result, from \c Channel on.
struct PieceUse {
  MachineOperand *Operand;
  unsigned Channel;
  unsigned Dwords;
};

class ScalarLoadWidening {
public:
  explicit ScalarLoadWidening(MachineBasicBlock &MBB)
      : MBB(MBB), ST(MBB.getParent()->getSubtarget<GCNSubtarget>()),
        TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
        MRI(MBB.getParent()->getRegInfo()) {}

  bool run();

private:
  bool widenGroup(MutableArrayRef<ScalarLoad> Loads);
  bool tryWiden(ArrayRef<ScalarLoad> Run, const LoadForm &Form);
  bool collectAlignedUses(Register Reg, unsigned Channel,
                          SmallVectorImpl<PieceUse> &Uses) const;
  Register buildWideLoad(ArrayRef<ScalarLoad> Run, const LoadForm &Form,
                         MachineInstr &Before) const;
  void defineFromWide(Register Reg, Register Wide, unsigned Channel,
                      MachineInstr &Before) const;

  unsigned getDwords(Register Reg) const {
    return TRI.getRegSizeInBits(*MRI.getRegClass(Reg)) / 32;
  }

  MachineBasicBlock &MBB;
  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
};

} // namespace

// Widest first. The first three are the results worth planning for.
static constexpr LoadForm Forms[] = {
    {16, AMDGPU::S_LOAD_DWORDX16_IMM, AMDGPU::S_LOAD_DWORDX16_IMM_ec},
    {8, AMDGPU::S_LOAD_DWORDX8_IMM, AMDGPU::S_LOAD_DWORDX8_IMM_ec},
    {4, AMDGPU::S_LOAD_DWORDX4_IMM, AMDGPU::S_LOAD_DWORDX4_IMM_ec},
    {3, AMDGPU::S_LOAD_DWORDX3_IMM, AMDGPU::S_LOAD_DWORDX3_IMM_ec},
    {2, AMDGPU::S_LOAD_DWORDX2_IMM, AMDGPU::S_LOAD_DWORDX2_IMM_ec},
    {1, AMDGPU::S_LOAD_DWORD_IMM, AMDGPU::S_LOAD_DWORD_IMM}};
static constexpr unsigned NumWideForms = 3;

static const LoadForm *getForm(unsigned Opcode) {
  for (const LoadForm &Form : Forms)
    if (Opcode == Form.Opcode || Opcode == Form.EarlyClobberOpcode)
      return &Form;
  return nullptr;
}

/// Pairs start at even SGPRs, and longer tuples at multiples of four.
static bool isAlignedTuple(unsigned Channel, unsigned Dwords) {
  return Channel % (Dwords > 2 ? 4 : Dwords) == 0;
}

/// Find the uses of \p Reg, which lands misaligned at \p Channel, looking
/// through copies. \returns false if one of them needs a misaligned tuple.
bool ScalarLoadWidening::collectAlignedUses(
    Register Reg, unsigned Channel, SmallVectorImpl<PieceUse> &Uses) const {
  for (MachineOperand &Use : MRI.use_nodbg_operands(Reg)) {
    unsigned SubReg = Use.getSubReg();
    if (SubReg && TRI.getSubRegIdxSize(SubReg) < 32)
      return false;
    PieceUse Piece{&Use, Channel + TRI.getChannelFromSubReg(SubReg),
                   SubReg ? TRI.getNumChannelsFromSubReg(SubReg)
                          : getDwords(Reg)};
    if (isAlignedTuple(Piece.Channel, Piece.Dwords)) {
      Uses.push_back(Piece);
      continue;
    }
    const MachineInstr &User = *Use.getParent();
    if (!User.isCopy())
      return false;
    Register Copy = User.getOperand(0).getReg();
    if (!Copy.isVirtual() || !TRI.isSGPRReg(MRI, Copy) ||
        !collectAlignedUses(Copy, Piece.Channel, Uses))
      return false;
  }
  return true;
}

Register ScalarLoadWidening::buildWideLoad(ArrayRef<ScalarLoad> Run,
                                           const LoadForm &Form,
                                           MachineInstr &Before) const {
  const MachineInstr &Lowest = *Run.front().MI;
  const MachineMemOperand *LowestMemory = Lowest.memoperands().front();
  MachineMemOperand *Memory = MBB.getParent()->getMachineMemOperand(
      LowestMemory, LowestMemory->getPointerInfo(), Form.Dwords * 4);
  // With XNACK, a load that straddles pages can be replayed after part of its
  // result has been written.
  bool MayReplay =
      ST.isXNACKEnabled() && Memory->getAlign() < Align(Form.Dwords * 4);

  DebugLoc DL = Lowest.getDebugLoc();
  for (const ScalarLoad &Load : Run.drop_front())
    DL = DebugLoc::getMergedLocation(DL, Load.MI->getDebugLoc());

  const MachineOperand &Base =
      *TII.getNamedOperand(Lowest, AMDGPU::OpName::sbase);
  MRI.clearKillFlags(Base.getReg());
  Register Wide =
      MRI.createVirtualRegister(TRI.getSGPRClassForBitWidth(Form.Dwords * 32));
  BuildMI(MBB, Before, DL,
          TII.get(MayReplay ? Form.EarlyClobberOpcode : Form.Opcode), Wide)
      .add(Base)
      .add(*TII.getNamedOperand(Lowest, AMDGPU::OpName::offset))
      .add(*TII.getNamedOperand(Lowest, AMDGPU::OpName::cpol))
      .addMemOperand(Memory);
  return Wide;
}

void ScalarLoadWidening::defineFromWide(Register Reg, Register Wide,
                                        unsigned Channel,
                                        MachineInstr &Before) const {
  const DebugLoc &DL = Before.getDebugLoc();
  unsigned Dwords = getDwords(Reg);
  if (isAlignedTuple(Channel, Dwords)) {
    BuildMI(MBB, Before, DL, TII.get(AMDGPU::COPY), Reg)
        .addReg(Wide, 0, TRI.getSubRegFromChannel(Channel, Dwords));
    return;
  }
  auto Tuple = BuildMI(MBB, Before, DL, TII.get(AMDGPU::REG_SEQUENCE), Reg);
  for (unsigned I = 0; I != Dwords; ++I)
    Tuple.addReg(Wide, 0, TRI.getSubRegFromChannel(Channel + I))
        .addImm(TRI.getSubRegFromChannel(I));
}

bool ScalarLoadWidening::tryWiden(ArrayRef<ScalarLoad> Run,
                                  const LoadForm &Form) {
  auto GetChannel = [&](const ScalarLoad &Load) -> unsigned {
    return Load.FirstDword - Run.front().FirstDword;
  };
  SmallVector<PieceUse> Pieces;
  for (const ScalarLoad &Load : Run)
    if (!isAlignedTuple(GetChannel(Load), Load.Dwords) &&
        !collectAlignedUses(Load.MI->getOperand(0).getReg(), GetChannel(Load),
                            Pieces))
      return false;

  MachineInstr &First =
      *min_element(Run, [](const ScalarLoad &A, const ScalarLoad &B) {
         return A.Order < B.Order;
       })->MI;
  if (!WideLoad.shouldApply(First, Twine(Run.size()) +
                                       " scalar loads joined into one of " +
                                       Twine(Form.Dwords) + " dwords"))
    return false;

  Register Wide = buildWideLoad(Run, Form, First);
  for (const ScalarLoad &Load : Run)
    defineFromWide(Load.MI->getOperand(0).getReg(), Wide, GetChannel(Load),
                   First);
  // These uses bypass the misaligned tuples, which then die.
  for (auto [Use, Channel, Dwords] : Pieces) {
    const TargetRegisterClass *RC = MRI.getRegClass(Use->getReg());
    Register Piece = MRI.createVirtualRegister(
        Use->getSubReg() ? TRI.getSubRegisterClass(RC, Use->getSubReg()) : RC);
    defineFromWide(Piece, Wide, Channel, First);
    Use->ChangeToRegister(Piece, /*isDef=*/false, Use->isImplicit());
  }
  for (const ScalarLoad &Load : Run)
    Load.MI->eraseFromParent();
  return true;
}

/// The longest prefix of \p Loads, without gaps, within \p Dwords; empty unless
/// it fills them.
static ArrayRef<ScalarLoad> takeExactly(ArrayRef<ScalarLoad> Loads,
                                        unsigned Dwords) {
  unsigned Covered = 0;
  ArrayRef<ScalarLoad> Run = Loads.take_while([&](const ScalarLoad &Load) {
    if (Covered >= Dwords ||
        Load.FirstDword != Loads.front().FirstDword + Covered)
      return false;
    Covered += Load.Dwords;
    return true;
  });
  return Covered == Dwords ? Run : ArrayRef<ScalarLoad>();
}

bool ScalarLoadWidening::widenGroup(MutableArrayRef<ScalarLoad> Loads) {
  stable_sort(Loads, [](const ScalarLoad &A, const ScalarLoad &B) {
    return A.FirstDword < B.FirstDword;
  });
  bool Changed = false;
  while (Loads.size() > 1) {
    size_t Consumed = 1;
    for (const LoadForm &Form : ArrayRef(Forms).take_front(NumWideForms)) {
      ArrayRef<ScalarLoad> Run = takeExactly(Loads, Form.Dwords);
      if (Run.size() > 1 && tryWiden(Run, Form)) {
        Consumed = Run.size();
        Changed = true;
        break;
      }
    }
    Loads = Loads.drop_front(Consumed);
  }
  return Changed;
}

bool ScalarLoadWidening::run() {
  // Loads with equal keys may be joined: base register, cache policy, memory
  // flags, and the number of earlier instructions that they cannot cross.
  using Key =
      std::tuple<TargetInstrInfo::RegSubRegPair, int64_t, unsigned, unsigned>;
  MapVector<Key, SmallVector<ScalarLoad>> Groups;
  const int64_t UnitsPerDword = AMDGPU::convertSMRDOffsetUnits(ST, 4);
  unsigned Order = 0, Barriers = 0, Stores = 0;

  for (MachineInstr &MI : MBB) {
    if (MI.hasOrderedMemoryRef() || MI.hasUnmodeledSideEffects() ||
        MI.isCall()) {
      ++Barriers;
      continue;
    }
    Stores += MI.mayStore();
    const LoadForm *Form =
        SIInstrInfo::isSMRD(MI) ? getForm(MI.getOpcode()) : nullptr;
    if (!Form || !MI.hasOneMemOperand() ||
        !MI.getOperand(0).getReg().isVirtual())
      continue;
    const MachineOperand &Base =
        *TII.getNamedOperand(MI, AMDGPU::OpName::sbase);
    int64_t Offset = TII.getNamedOperand(MI, AMDGPU::OpName::offset)->getImm();
    if (!Base.isReg() || !Base.getReg().isVirtual() || Offset % UnitsPerDword)
      continue;
    const MachineMemOperand &Memory = *MI.memoperands().front();
    Groups[{getRegSubRegPair(Base),
            TII.getNamedOperand(MI, AMDGPU::OpName::cpol)->getImm(),
            Memory.getFlags(), Barriers + (Memory.isInvariant() ? 0 : Stores)}]
        .push_back({&MI, Offset / UnitsPerDword, Form->Dwords, Order++});
  }

  bool Changed = false;
  for (auto &Loads : make_second_range(Groups))
    Changed |= widenGroup(Loads);
  return Changed;
}

bool llvm::widenScalarLoads(MachineBasicBlock &MBB) {
  return WideLoad.isEnabled() && ScalarLoadWidening(MBB).run();
}
