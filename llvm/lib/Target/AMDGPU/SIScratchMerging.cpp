//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
///   scratch_store_b32 v0, v40
///   scratch_store_b32 v0, v41 offset:4   =>   scratch_store_b64 v0, v[40:41]
///
/// The merged access touches the same bytes and needs the same dword alignment.
/// A run is loads, or stores to different bytes, with one address and no other
/// access that might conflict between them, so their order is free. After
/// register allocation nothing at all may come between them, and the registers
/// must already form a tuple.
///
//===----------------------------------------------------------------------===//

#include "SIScratchMerging.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"

using namespace llvm;

static LanewiseOptimization
    ScratchMerge("scratch-merge",
                 "AMDGPU: adjacent private accesses and spills join");
static LanewiseOptimization
    PastPriority("merge-past-setprio",
                 "AMDGPU: s_setprio does not keep accesses from merging");

static constexpr unsigned MaxDwords = 4;
/// Bounds the time, and how much longer values live.
static constexpr unsigned MaxRunLength = 64;

bool llvm::isMergeBarrier(const MachineInstr &MI) {
  // It only changes which wave issues first.
  if (MI.getOpcode() == AMDGPU::S_SETPRIO && PastPriority.isEnabled())
    return false;
  return MI.hasOrderedMemoryRef() || MI.hasUnmodeledSideEffects() ||
         MI.isCall();
}

/// The opcodes of one direction and addressing form, by width.
using Family = std::array<unsigned, MaxDwords>;

#define FAMILY(Access, Form)                                                   \
  {AMDGPU::SCRATCH_##Access##_DWORD##Form,                                     \
   AMDGPU::SCRATCH_##Access##_DWORDX2##Form,                                   \
   AMDGPU::SCRATCH_##Access##_DWORDX3##Form,                                   \
   AMDGPU::SCRATCH_##Access##_DWORDX4##Form}
static constexpr Family Families[] = {
    FAMILY(LOAD, ),      FAMILY(LOAD, _SADDR), FAMILY(LOAD, _SVS),
    FAMILY(LOAD, _ST),   FAMILY(STORE, ),      FAMILY(STORE, _SADDR),
    FAMILY(STORE, _SVS), FAMILY(STORE, _ST)};
#undef FAMILY

namespace {

/// Its operands are the data, the address, the offset and the cache policy.
struct ScratchAccess {
  MachineInstr *MI;
  const Family *Opcodes;
  unsigned Dwords;
  unsigned Order = 0;

  const MachineOperand &getData() const { return MI->getOperand(0); }
  unsigned getOffsetIndex() const { return MI->getNumExplicitOperands() - 2; }
  int64_t getBegin() const { return MI->getOperand(getOffsetIndex()).getImm(); }
  int64_t getEnd() const { return getBegin() + 4 * int64_t(Dwords); }
};

class ScratchMerging {
public:
  explicit ScratchMerging(MachineFunction &MF)
      : TII(*MF.getSubtarget<GCNSubtarget>().getInstrInfo()),
        TRI(TII.getRegisterInfo()), MRI(MF.getRegInfo()),
        IsAllocated(MF.getProperties().hasNoVRegs()) {}

  bool run(MachineBasicBlock &MBB);

private:
  std::optional<ScratchAccess> getAccess(MachineInstr &MI) const;
  bool canExtendRun(const ScratchAccess &New) const;
  MCRegister getTuple(ArrayRef<ScratchAccess> Parts, unsigned Dwords) const;
  bool tryMerge(ArrayRef<ScratchAccess> Parts, unsigned Dwords);
  void finishRun();

  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;
  MachineRegisterInfo &MRI;
  const bool IsAllocated;
  SmallVector<ScratchAccess> Run;
  bool Changed = false;
};

} // namespace

std::optional<ScratchAccess> ScratchMerging::getAccess(MachineInstr &MI) const {
  // Extra operands tie a part of a spill to its whole register.
  if (!SIInstrInfo::isFLATScratch(MI) || !MI.hasOneMemOperand() ||
      MI.hasOrderedMemoryRef() || MI.memoperands().front()->getAlign() < 4 ||
      MI.getNumImplicitOperands() != MI.getDesc().implicit_uses().size())
    return std::nullopt;
  for (const Family &Opcodes : Families) {
    const unsigned *Found = find(Opcodes, MI.getOpcode());
    if (Found == Opcodes.end())
      continue;
    Register Data = MI.getOperand(0).getReg();
    // A load that overwrites its address cannot move or be replayed.
    if (MI.getOperand(0).isUndef() || TRI.isAGPR(MRI, Data) ||
        Data.isPhysical() != IsAllocated ||
        (MI.mayLoad() && MI.readsRegister(Data, &TRI)))
      break;
    return ScratchAccess{&MI, &Opcodes, unsigned(Found - Opcodes.begin() + 1)};
  }
  return std::nullopt;
}

bool ScratchMerging::canExtendRun(const ScratchAccess &New) const {
  const ScratchAccess &Old = Run.front();
  if (Old.Opcodes != New.Opcodes || Run.size() == MaxRunLength)
    return false;
  for (unsigned I = 1; I != New.MI->getNumExplicitOperands(); ++I)
    if (I != New.getOffsetIndex() &&
        !New.MI->getOperand(I).isIdenticalTo(Old.MI->getOperand(I)))
      return false;
  return none_of(Run, [&](const ScratchAccess &Other) {
    return New.MI->mayStore() ? Other.getBegin() < New.getEnd() &&
                                    New.getBegin() < Other.getEnd()
                              : TRI.regsOverlap(Other.getData().getReg(),
                                                New.getData().getReg());
  });
}

/// The physical register that is exactly \p Parts, if there is one.
MCRegister ScratchMerging::getTuple(ArrayRef<ScratchAccess> Parts,
                                    unsigned Dwords) const {
  MCRegister Tuple =
      TRI.getMatchingSuperReg(Parts.front().getData().getReg(),
                              TRI.getSubRegFromChannel(0, Parts.front().Dwords),
                              TRI.getVGPRClassForBitWidth(32 * Dwords));
  unsigned Channel = 0;
  for (const ScratchAccess &Part : Parts) {
    if (!Tuple ||
        TRI.getSubReg(Tuple, TRI.getSubRegFromChannel(Channel, Part.Dwords)) !=
            Part.getData().getReg().asMCReg())
      return {};
    Channel += Part.Dwords;
  }
  return Tuple;
}

bool ScratchMerging::tryMerge(ArrayRef<ScratchAccess> Parts, unsigned Dwords) {
  const ScratchAccess &Lowest = Parts.front();
  const bool IsLoad = Lowest.MI->mayLoad();
  // Loads move up, and stores down.
  MachineInstr &Place =
      *max_element(Parts, [&](const ScratchAccess &A, const ScratchAccess &B) {
         return IsLoad ? A.Order > B.Order : A.Order < B.Order;
       })->MI;
  Register Data = IsAllocated ? getTuple(Parts, Dwords) : MCRegister();
  if ((IsAllocated && !Data) ||
      !ScratchMerge.shouldApply(Place, Twine(Parts.size()) +
                                           " scratch accesses joined"))
    return false;
  if (!IsAllocated)
    Data = MRI.createVirtualRegister(TRI.getVGPRClassForBitWidth(32 * Dwords));

  MachineBasicBlock &MBB = *Place.getParent();
  const DebugLoc &DL = Place.getDebugLoc();
  MachineInstrBuilder Gather;
  if (!IsAllocated && !IsLoad)
    Gather = BuildMI(MBB, Place, DL, TII.get(AMDGPU::REG_SEQUENCE), Data);
  auto Merged = BuildMI(MBB, Place, DL, TII.get((*Lowest.Opcodes)[Dwords - 1]))
                    .addReg(Data, getDefRegState(IsLoad))
                    .setMIFlags(Place.getFlags());
  for (const MachineOperand &Op : drop_begin(Lowest.MI->explicit_operands()))
    Merged.add(Op);
  Merged->clearKillInfo();

  unsigned Channel = 0;
  for (const ScratchAccess &Part : Parts) {
    Merged.addMemOperand(Part.MI->memoperands().front());
    unsigned Index = TRI.getSubRegFromChannel(Channel, Part.Dwords);
    const MachineOperand &Own = Part.getData();
    if (Gather)
      Gather.addReg(Own.getReg(), 0, Own.getSubReg()).addImm(Index);
    else if (!IsAllocated)
      BuildMI(MBB, Place, DL, TII.get(AMDGPU::COPY), Own.getReg())
          .addReg(Data, 0, Index);
    if (Gather)
      MRI.clearKillFlags(Own.getReg());
    Channel += Part.Dwords;
  }
  for (const ScratchAccess &Part : Parts)
    Part.MI->eraseFromParent();
  return true;
}

void ScratchMerging::finishRun() {
  if (Run.size() > 1) {
    for (auto [Order, Access] : enumerate(Run)) {
      Access.Order = Order;
      // Another access may come to follow what was the last use.
      Access.MI->clearKillInfo();
    }
    stable_sort(Run, [](const ScratchAccess &A, const ScratchAccess &B) {
      return A.getBegin() < B.getBegin();
    });
  }
  for (ArrayRef<ScratchAccess> Rest = Run; Rest.size() > 1;) {
    unsigned Count = 1, Dwords = Rest.front().Dwords;
    while (Count != Rest.size() && Dwords + Rest[Count].Dwords <= MaxDwords &&
           Rest[Count].getBegin() == Rest[Count - 1].getEnd())
      Dwords += Rest[Count++].Dwords;
    while (Count > 1 && !tryMerge(Rest.take_front(Count), Dwords))
      Dwords -= Rest[--Count].Dwords;
    Changed |= Count > 1;
    Rest = Rest.drop_front(Count);
  }
  Run.clear();
}

bool ScratchMerging::run(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : MBB) {
    if (std::optional<ScratchAccess> Access = getAccess(MI)) {
      if (!Run.empty() && !canExtendRun(*Access))
        finishRun();
      Run.push_back(*Access);
    } else if (!Run.empty() && !MI.isDebugInstr() &&
               (IsAllocated || isMergeBarrier(MI) || MI.mayStore() ||
                (MI.mayLoad() && Run.front().MI->mayStore()) ||
                any_of(Run.front().MI->all_uses(),
                       [&](const MachineOperand &Op) {
                         return MI.modifiesRegister(Op.getReg(), &TRI);
                       }))) {
      finishRun();
    }
  }
  finishRun();
  return Changed;
}

bool llvm::mergeScratchAccesses(MachineBasicBlock &MBB) {
  return ScratchMerge.isEnabled() && ScratchMerging(*MBB.getParent()).run(MBB);
}
