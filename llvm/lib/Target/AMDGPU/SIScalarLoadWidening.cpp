//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Covers a block's scalar loads from one base with the fewest wide loads.
/// Merging in pairs stops at a hole, and where sizes do not double at each
/// step:
///
///   s_load_dwordx2 %a, base, 0
///   s_load_dwordx8 %b, base, 8      =>   s_load_dwordx16 %w, base, 0
///   s_load_dwordx2 %c, base, 56
///
/// A wide load needs only the dword alignment that the others had. It takes the
/// place of the first, so loads are grouped only while nothing between them can
/// write the memory or order them. A byte that none of them read is safe within
/// the kernel's arguments, and between two that were read and are less than a
/// page apart, since it shares a page with one.
///
/// SGPR tuples are aligned, so %b cannot live in %w[2:9]. A run is left alone
/// unless every use of such a part reads a piece that is aligned within %w.
///
//===----------------------------------------------------------------------===//

#include "SIScalarLoadWidening.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "SIScratchMerging.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"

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

  int64_t getEnd() const { return FirstDword + Dwords; }
};

/// The dwords [Begin, End).
struct Extent {
  int64_t Begin, End;
};

/// The best way found to load a suffix of a group: its first Count loads come
/// from Form at Start.
struct Cover {
  unsigned Cost = 0, Count = 1;
  int64_t Start = 0;
  const LoadForm *Form = nullptr;
};

/// An operand that reads \c Dwords of the wide result, from \c Channel on.
struct PieceUse {
  MachineOperand *Operand;
  unsigned Channel;
  unsigned Dwords;
};

class ScalarLoadWidening {
public:
  ScalarLoadWidening(MachineBasicBlock &MBB, const KernelArguments &Arguments)
      : MBB(MBB), ST(MBB.getParent()->getSubtarget<GCNSubtarget>()),
        TII(*ST.getInstrInfo()), TRI(*ST.getRegisterInfo()),
        MRI(MBB.getParent()->getRegInfo()), Arguments(Arguments) {}

  bool run();

private:
  bool widenGroup(MutableArrayRef<ScalarLoad> Loads);
  bool widenCluster(ArrayRef<ScalarLoad> Loads, Extent Readable);
  unsigned countCovered(ArrayRef<ScalarLoad> Loads, Extent Window) const;
  bool widen(ArrayRef<ScalarLoad> Run, const Cover &How);
  bool collectAlignedUses(Register Reg, unsigned Channel,
                          SmallVectorImpl<PieceUse> &Uses) const;
  bool placeResult(const ScalarLoad &Load, int64_t Start,
                   SmallVectorImpl<PieceUse> &Uses) const;
  Register buildWideLoad(ArrayRef<ScalarLoad> Run, const Cover &How,
                         MachineInstr &Before) const;
  void defineFromWide(Register Reg, Register Wide, unsigned Channel,
                      MachineInstr &Before) const;

  /// The class that every scalar operand of this size accepts.
  const TargetRegisterClass *getResultClass(unsigned Dwords) const {
    return Dwords == 1   ? &AMDGPU::SGPR_32RegClass
           : Dwords == 2 ? &AMDGPU::SGPR_64RegClass
                         : TRI.getSGPRClassForBitWidth(Dwords * 32);
  }

  unsigned getDwords(Register Reg) const {
    return TRI.getRegSizeInBits(*MRI.getRegClass(Reg)) / 32;
  }

  MachineBasicBlock &MBB;
  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  const KernelArguments &Arguments;
};

} // namespace

static constexpr LoadForm Forms[] = {
    {16, AMDGPU::S_LOAD_DWORDX16_IMM, AMDGPU::S_LOAD_DWORDX16_IMM_ec},
    {8, AMDGPU::S_LOAD_DWORDX8_IMM, AMDGPU::S_LOAD_DWORDX8_IMM_ec},
    {4, AMDGPU::S_LOAD_DWORDX4_IMM, AMDGPU::S_LOAD_DWORDX4_IMM_ec},
    {3, AMDGPU::S_LOAD_DWORDX3_IMM, AMDGPU::S_LOAD_DWORDX3_IMM_ec},
    {2, AMDGPU::S_LOAD_DWORDX2_IMM, AMDGPU::S_LOAD_DWORDX2_IMM_ec},
    {1, AMDGPU::S_LOAD_DWORD_IMM, AMDGPU::S_LOAD_DWORD_IMM}};

/// Loads this many dwords apart, or fewer, make the hole between them readable.
static constexpr int64_t MaxHole = 64;
/// One instruction is worth this many dwords read for nothing.
static constexpr unsigned DwordsPerInstruction = 12;

static const LoadForm *getForm(unsigned Opcode) {
  for (const LoadForm &Form : Forms)
    if (Opcode == Form.Opcode || Opcode == Form.EarlyClobberOpcode)
      return &Form;
  return nullptr;
}

/// Fails unless \p MI loads a virtual register from a virtual base and a whole
/// number of dwords.
static std::optional<ScalarLoad> getScalarLoad(MachineInstr &MI) {
  const LoadForm *Form =
      SIInstrInfo::isSMRD(MI) ? getForm(MI.getOpcode()) : nullptr;
  if (!Form || !MI.hasOneMemOperand() || MI.hasOrderedMemoryRef() ||
      !MI.getOperand(0).getReg().isVirtual() || !MI.getOperand(1).isReg() ||
      !MI.getOperand(1).getReg().isVirtual())
    return std::nullopt;
  const int64_t Unit = AMDGPU::convertSMRDOffsetUnits(
      MI.getMF()->getSubtarget<GCNSubtarget>(), 4);
  int64_t Offset = MI.getOperand(2).getImm();
  if (Offset % Unit)
    return std::nullopt;
  return ScalarLoad{&MI, Offset / Unit, Form->Dwords, 0};
}

KernelArguments::KernelArguments(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  if (!AMDGPU::isKernel(F.getCallingConv()))
    return;
  MCRegister Address = MF.getInfo<SIMachineFunctionInfo>()->getPreloadedReg(
      AMDGPUFunctionArgInfo::KERNARG_SEGMENT_PTR);
  Register Copy =
      Address ? MF.getRegInfo().getLiveInVirtReg(Address) : Register();
  if (!Copy || MF.getRegInfo().def_empty(Copy))
    return;
  Base = Copy;
  Align Alignment;
  Size = MF.getSubtarget<GCNSubtarget>().getKernArgSegmentSize(F, Alignment);
}

bool KernelArguments::isLoadedBy(MachineInstr &MI) const {
  std::optional<ScalarLoad> Load = getScalarLoad(MI);
  if (!Load || Load->FirstDword < 0 || Load->getEnd() * 4 > Size)
    return false;
  for (const MachineOperand *Op = &MI.getOperand(1);
       Op->getReg().isVirtual() && !Op->getSubReg();) {
    if (Op->getReg() == Base)
      return true;
    const MachineInstr *Def = MI.getMF()->getRegInfo().getVRegDef(Op->getReg());
    if (!Def || !Def->isCopy())
      break;
    Op = &Def->getOperand(1);
  }
  return false;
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
    if (isAlignedTuple(Piece.Channel, Piece.Dwords) && !Use.isTied()) {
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

/// Whether \p Load's result can be a part of a load from \p Start.
bool ScalarLoadWidening::placeResult(const ScalarLoad &Load, int64_t Start,
                                     SmallVectorImpl<PieceUse> &Uses) const {
  unsigned Channel = Load.FirstDword - Start;
  return isAlignedTuple(Channel, Load.Dwords) ||
         collectAlignedUses(Load.MI->getOperand(0).getReg(), Channel, Uses);
}

Register ScalarLoadWidening::buildWideLoad(ArrayRef<ScalarLoad> Run,
                                           const Cover &How,
                                           MachineInstr &Before) const {
  const LoadForm &Form = *How.Form;
  const MachineInstr &Lowest = *Run.front().MI;
  const MachineMemOperand *LowestMemory = Lowest.memoperands().front();
  MachineMemOperand *Memory = MBB.getParent()->getMachineMemOperand(
      LowestMemory, 4 * (How.Start - Run.front().FirstDword), Form.Dwords * 4);
  Memory = MBB.getParent()->getMachineMemOperand(Memory, AAMDNodes());
  // Alias analysis takes no access to start before its IR pointer.
  if (Memory->getOffset() < 0)
    Memory = MBB.getParent()->getMachineMemOperand(
        MachinePointerInfo(Memory->getAddrSpace()), Memory->getFlags(),
        Memory->getSize(), Memory->getAlign());
  // With XNACK, a load that straddles pages can be replayed after part of its
  // result has been written.
  bool MayReplay =
      ST.isXNACKEnabled() && Memory->getAlign().value() < Form.Dwords * 4;

  DebugLoc DL = Lowest.getDebugLoc();
  for (const ScalarLoad &Load : Run.drop_front())
    DL = DebugLoc::getMergedLocation(DL, Load.MI->getDebugLoc());

  const MachineOperand &Base =
      *TII.getNamedOperand(Before, AMDGPU::OpName::sbase);
  MRI.clearKillFlags(Base.getReg());
  Register Wide = MRI.createVirtualRegister(getResultClass(Form.Dwords));
  BuildMI(MBB, Before, DL,
          TII.get(MayReplay ? Form.EarlyClobberOpcode : Form.Opcode), Wide)
      .add(Base)
      .addImm(How.Start * AMDGPU::convertSMRDOffsetUnits(ST, 4))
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
        .addReg(Wide, 0,
                Dwords == getDwords(Wide)
                    ? unsigned(AMDGPU::NoSubRegister)
                    : TRI.getSubRegFromChannel(Channel, Dwords));
    return;
  }
  auto Tuple = BuildMI(MBB, Before, DL, TII.get(AMDGPU::REG_SEQUENCE), Reg);
  for (unsigned I = 0; I != Dwords; ++I)
    Tuple.addReg(Wide, 0, TRI.getSubRegFromChannel(Channel + I))
        .addImm(TRI.getSubRegFromChannel(I));
}

bool ScalarLoadWidening::widen(ArrayRef<ScalarLoad> Run, const Cover &How) {
  SmallVector<PieceUse> Pieces;
  for (const ScalarLoad &Load : Run)
    placeResult(Load, How.Start, Pieces);

  MachineInstr &First =
      *min_element(Run, [](const ScalarLoad &A, const ScalarLoad &B) {
         return A.Order < B.Order;
       })->MI;
  if (!WideLoad.shouldApply(First, Twine(Run.size()) +
                                       " scalar loads joined into one of " +
                                       Twine(How.Form->Dwords) + " dwords"))
    return false;

  Register Wide = buildWideLoad(Run, How, First);
  for (const ScalarLoad &Load : Run)
    defineFromWide(Load.MI->getOperand(0).getReg(), Wide,
                   Load.FirstDword - How.Start, First);
  // These uses bypass the misaligned tuples, which then die. Operands that read
  // one register must go on doing so, to fit the constant bus.
  SmallDenseMap<std::pair<unsigned, unsigned>, Register> PieceAt;
  for (auto [Use, Channel, Dwords] : Pieces) {
    Register &Piece = PieceAt[{Channel, Dwords}];
    if (!Piece) {
      Piece = MRI.createVirtualRegister(getResultClass(Dwords));
      defineFromWide(Piece, Wide, Channel, First);
    }
    Use->ChangeToRegister(Piece, /*isDef=*/false, Use->isImplicit());
  }
  for (const ScalarLoad &Load : Run)
    Load.MI->eraseFromParent();
  return true;
}

/// How many of the first \p Loads a load of \p Window can replace.
unsigned ScalarLoadWidening::countCovered(ArrayRef<ScalarLoad> Loads,
                                          Extent Window) const {
  // Many loads of one address would make the search quadratic.
  return Loads.take_front(32)
      .take_while([&](const ScalarLoad &Load) {
        SmallVector<PieceUse> Unused;
        return Load.getEnd() <= Window.End &&
               placeResult(Load, Window.Begin, Unused);
      })
      .size();
}

bool ScalarLoadWidening::widenCluster(ArrayRef<ScalarLoad> Loads,
                                      Extent Readable) {
  SmallVector<Cover> Best(Loads.size() + 1);
  for (unsigned I = Loads.size(); I--;) {
    Best[I].Cost = DwordsPerInstruction + Loads[I].Dwords + Best[I + 1].Cost;
    for (const LoadForm &Form : Forms) {
      if (Form.Dwords == 3 && !ST.hasScalarDwordx3Loads())
        continue;
      // Starting early can align the tuples, or keep the end readable.
      int64_t Latest =
          std::min(Loads[I].FirstDword, Readable.End - Form.Dwords);
      for (int64_t Start = Latest;
           Start >= std::max(Latest - 3, Readable.Begin); --Start) {
        unsigned Count =
            countCovered(Loads.drop_front(I), {Start, Start + Form.Dwords});
        unsigned Cost =
            DwordsPerInstruction + Form.Dwords + Best[I + Count].Cost;
        if (Count > 1 && Cost < Best[I].Cost)
          Best[I] = {Cost, Count, Start, &Form};
      }
    }
  }

  bool Changed = false;
  for (unsigned I = 0; I != Loads.size(); I += Best[I].Count)
    if (Best[I].Form)
      Changed |= widen(Loads.slice(I, Best[I].Count), Best[I]);
  return Changed;
}

bool ScalarLoadWidening::widenGroup(MutableArrayRef<ScalarLoad> Loads) {
  stable_sort(Loads, [](const ScalarLoad &A, const ScalarLoad &B) {
    return A.FirstDword < B.FirstDword;
  });
  if (all_of(Loads, [&](ScalarLoad &L) { return Arguments.isLoadedBy(*L.MI); }))
    return widenCluster(Loads, {0, Arguments.getSize() / 4});

  bool Changed = false;
  while (!Loads.empty()) {
    Extent Readable{Loads.front().FirstDword, Loads.front().getEnd()};
    size_t Count = 1;
    for (; Count != Loads.size() &&
           Loads[Count].FirstDword - Readable.End <= MaxHole;
         ++Count)
      Readable.End = std::max(Readable.End, Loads[Count].getEnd());
    Changed |= widenCluster(Loads.take_front(Count), Readable);
    Loads = Loads.drop_front(Count);
  }
  return Changed;
}

bool ScalarLoadWidening::run() {
  // Loads with equal keys may be joined: base register, cache policy, memory
  // flags, and the number of earlier instructions that they cannot cross.
  using Key =
      std::tuple<TargetInstrInfo::RegSubRegPair, int64_t, unsigned, unsigned>;
  MapVector<Key, SmallVector<ScalarLoad>> Groups;
  unsigned Order = 0, Barriers = 0, Stores = 0;

  for (MachineInstr &MI : MBB) {
    Barriers += isMergeBarrier(MI);
    Stores += MI.mayStore();
    std::optional<ScalarLoad> Load = getScalarLoad(MI);
    if (!Load)
      continue;
    Load->Order = Order++;
    const MachineMemOperand &Memory = *MI.memoperands().front();
    int64_t Policy = TII.getNamedOperand(MI, AMDGPU::OpName::cpol)->getImm();
    Groups[Arguments.isLoadedBy(MI)
               ? Key{Arguments.getBase(), Policy, 0, 0}
               : Key{getRegSubRegPair(MI.getOperand(1)), Policy,
                     Memory.getFlags(),
                     Barriers + (Memory.isInvariant() ? 0 : Stores)}]
        .push_back(*Load);
  }

  bool Changed = false;
  for (auto &Loads : make_second_range(Groups))
    Changed |= widenGroup(Loads);
  return Changed;
}

bool llvm::widenScalarLoads(MachineFunction &MF) {
  if (!WideLoad.isEnabled())
    return false;
  KernelArguments Arguments(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    Changed |= ScalarLoadWidening(MBB, Arguments).run();
  return Changed;
}
