//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs the work-items of each workgroup in turn.
///
/// A work-item runs until it needs the others: at a barrier, at a cross-lane
/// operation, or at the end of a round of a loop. Of a wave's waiting lanes,
/// those that are least far on go next. Lanes that a branch has parted
/// therefore meet again as soon as the control flow lets them, as they do on a
/// GPU.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {

class Workgroup {
public:
  Workgroup(Session &S, Dim3 ID) : S(S), Items(S.L.Block.count()) {
    for (auto [Index, Item] : enumerate(Items)) {
      Item.Index = Index;
      Item.Workgroup = ID;
    }
  }

  Error run(const Function &Kernel, ArrayRef<Scalar> Arguments);

private:
  void runAlone(WorkItem &Item);
  bool advance(MutableArrayRef<WorkItem> Wave);
  bool releaseBarrier();
  void resume(ArrayRef<WorkItem *> Together, const Step *At);
  FaultSite site() const;

  Session &S;
  std::vector<WorkItem> Items;
  uint64_t Steps = 0;
  /// What is running, for the message if it fails.
  const WorkItem *Current = nullptr;
  const Step *CurrentStep = nullptr;
};

} // namespace

/// The step at which a work-item waits for a barrier or a wave operation.
static const Step &waitingStep(const WorkItem &Item) {
  const Frame &Top = Item.Stack.back();
  return Top.Function->Steps[Top.Next - 1];
}

/// A key that is smaller for a lane that is less far on.
static SmallVector<unsigned, 8> progress(const WorkItem &Item) {
  SmallVector<unsigned, 8> Key;
  for (const Frame &F : Item.Stack)
    Key.push_back(F.Next * 2);
  if (Item.State == ItemState::AtLoopEnd) {
    // Of loops that end together, the inner one, which starts later, is first.
    Key.back() = (Item.LoopEnd + 1) * 2 + 1;
    Key.push_back(~Item.Stack.back().Next);
  }
  return Key;
}

void Workgroup::runAlone(WorkItem &Item) {
  while (Item.State == ItemState::Running && !S.Failed &&
         Steps <= S.L.StepLimit) {
    Frame &Top = Item.Stack.back();
    Current = &Item;
    CurrentStep = &Top.Function->Steps[Top.Next++];
    CurrentStep->Run(Item, *CurrentStep);
    ++Steps;
  }
}

void Workgroup::resume(ArrayRef<WorkItem *> Together, const Step *At) {
  for (WorkItem *Item : make_filter_range(reverse(Together), identity())) {
    Item->State = ItemState::Running;
    Current = Item;
  }
  if (At) {
    CurrentStep = At;
    At->RunTogether(Together, *At);
  }
}

/// Returns false if every lane has ended or is at a barrier.
bool Workgroup::advance(MutableArrayRef<WorkItem> Wave) {
  SmallVector<WorkItem *, 64> Together(S.WaveSize);
  SmallVector<unsigned, 8> Least;
  const Step *At = nullptr;
  for (auto [Lane, Item] : enumerate(Wave)) {
    runAlone(Item);
    bool AtOperation = Item.State == ItemState::AtWaveOperation;
    if (!AtOperation && Item.State != ItemState::AtLoopEnd)
      continue;
    SmallVector<unsigned, 8> Key = progress(Item);
    const Step *Waiting = AtOperation ? &waitingStep(Item) : nullptr;
    if (Least.empty() || Key < Least) {
      fill(Together, nullptr);
      Least = Key;
      At = Waiting;
    }
    // Indirect calls can take lanes to the same place in different functions.
    if (Key == Least && Waiting == At)
      Together[Lane] = &Item;
  }
  if (S.Failed || Steps > S.L.StepLimit || Least.empty())
    return false;
  resume(Together, At);
  return true;
}

/// Returns false if every work-item has ended.
bool Workgroup::releaseBarrier() {
  std::vector<WorkItem *> Waiting;
  for (WorkItem &Item : Items)
    if (Item.State == ItemState::AtBarrier)
      Waiting.push_back(&Item);
  if (Waiting.empty())
    return false;
  const Step &At = waitingStep(*Waiting.front());
  // Hardware only counts arrivals, so it forgives a plain barrier's divergence.
  auto Differs = [&](WorkItem *Item) {
    const Step &Other = waitingStep(*Item);
    return &Other != &At && (S.Strict || At.Result.Count || Other.Result.Count);
  };
  if (any_of(Waiting, Differs) ||
      (S.Strict && Waiting.size() != Items.size())) {
    Current = Waiting.front();
    CurrentStep = &At;
    S.fail(FaultKind::Deadlock, "not all work-items reach this barrier");
    return false;
  }
  S.passBarrier();
  resume(Waiting, &At);
  return true;
}

FaultSite Workgroup::site() const {
  FaultSite Site = {"", "the kernel's start", Current->Workgroup,
                    Current->Index / S.WaveSize, Current->Index % S.WaveSize};
  if (CurrentStep) {
    std::string Text;
    raw_string_ostream(Text) << *CurrentStep->Source;
    Site.Instruction = StringRef(Text).trim();
    Site.Location = ("@" + CurrentStep->Source->getFunction()->getName()).str();
  }
  return Site;
}

Error Workgroup::run(const Function &Kernel, ArrayRef<Scalar> Arguments) {
  S.startWorkgroup();
  Current = &Items.front();
  for (WorkItem &Item : Items)
    S.enter(Item, Kernel, Arguments);
  for (bool Busy = true; Busy;) {
    Busy = false;
    for (size_t First = 0; First < Items.size(); First += S.WaveSize)
      Busy |=
          advance(MutableArrayRef(Items).slice(First).take_front(S.WaveSize));
    if (Steps > S.L.StepLimit)
      return makeStepLimitFault(S.L, site());
    Busy = !S.Failed && (Busy || releaseBarrier());
  }
  if (S.Failed)
    return makeFault(S.Failed->Kind, S.Failed->Detail, site());
  return Error::success();
}

Error host::runGrid(Session &S, const Function &Kernel,
                    ArrayRef<Scalar> Arguments) {
  for (uint64_t Index = 0; Index != S.L.Grid.count(); ++Index)
    if (Error E =
            Workgroup(S, S.L.Grid.unflatten(Index)).run(Kernel, Arguments))
      return E;
  return Error::success();
}
