//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A wave issues one instruction a slot, in order, and waits for its operands.
///
//===----------------------------------------------------------------------===//

#include "GCNRegionModel.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;

/// The scheduling models give the best case. These are nearer to what a busy
/// GPU sees.
static unsigned getLatency(const MachineInstr &MI, const SDep &Use) {
  if (MI.mayLoad())
    return SIInstrInfo::isDS(MI) || SIInstrInfo::isSMRD(MI) ? 64 : 400;
  return std::max(Use.getLatency(), SIInstrInfo::isVALU(MI) ? 4U : 1U);
}

static void addEdges(RegionModel &Model, ScheduleDAGMI &DAG) {
  // An edge that a mutation added can point backwards, which only makes
  // LeadsToLoad incomplete.
  for (const SUnit &SU : reverse(DAG.SUnits)) {
    RegionModel::Node &N = Model.Nodes[SU.NodeNum];
    const MachineInstr &MI = *SU.getInstr();
    N.LeadsToLoad = N.IsLoad = MI.mayLoad() && MI.getNumExplicitDefs();
    for (const SDep &Dep : SU.Succs) {
      if (Dep.isWeak() || Dep.getSUnit()->isBoundaryNode())
        continue;
      unsigned To = Dep.getSUnit()->NodeNum;
      bool IsData = Dep.getKind() == SDep::Data;
      N.Successors.push_back({To, IsData ? getLatency(MI, Dep) : 1});
      N.LeadsToLoad |= IsData && Model.Nodes[To].LeadsToLoad;
      ++Model.Nodes[To].NumPredecessors;
    }
  }
}

static LaneBitmask getLanesOfChannel(unsigned Channel) {
  return LaneBitmask(uint64_t(3) << 2 * Channel);
}

static void addValues(RegionModel &Model, ScheduleDAGMI &DAG) {
  const MachineRegisterInfo &MRI = DAG.MRI;
  DenseMap<std::pair<Register, unsigned>, unsigned> Current;
  auto Visit = [&](unsigned Index, const MachineOperand &Op, bool IsWrite) {
    Register Reg = Op.getReg();
    LaneBitmask Lanes = Op.getSubReg()
                            ? DAG.TRI->getSubRegIndexLaneMask(Op.getSubReg())
                            : MRI.getMaxLaneMaskForVReg(Reg);
    bool IsVector = !SIRegisterInfo::isSGPRClass(MRI.getRegClass(Reg));
    RegionModel::Node &N = Model.Nodes[Index];
    // The next tuple cannot use the holes in this one, so it stays whole.
    const unsigned Tuple = Model.Values.size();
    for (unsigned Channel = 0; Channel <= Lanes.getHighestLane() / 2;
         ++Channel) {
      if ((Lanes & getLanesOfChannel(Channel)).none())
        continue;
      auto [Entry, IsNew] = Current.try_emplace({Reg, Channel});
      if (IsWrite && N.IsLoad && Tuple != Model.Values.size()) {
        Entry->second = Tuple;
        ++Model.Values.back().Size;
        continue;
      }
      if (IsNew || IsWrite) {
        Entry->second = Model.Values.size();
        Model.Values.push_back({IsVector, false, 1, {}});
      }
      auto &Users = Model.Values[Entry->second].Users;
      if (IsWrite) {
        N.Writes.push_back(Entry->second);
      } else if (Users.empty() || Users.back() != Index) {
        Users.push_back(Index);
        N.Reads.push_back(Entry->second);
      }
    }
  };
  for (const SUnit &SU : DAG.SUnits) {
    for (const MachineOperand &Op : SU.getInstr()->all_uses())
      if (Op.getReg().isVirtual() && !Op.isUndef())
        Visit(SU.NodeNum, Op, /*IsWrite=*/false);
    for (const MachineOperand &Op : SU.getInstr()->all_defs())
      if (Op.getReg().isVirtual())
        Visit(SU.NodeNum, Op, /*IsWrite=*/true);
  }

  LiveIntervals &LIS = *DAG.getLIS();
  SlotIndex End = LIS.getInstructionIndex(*prev_nodbg(DAG.end(), DAG.begin()))
                      .getDeadSlot();
  for (auto [Part, Value] : Current)
    Model.Values[Value].IsLiveOut |=
        (getLiveLaneMask(Part.first, End, LIS, MRI) &
         getLanesOfChannel(Part.second))
            .any();
}

RegionModel::RegionModel(ScheduleDAGMI &DAG,
                         const GCNRPTracker::LiveRegSet &LiveIns)
    : Nodes(DAG.SUnits.size()) {
  addEdges(*this, DAG);
  addValues(*this, DAG);
  for (Node &N : Nodes)
    for (unsigned Index : N.Writes)
      if (const Value &V = Values[Index]; V.IsLiveOut || !V.Users.empty())
        N.Defines.of(V.IsVector) += V.Size;
  for (auto [Reg, Lanes] : LiveIns)
    LiveIn.of(!SIRegisterInfo::isSGPRClass(DAG.MRI.getRegClass(Reg))) +=
        SIRegisterInfo::getNumCoveredRegs(Lanes);
}

SmallVector<RegisterCount, 0>
RegionModel::getProfile(ArrayRef<unsigned> Order) const {
  SmallVector<RegisterCount, 0> Profile;
  Profile.reserve(Order.size());
  std::vector<unsigned> TimesRead(Values.size());
  RegisterCount Live = LiveIn;
  for (unsigned Index : Order) {
    for (unsigned Read : Nodes[Index].Reads)
      if (const Value &V = Values[Read];
          ++TimesRead[Read] == V.Users.size() && !V.IsLiveOut)
        Live.of(V.IsVector) -= V.Size;
    Live = Live + Nodes[Index].Defines;
    Profile.push_back(Live);
  }
  return Profile;
}

RegisterCount RegionModel::getPeak(ArrayRef<unsigned> Order) const {
  RegisterCount Peak = LiveIn;
  for (RegisterCount Live : getProfile(Order))
    Peak = Peak.max(Live);
  return Peak;
}

unsigned RegionModel::getTime(ArrayRef<unsigned> Order) const {
  std::vector<unsigned> ReadyAt(Nodes.size());
  unsigned Now = 0;
  for (unsigned Index : Order) {
    Now = std::max(Now + 1, ReadyAt[Index]);
    for (Edge E : Nodes[Index].Successors)
      ReadyAt[E.To] = std::max(ReadyAt[E.To], Now + E.Latency);
  }
  return Now;
}
