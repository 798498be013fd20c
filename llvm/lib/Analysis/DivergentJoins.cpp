//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each successor of the branch sends its own label forward, and a block that
/// gets two labels is a join, which sends on a new one. No other label can
/// enter the blocks that a labelled block dominates, so a label skips to their
/// frontier. That makes the time independent of how much code a branch
/// encloses.
///
/// The header of a loop around the branch waits for the rest of the loop. Its
/// label stands for the lanes that go round again, and reaches every exit.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/DivergentJoins.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include <queue>

using namespace llvm;

bool DivergentJoins::isApplicable(const CycleInfo &Cycles) {
  SmallVector<const Cycle *> Work(Cycles.toplevel_cycles());
  while (!Work.empty()) {
    const Cycle *Next = Work.pop_back_val();
    if (!Next->isReducible())
      return false;
    append_range(Work, Next->children());
  }
  return true;
}

DivergentJoins::DivergentJoins(const Function &F,
                               const SSAContext::DominatorTreeT &DT,
                               const CycleInfo &Cycles)
    : Cycles(Cycles), Nodes(F.getMaxBlockNumber()) {
  unsigned Count = 0;
  for (const BasicBlock *Block : post_order(&F)) {
    const Cycle *Around = Cycles.getCycle(Block);
    if (Around && Around->getHeader() == Block)
      Around = Around->getParentCycle();
    Node &Own = Nodes[Block->getNumber()];
    Own.PostOrder = Count++;
    SmallSetVector<const BasicBlock *, 8> Reached(from_range,
                                                  successors(Block));
    for (unsigned At = 0; At < Reached.size(); ++At) {
      const BasicBlock *Next = Reached[At];
      if (!DT.dominates(Block, Next) || (Around && !Around->contains(Next)))
        Own.Frontier.push_back(Next);
      else if (Next != Block)
        Reached.insert_range(getNode(Next).Frontier);
    }
  }
}

DivergentJoins::Result DivergentJoins::find(const BasicBlock &Branch) const {
  Result Found;
  SmallDenseMap<const BasicBlock *, const BasicBlock *, 8> Labels;
  // Deeper loops around the branch come first, each with its header last.
  using Turn = std::tuple<unsigned, bool, unsigned, const BasicBlock *>;
  std::priority_queue<Turn, SmallVector<Turn, 8>> Waiting;
  Cycle *Innermost = Cycles.getCycle(&Branch);

  // Returns whether the label meets another.
  auto Send = [&](const BasicBlock *Label, const BasicBlock *To) {
    auto [Entry, IsNew] = Labels.try_emplace(To, Label);
    if (IsNew) {
      const Cycle *Shared =
          Cycles.getSmallestCommonCycle(Innermost, Cycles.getCycle(To));
      Waiting.emplace(Shared ? Shared->getDepth() : 0,
                      !Shared || Shared->getHeader() != To,
                      getNode(To).PostOrder, To);
    }
    if (Entry->second == Label)
      return false;
    Entry->second = To;
    return true;
  };

  for (const BasicBlock *Successor : successors(&Branch)) {
    Send(Successor, Successor);
    if (Innermost && !Innermost->contains(Successor))
      Found.LoopExits.push_back(Successor);
  }
  while (Waiting.size() > 1) {
    auto [Depth, IsPlain, PostOrder, Block] = Waiting.top();
    Waiting.pop();
    const BasicBlock *Label = Labels.at(Block);
    SmallVector<BasicBlock *> Exits;
    if (!IsPlain)
      Cycles.getCycle(Block)->getExitBlocks(Exits);
    for (const BasicBlock *Exit : Exits)
      if (Send(Label, Exit))
        Found.LoopExits.push_back(Exit);
    if (IsPlain)
      for (const BasicBlock *Next : getNode(Block).Frontier)
        if (Send(Label, Next))
          Found.Joins.push_back(Next);
  }
  return Found;
}
