//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The greedy allocator spills a range after it has tried each register three
/// times: to assign, to evict and to split. With hundreds of registers and
/// thousands of ranges live at once, that is most of the compile time.
///
/// One sweep over the function drops the cheapest ranges wherever far more are
/// live than fit. It drops only those with few accesses, and none in a deeper
/// loop than the crowded point. A burst of accesses still shares one register.
///
/// Any spillable range may be spilled, so this only affects the code's speed.
///
//===----------------------------------------------------------------------===//

#include "CrowdedRanges.h"
#include "SplitKit.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/LiveRangeEdit.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/RegisterClassInfo.h"
#include "llvm/Target/TargetMachine.h"
#include <set>

using namespace llvm;

static LanewiseOptimization
    EarlySpill("early-spill",
               "AMDGPU: where several times too many values are "
               "live, the cheapest are spilled without a search");

/// With fewer ranges live at once, the search is quick enough.
static constexpr unsigned MinLiveRanges = 512;
static constexpr unsigned MaxOperands = 12;
/// In instructions.
static constexpr int MaxGapInBurst = 64;

namespace {

struct Range {
  LiveInterval *Interval;
  unsigned Units;
  /// The deepest loop that accesses it, or UINT_MAX if it must stay.
  unsigned Depth;
  bool Dropped = false;
};

/// A segment's start or end.
struct Event {
  SlotIndex At;
  bool Starts;
  unsigned Owner;
};

class Sweep {
public:
  Sweep(MachineFunction &MF, LiveIntervals &LIS, const MachineLoopInfo &Loops)
      : MRI(MF.getRegInfo()), TRI(*MRI.getTargetRegisterInfo()), LIS(LIS),
        Loops(Loops), UsableUnits(TRI.getNumRegUnits()) {}

  void add(LiveInterval &Interval, const RegisterClassInfo &Classes);
  SmallVector<LiveInterval *> run();

private:
  unsigned getAccessDepth(const LiveInterval &Interval) const;
  /// The allocator is left twice what fits, since it chooses better.
  unsigned getCapacity() const { return 2 * UsableUnits.count(); }
  bool isOverfull() const;

  const MachineRegisterInfo &MRI;
  const TargetRegisterInfo &TRI;
  LiveIntervals &LIS;
  const MachineLoopInfo &Loops;
  BitVector UsableUnits;
  SmallPtrSet<const TargetRegisterClass *, 8> Counted;
  SmallVector<Range, 0> Ranges;
  SmallVector<Event, 0> Events;
};

} // namespace

unsigned Sweep::getAccessDepth(const LiveInterval &Interval) const {
  auto Operands = MRI.reg_nodbg_operands(Interval.reg());
  if (!Interval.isSpillable() || hasNItemsOrMore(Operands, MaxOperands + 1))
    return UINT_MAX;
  unsigned Depth = 0;
  for (const MachineOperand &MO : Operands)
    Depth = std::max(Depth, Loops.getLoopDepth(MO.getParent()->getParent()));
  return Depth;
}

void Sweep::add(LiveInterval &Interval, const RegisterClassInfo &Classes) {
  const TargetRegisterClass *Class = MRI.getRegClass(Interval.reg());
  if (Counted.insert(Class).second)
    for (MCPhysReg Reg : Classes.getOrder(Class))
      for (MCRegUnit Unit : TRI.regunits(Reg))
        UsableUnits.set(static_cast<unsigned>(Unit));
  const unsigned Owner = Ranges.size();
  for (const LiveRange::Segment &Segment : Interval)
    Events.append({{Segment.start, true, Owner}, {Segment.end, false, Owner}});
  const unsigned Units = range_size(TRI.regunits(Class->getRegister(0)));
  Ranges.push_back({&Interval, Units, getAccessDepth(Interval)});
}

bool Sweep::isOverfull() const {
  const unsigned Limit = getCapacity();
  unsigned Live = 0, Units = 0;
  return any_of(Events, [&](const Event &E) {
    const int Sign = E.Starts ? 1 : -1;
    Live += Sign;
    Units += Sign * Ranges[E.Owner].Units;
    return Live > MinLiveRanges && Units > Limit;
  });
}

SmallVector<LiveInterval *> Sweep::run() {
  sort(Events, [](const Event &A, const Event &B) {
    return std::tie(A.At, A.Starts, A.Owner) <
           std::tie(B.At, B.Starts, B.Owner);
  });
  if (!isOverfull())
    return {};

  // The live ranges by depth, then weight.
  std::set<std::tuple<unsigned, float, unsigned>> Live;
  SmallVector<LiveInterval *> Dropped;
  const unsigned Capacity = getCapacity();
  unsigned Units = 0;
  for (const Event &E : Events) {
    const Range &R = Ranges[E.Owner];
    if (R.Dropped)
      continue;
    const std::tuple Key(R.Depth, R.Interval->weight(), E.Owner);
    if (!E.Starts) {
      Live.erase(Key);
      Units -= R.Units;
      continue;
    }
    Live.insert(Key);
    Units += R.Units;
    while (Units > Capacity) {
      Range &Cheapest = Ranges[std::get<2>(*Live.begin())];
      if (Cheapest.Depth > Loops.getLoopDepth(LIS.getMBBFromIndex(E.At)))
        break;
      Live.erase(Live.begin());
      Units -= Cheapest.Units;
      Cheapest.Dropped = true;
      Dropped.push_back(Cheapest.Interval);
    }
  }
  if (Dropped.empty() ||
      !EarlySpill.shouldApply(*MRI.reg_instr_nodbg_begin(Dropped[0]->reg()),
                              "spilled values without a search"))
    return {};
  return Dropped;
}

SmallVector<LiveInterval *>
llvm::findCrowdedOutRanges(MachineFunction &MF, LiveIntervals &LIS,
                           const MachineLoopInfo &Loops,
                           const RegisterClassInfo &Classes,
                           function_ref<bool(Register)> IsAllocated) {
  if (!MF.getTarget().getTargetTriple().isAMDGCN() || !EarlySpill.isEnabled())
    return {};
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<Register, 0> Regs;
  for (unsigned Index : seq(MRI.getNumVirtRegs()))
    if (Register Reg = Register::index2VirtReg(Index);
        !MRI.reg_nodbg_empty(Reg) && IsAllocated(Reg))
      Regs.push_back(Reg);
  if (Regs.size() <= MinLiveRanges)
    return {};
  Sweep Ranges(MF, LIS, Loops);
  for (Register Reg : Regs)
    Ranges.add(LIS.getInterval(Reg), Classes);
  return Ranges.run();
}

bool llvm::splitAroundBursts(SplitAnalysis &Analysis, SplitEditor &Editor,
                             LiveRangeEdit &Edit, LiveIntervals &LIS) {
  const ArrayRef<SlotIndex> Accesses = Analysis.getUseSlots();
  Editor.reset(Edit);
  for (ArrayRef<SlotIndex> Rest = Accesses; !Rest.empty();) {
    const SlotIndex Limit =
        Analysis.getLastSplitPoint(LIS.getMBBFromIndex(Rest.front()));
    size_t Size = 1;
    while (Size < Rest.size() && Rest[Size] < Limit &&
           Rest[Size - 1].getApproxInstrDistance(Rest[Size]) <=
               MaxGapInBurst * SlotIndex::InstrDist / 4)
      ++Size;
    if (Size > 1 && Size < Accesses.size()) {
      Editor.openIntv();
      const SlotIndex Start = Editor.enterIntvBefore(Rest.front());
      Editor.useIntv(Start, Editor.leaveIntvAfter(Rest[Size - 1]));
    }
    Rest = Rest.drop_front(Size);
  }
  if (Edit.empty())
    return false;
  SmallVector<unsigned> Origins;
  Editor.finish(&Origins);
  for (auto [Reg, Origin] : zip(Edit.regs(), Origins))
    if (LiveInterval &Part = LIS.getInterval(Reg);
        Origin == 0 && Part.isSpillable())
      Part.setWeight(CrowdedOutWeight);
  return true;
}
