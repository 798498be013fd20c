//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Both are list schedulers that look at a bounded number of instructions for
/// each choice, so their time is linear.
///
//===----------------------------------------------------------------------===//

#include "GCNRegionOrders.h"

using namespace llvm;

static constexpr unsigned Window = 256;

/// Works from the bottom, taking what adds the fewest live values. Among equals
/// it takes what became ready last, which finishes one expression at a time.
RegionOrder llvm::orderForRegisters(const RegionModel &Model) {
  const unsigned Size = Model.Nodes.size();
  std::vector<SmallVector<unsigned, 4>> Predecessors(Size);
  std::vector<unsigned> Waiting(Size);
  SmallVector<unsigned> Ready;
  for (auto [Index, N] : enumerate(Model.Nodes)) {
    for (RegionModel::Edge E : N.Successors)
      Predecessors[E.To].push_back(Index);
    Waiting[Index] = N.Successors.size();
    if (N.Successors.empty())
      Ready.push_back(Index);
  }
  BitVector Live(Model.Values.size());
  for (auto [Index, V] : enumerate(Model.Values))
    Live[Index] = V.IsLiveOut;
  auto GetGrowth = [&](unsigned Index) {
    const RegionModel::Node &N = Model.Nodes[Index];
    int Growth = -N.Defines.Vector;
    for (unsigned V : N.Reads)
      if (Model.Values[V].IsVector && !Live[V])
        Growth += Model.Values[V].Size;
    return Growth;
  };

  RegionOrder Order(Size);
  for (unsigned &Slot : reverse(Order)) {
    auto Recent = reverse(MutableArrayRef(Ready).take_back(Window / 4));
    auto Best = min_element(Recent, [&](unsigned A, unsigned B) {
      return GetGrowth(A) < GetGrowth(B);
    });
    Slot = *Best;
    Ready.erase(&*Best);
    for (unsigned V : Model.Nodes[Slot].Reads)
      Live.set(V);
    for (unsigned Earlier : Predecessors[Slot])
      if (!--Waiting[Earlier])
        Ready.push_back(Earlier);
  }
  return Order;
}

namespace {

/// The rest of the base order is always a way to finish. Profile holds its
/// register use, given what has been taken out of turn.
class LatencyScheduler {
public:
  LatencyScheduler(const RegionModel &Model, ArrayRef<unsigned> Base,
                   RegisterCount Budget);

  RegionOrder run();

private:
  RegisterCount getGrowth(const RegionModel::Node &N) const;
  unsigned choose() const;
  void take(unsigned Position);

  const RegionModel &Model;
  ArrayRef<unsigned> Base;
  const RegisterCount Budget;
  SmallVector<RegisterCount, 0> Profile;
  RegisterCount Live;
  /// By instruction.
  std::vector<unsigned> Waiting, ReadyAt;
  /// By position in Base.
  BitVector Taken;
  /// By value: the positions of its readers, ascending, and how many are left.
  std::vector<SmallVector<unsigned, 2>> Readers;
  std::vector<unsigned> ReadersLeft;
  unsigned Head = 0, Now = 0;
  /// How many instructions that lead to a load wait for no other.
  unsigned ReadyForLoads = 0;
};

} // namespace

LatencyScheduler::LatencyScheduler(const RegionModel &Model,
                                   ArrayRef<unsigned> Base,
                                   RegisterCount Budget)
    : Model(Model), Base(Base), Budget(Budget), Profile(Model.getProfile(Base)),
      Live(Model.LiveIn), Waiting(Base.size()), ReadyAt(Base.size()),
      Taken(Base.size()), Readers(Model.Values.size()),
      ReadersLeft(Model.Values.size()) {
  for (auto [Position, Index] : enumerate(Base)) {
    Waiting[Index] = Model.Nodes[Index].NumPredecessors;
    ReadyForLoads += !Waiting[Index] && Model.Nodes[Index].LeadsToLoad;
    for (unsigned V : Model.Nodes[Index].Reads) {
      Readers[V].push_back(Position);
      ++ReadersLeft[V];
    }
  }
}

RegisterCount LatencyScheduler::getGrowth(const RegionModel::Node &N) const {
  RegisterCount Growth = N.Defines;
  for (unsigned V : N.Reads)
    if (ReadersLeft[V] == 1 && !Model.Values[V].IsLiveOut)
      Growth.of(Model.Values[V].IsVector) -= Model.Values[V].Size;
  return Growth;
}

/// The first that leads to a load and can issue now; else the first to be able
/// to issue.
unsigned LatencyScheduler::choose() const {
  unsigned Best = Head, BestTime = UINT_MAX;
  RegisterCount Crossed = Live;
  bool LoadWasRefused = false;
  for (unsigned Position :
       seq(Head, std::min<unsigned>(Head + Window, Base.size()))) {
    if (Taken[Position])
      continue;
    const unsigned Index = Base[Position];
    const RegionModel::Node &N = Model.Nodes[Index];
    const unsigned Time = std::max(ReadyAt[Index], Now + 1);
    bool IsUrgent = N.LeadsToLoad && Time == Now + 1 && !LoadWasRefused;
    if (!Waiting[Index] && (IsUrgent || Time < BestTime)) {
      RegisterCount Growth = getGrowth(N), Use = Crossed + Growth;
      bool Fits = Position == Head ||
                  ((Growth.Vector <= 0 || Use.Vector <= Budget.Vector) &&
                   (Growth.Scalar <= 0 || Use.Scalar <= Budget.Scalar));
      if (Fits && IsUrgent)
        return Position;
      if (Fits)
        std::tie(Best, BestTime) = std::pair(Position, Time);
      // Later loads would take the registers that this one is waiting for.
      LoadWasRefused |= !Fits && N.IsLoad;
    }
    // Only something that leads to a load can beat what issues now.
    if (BestTime == Now + 1 && (LoadWasRefused || !ReadyForLoads))
      break;
    Crossed = Crossed.max(Profile[Position]);
  }
  return Best;
}

void LatencyScheduler::take(unsigned Position) {
  const RegionModel::Node &N = Model.Nodes[Base[Position]];
  Live = Live + getGrowth(N);
  Taken.set(Position);
  for (unsigned Crossed : seq(Head, Position))
    Profile[Crossed] = Profile[Crossed] + N.Defines;
  for (unsigned V : N.Reads) {
    --ReadersLeft[V];
    if (Readers[V].back() != Position || Model.Values[V].IsLiveOut)
      continue;
    while (!Readers[V].empty() && Taken[Readers[V].back()])
      Readers[V].pop_back();
    for (unsigned Freed :
         seq(Readers[V].empty() ? Head : Readers[V].back(), Position))
      Profile[Freed].of(Model.Values[V].IsVector) -= Model.Values[V].Size;
  }

  Now = std::max(Now + 1, ReadyAt[Base[Position]]);
  for (RegionModel::Edge E : N.Successors) {
    ReadyAt[E.To] = std::max(ReadyAt[E.To], Now + E.Latency);
    ReadyForLoads += !--Waiting[E.To] && Model.Nodes[E.To].LeadsToLoad;
  }
  ReadyForLoads -= N.LeadsToLoad;
  while (Head != Base.size() && Taken[Head])
    ++Head;
}

RegionOrder LatencyScheduler::run() {
  RegionOrder Order;
  while (Head != Base.size()) {
    unsigned Position = choose();
    Order.push_back(Base[Position]);
    take(Position);
  }
  return Order;
}

RegionOrder llvm::orderForLatency(const RegionModel &Model,
                                  ArrayRef<unsigned> Base,
                                  RegisterCount Budget) {
  return LatencyScheduler(Model, Base, Budget).run();
}
