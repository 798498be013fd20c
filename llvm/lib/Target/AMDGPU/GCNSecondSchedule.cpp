//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The machine scheduler sees register pressure only when it is too late, and
/// then falls back on the original order, which waits for each load in turn.
/// This starts from an order that is known to fit, and moves loads up for as
/// long as it still does. If nothing fits, it also tries an order made to save
/// registers.
///
/// Fewer spills come first, then more waves for the time taken. Every order
/// respects the scheduler's own dependences.
///
//===----------------------------------------------------------------------===//

#include "GCNSecondSchedule.h"
#include "GCNRegionOrders.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/MachineScheduler.h"

using namespace llvm;

static LanewiseOptimization SecondSchedule(
    "second-schedule",
    "AMDGPU: reorders a region that waits, spills or just misses a wave");

/// The allocator needs a few registers more than are live at once.
static constexpr int VectorMargin = 3, ScalarMargin = 16;
/// An order that keeps them all busy throughout packs worse still.
static constexpr int UsableEighths = 7;

namespace {

struct Candidate {
  RegionOrder Order;
  RegisterCount Peak;
  /// How many registers would not fit at all.
  int Excess;
  unsigned Waves, Time;

  /// A register is worth a little time, and any change must gain some.
  bool isBetterThan(const Candidate &Other) const {
    if (Excess != Other.Excess)
      return Excess < Other.Excess;
    int Extra = std::max(Peak.Vector - Other.Peak.Vector, 0);
    return uint64_t(Time) * Other.Waves * (208 + Extra) <
           uint64_t(Other.Time) * Waves * 200;
  }
};

class Judge {
public:
  Judge(const RegionModel &Model, const MachineFunction &MF, unsigned Occupancy)
      : Model(Model), ST(MF.getSubtarget<GCNSubtarget>()), Occupancy(Occupancy),
        Most{static_cast<int>(std::min(ST.getMaxNumVGPRs(MF),
                                       ST.getAddressableNumArchVGPRs())),
             static_cast<int>(ST.getMaxNumSGPRs(MF))} {}

  Candidate assess(RegionOrder Order) const;
  RegisterCount getBudget(unsigned Waves) const;

private:
  const RegionModel &Model;
  const GCNSubtarget &ST;
  const unsigned Occupancy;
  const RegisterCount Most;
};

} // namespace

Candidate Judge::assess(RegionOrder Order) const {
  RegisterCount Peak = Model.getPeak(Order);
  int Vector = Peak.Vector + VectorMargin;
  unsigned Waves = std::min(
      {Occupancy, ST.getOccupancyWithNumVGPRs(std::min(Vector, Most.Vector), 0),
       ST.getOccupancyWithNumSGPRs(Peak.Scalar)});
  int Excess = std::max(Vector - Most.Vector, 0) +
               std::max(Peak.Scalar - Most.Scalar, 0);
  unsigned Time = Model.getTime(Order);
  return {std::move(Order), Peak, Excess, Waves, Time};
}

RegisterCount Judge::getBudget(unsigned Waves) const {
  int Vector = std::min<int>(ST.getMaxNumVGPRs(Waves, 0), Most.Vector);
  return {(Vector - VectorMargin) * UsableEighths / 8,
          std::min<int>(ST.getMaxNumSGPRs(Waves, true), Most.Scalar) -
              ScalarMargin};
}

/// Such as an argument of a call. Set early, it would stand in the way of the
/// tuples that are still to be allocated.
static bool setsFixedVectorRegister(const MachineInstr &MI) {
  return any_of(MI.all_defs(), [](const MachineOperand &Def) {
    const MachineFunction &MF = *Def.getParent()->getMF();
    return Def.getReg().isPhysical() &&
           MF.getSubtarget<GCNSubtarget>().getRegisterInfo()->isVectorRegister(
               MF.getRegInfo(), Def.getReg());
  });
}

/// The model knows nothing of matrix pipelines, AGPRs or the order of exports.
static bool isModelled(const SUnit &SU) {
  const MachineInstr &MI = *SU.getInstr();
  return !SIInstrInfo::isMAI(MI) && !SIInstrInfo::isWMMA(MI) &&
         !SIInstrInfo::isSWMMAC(MI) && !SIInstrInfo::isEXP(MI) &&
         !setsFixedVectorRegister(MI) &&
         !is_contained({AMDGPU::SCHED_BARRIER, AMDGPU::SCHED_GROUP_BARRIER,
                        AMDGPU::IGLP_OPT},
                       MI.getOpcode());
}

static bool respectsEdges(const RegionModel &Model) {
  return all_of(enumerate(Model.Nodes), [](auto N) {
    return all_of(N.value().Successors,
                  [&](RegionModel::Edge E) { return E.To > N.index(); });
  });
}

std::vector<MachineInstr *>
llvm::findBetterSchedule(ScheduleDAGMI &DAG,
                         const GCNRPTracker::LiveRegSet &LiveIns,
                         unsigned Occupancy) {
  if (!SecondSchedule.isEnabled() || DAG.SUnits.size() < 4 ||
      DAG.MF.getInfo<SIMachineFunctionInfo>()->isDynamicVGPREnabled() ||
      !all_of(DAG.SUnits, isModelled))
    return {};
  const RegionModel Model(DAG, LiveIns);
  const Judge Judge(Model, DAG.MF, Occupancy);
  RegionOrder Scheduled;
  for (MachineInstr &MI : DAG)
    if (const SUnit *SU = DAG.getSUnit(&MI))
      Scheduled.push_back(SU->NodeNum);
  SmallVector<Candidate, 3> Bases = {Judge.assess(std::move(Scheduled))};
  Candidate Best = Bases.front();
  const bool Fits = !Best.Excess && Best.Waves == Occupancy;
  if (Fits && Best.Time * 8 < Best.Order.size() * 9)
    return {};
  // The scheduler goes back to the original order rather than lose a wave.
  unsigned LeastWaves = 0;
  if (respectsEdges(Model)) {
    Bases.push_back(
        Judge.assess(to_vector<0>(seq<unsigned>(Best.Order.size()))));
    LeastWaves = Bases.back().Waves;
    if (Best.Waves < LeastWaves)
      Best = Bases.back();
  }
  if (!Fits || Best.Peak.Vector > Judge.getBudget(Occupancy).Vector / 2)
    Bases.push_back(Judge.assess(orderForRegisters(Model)));

  // First with no more registers than the region had, then with all it can get.
  const int Had = Best.Peak.Vector;
  for (bool IsThrifty : {true, false})
    for (const Candidate &Base : Bases) {
      RegisterCount Budget = Judge.getBudget(Base.Waves);
      if (Base.Excess > Best.Excess || Base.Waves < LeastWaves ||
          (IsThrifty && Had >= Budget.Vector))
        continue;
      if (IsThrifty)
        Budget.Vector = Had;
      Candidate New = Judge.assess(orderForLatency(Model, Base.Order, Budget));
      if (New.isBetterThan(Best))
        Best = std::move(New);
    }

  const Candidate &Old = Bases.front();
  if (Best.Order == Old.Order ||
      !SecondSchedule.shouldApply(*DAG.SUnits.front().getInstr(),
                                  "reordered from " + Twine(Old.Peak.Vector) +
                                      " VGPRs and " + Twine(Old.Time) +
                                      " slots to " + Twine(Best.Peak.Vector) +
                                      " and " + Twine(Best.Time)))
    return {};
  std::vector<MachineInstr *> Instructions;
  for (unsigned Index : Best.Order)
    Instructions.push_back(DAG.SUnits[Index].getInstr());
  return Instructions;
}
