//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns a function into steps, and implements control flow.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {

constexpr uint64_t MaxFrameScalars = 1 << 20;

/// A jump from one block to another.
struct Edge {
  unsigned Target;
  /// For a jump backwards, the last step of the loop that it repeats.
  std::optional<unsigned> LoopEnd;
  /// The incoming value and the result of each phi.
  SmallVector<std::pair<Slots, Slots>, 2> Copies;

  void take(WorkItem &Item) const;
};

class Translator {
public:
  Translator(const Function &F, Session &S) : F(F), S(S) {
    Cycles.compute(const_cast<Function &>(F));
  }

  std::unique_ptr<Code> run();

private:
  void layOut(ArrayRef<const BasicBlock *> Blocks, const Cycle *Around);
  Slots slotsOf(const Value *V);
  Edge edge(const BasicBlock *From, const BasicBlock *To);
  Action jump(const Instruction &I);
  Action call(const CallInst &I);
  Action intrinsic(const IntrinsicInst &I, Step &New);
  Action action(const Instruction &I, Step &New);
  Action failure(FaultKind Kind, const Twine &Detail) const;

  const Function &F;
  Session &S;
  CycleInfo Cycles;
  std::unique_ptr<Code> Result = std::make_unique<Code>();
  DenseMap<const Value *, Slots> Places;
  DenseMap<const BasicBlock *, unsigned> FirstStep, LoopEnds;
};

} // namespace

static Scalars gather(WorkItem &Item, ArrayRef<Slots> Places) {
  Scalars Values;
  for (Slots Place : Places)
    append_range(Values, Item[Place]);
  return Values;
}

void Edge::take(WorkItem &Item) const {
  // Phis all read before any of them writes.
  SmallVector<Scalar, 16> Incoming;
  for (auto [From, To] : Copies)
    append_range(Incoming, Item[From]);
  Scalar *Next = Incoming.data();
  for (auto [From, To] : Copies)
    for (Scalar &Phi : Item[To])
      Phi = std::move(*Next++);
  Item.Stack.back().Next = Target;
  if (LoopEnd) {
    Item.State = ItemState::AtLoopEnd;
    Item.LoopEnd = *LoopEnd;
  }
}

/// Appends the steps of \p Blocks, which are those of the cycle \p Around or of
/// the whole function, in topological order. An inner cycle counts as one node.
void Translator::layOut(ArrayRef<const BasicBlock *> Blocks,
                        const Cycle *Around) {
  const BasicBlock *Start = Around ? Around->getHeader() : &F.getEntryBlock();
  auto InnerCycle = [&](const BasicBlock *Block) {
    const Cycle *Inner = nullptr;
    for (const Cycle *C = Cycles.getCycle(Block); C != Around;
         C = C->getParentCycle())
      Inner = C;
    return Inner;
  };
  auto Node = [&](const BasicBlock *Block) {
    const Cycle *Inner = InnerCycle(Block);
    return Inner ? Inner->getHeader() : Block;
  };
  DenseMap<const BasicBlock *, SmallVector<const BasicBlock *, 2>> Successors;
  DenseMap<const BasicBlock *, unsigned> Predecessors;
  for (const BasicBlock *From : Blocks)
    for (const BasicBlock *To : successors(From))
      if (To != Start && (!Around || Around->contains(To)) &&
          Node(From) != Node(To)) {
        Successors[Node(From)].push_back(Node(To));
        ++Predecessors[Node(To)];
      }

  std::vector<Step> &Steps = Result->Steps;
  for (SmallVector<const BasicBlock *> Ready = {Start}; !Ready.empty();) {
    const BasicBlock *Block = Ready.pop_back_val();
    if (const Cycle *Inner = InnerCycle(Block)) {
      layOut(to_vector_of<const BasicBlock *>(Inner->blocks()), Inner);
      LoopEnds[Block] = Steps.size() - 1;
    } else {
      FirstStep[Block] = Steps.size();
      for (const Instruction &I :
           make_range(Block->getFirstNonPHIIt(), Block->end()))
        Steps.emplace_back().Source = &I;
    }
    for (const BasicBlock *Next : Successors.lookup(Block))
      if (--Predecessors[Next] == 0)
        Ready.push_back(Next);
  }
}

Slots Translator::slotsOf(const Value *V) {
  auto [Place, IsNew] = Places.try_emplace(V);
  if (!IsNew)
    return Place->second;
  std::vector<Scalar> &Frame = Result->NewFrame;
  uint64_t Count = countScalars(V->getType());
  if (Count > MaxFrameScalars - Frame.size() || V->getType()->isScalableTy()) {
    S.fail(FaultKind::Unsupported,
           "the values of " + F.getName() + " are too large");
    return {};
  }
  Place->second = {unsigned(Frame.size()), unsigned(Count)};
  Scalars Values;
  if (auto *C = dyn_cast<Constant>(V))
    S.evaluate(*C, Values);
  append_range(Frame, Values);
  Frame.resize(Place->second.First + Count);
  return Place->second;
}

Edge Translator::edge(const BasicBlock *From, const BasicBlock *To) {
  Edge E = {FirstStep.at(To), std::nullopt, {}};
  if (E.Target <= FirstStep.at(From))
    E.LoopEnd = LoopEnds.at(To);
  for (const PHINode &Phi : To->phis())
    E.Copies.push_back(
        {slotsOf(Phi.getIncomingValueForBlock(From)), slotsOf(&Phi)});
  return E;
}

Action Translator::jump(const Instruction &I) {
  SmallVector<Edge, 2> Edges;
  for (const BasicBlock *To : successors(&I))
    Edges.push_back(edge(I.getParent(), To));
  if (Edges.size() == 1)
    return [Edges](WorkItem &Item, const Step &) { Edges[0].take(Item); };
  auto *Switch = dyn_cast<SwitchInst>(&I);
  return [&S = S, Switch, Edges](WorkItem &Item, const Step &This) {
    const Scalar &Condition = Item.operand(This, 0);
    S.requireExact(Condition, "the branch condition");
    if (!Switch)
      return Edges[Condition.Bits.isZero()].take(Item);
    for (const auto &Case : Switch->cases())
      if (Case.getCaseValue()->getValue() == Condition.Bits)
        return Edges[Case.getSuccessorIndex()].take(Item);
    Edges[0].take(Item);
  };
}

static void leave(WorkItem &Item, const Step &This) {
  Scalars Values = gather(Item, This.Operands);
  Item.Private.popTo(Item.Stack.back().OuterObjects);
  Item.Stack.pop_back();
  if (Item.Stack.empty()) {
    Item.State = ItemState::Done;
    return;
  }
  const Frame &Caller = Item.Stack.back();
  copy(Values, Item[Caller.Function->Steps[Caller.Next - 1].Result].begin());
}

static void doNothing(WorkItem &, const Step &) {}

static void copyOperand(WorkItem &Item, const Step &This) {
  copy(Item[This.Operands[0]], Item[This.Result].begin());
}

Action Translator::call(const CallInst &I) {
  if (auto *Asm = dyn_cast<InlineAsm>(I.getCalledOperand())) {
    // Empty assembly only hides a value, or memory, from the optimizer.
    if (!Asm->getAsmString().empty())
      return nullptr;
    if (I.getType()->isVoidTy())
      return doNothing;
    bool Tied = I.arg_size() == 1 &&
                Asm->getConstraintString().contains(",0") &&
                I.getArgOperand(0)->getType() == I.getType();
    return Tied ? copyOperand : Action();
  }
  Slots Target = slotsOf(I.getCalledOperand());
  return [&S = S, &I, Target](WorkItem &Item, const Step &This) {
    S.requireExact(Item[Target].front(), "the function to call");
    const Function *Callee = S.functionAt(Item[Target].front().value());
    if (!Callee || Callee->getFunctionType() != I.getFunctionType() ||
        Callee->getCallingConv() != I.getCallingConv())
      return S.fail(FaultKind::Undefined,
                    "the target is not a function of the call's type");
    S.enter(Item, *Callee, gather(Item, This.Operands));
  };
}

static Action waitAt(ItemState State) {
  return [=](WorkItem &Item, const Step &) { Item.State = State; };
}

Action Translator::intrinsic(const IntrinsicInst &I, Step &New) {
  if ((New.RunTogether = waveAction(I, S)))
    return waitAt(ItemState::AtWaveOperation);
  if ((New.RunTogether = barrierAction(I, S)))
    return waitAt(ItemState::AtBarrier);
  switch (I.getIntrinsicID()) {
  case Intrinsic::trap:
  case Intrinsic::debugtrap:
  case Intrinsic::ubsantrap:
    return failure(FaultKind::Trap,
                   "the kernel called " + I.getCalledFunction()->getName());
  case Intrinsic::assume:
    return [&S = S](WorkItem &Item, const Step &This) {
      const Scalar &Claim = Item.operand(This, 0);
      if (Claim.isExact() && Claim.Bits.isZero())
        S.fail(FaultKind::Undefined, "the assumption is false");
    };
  case Intrinsic::amdgcn_endpgm:
  case Intrinsic::nvvm_exit:
    return waitAt(ItemState::Done);
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
  case Intrinsic::arithmetic_fence:
    return copyOperand;
  case Intrinsic::donothing:
  case Intrinsic::sideeffect:
  case Intrinsic::prefetch:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::amdgcn_s_waitcnt:
  case Intrinsic::amdgcn_s_sleep:
  case Intrinsic::amdgcn_s_setprio:
  case Intrinsic::amdgcn_sched_barrier:
  case Intrinsic::amdgcn_sched_group_barrier:
  case Intrinsic::amdgcn_iglp_opt:
  case Intrinsic::nvvm_membar_cta:
  case Intrinsic::nvvm_membar_gl:
  case Intrinsic::nvvm_membar_sys:
  case Intrinsic::nvvm_nanosleep:
    return doNothing;
  default:
    return queryAction(I, S);
  }
}

Action Translator::failure(FaultKind Kind, const Twine &Detail) const {
  return [&S = S, Kind, Text = Detail.str()](WorkItem &, const Step &) {
    S.fail(Kind, Text);
  };
}

Action Translator::action(const Instruction &I, Step &New) {
  if (isa<BranchInst, SwitchInst>(I))
    return jump(I);
  if (isa<ReturnInst>(I))
    return leave;
  if (isa<UnreachableInst>(I))
    return failure(FaultKind::Undefined, "unreachable code was reached");
  // Work-items take turns, so memory is always sequentially consistent.
  if (isa<FenceInst>(I))
    return doNothing;
  Action Found = memoryAction(I, S);
  if (!Found)
    Found = valueAction(I, S);
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  if (!Found && isa<CallInst>(I))
    Found = Intrinsic ? intrinsic(*Intrinsic, New) : call(cast<CallInst>(I));
  if (Found)
    return Found;
  StringRef Name = Intrinsic ? Intrinsic->getCalledFunction()->getName()
                   : isa<CallInst>(I) ? "inline assembly"
                                      : I.getOpcodeName();
  return failure(FaultKind::Unsupported, "the host engine lacks " + Name);
}

std::unique_ptr<Code> Translator::run() {
  for (const llvm::Argument &Parameter : F.args())
    Result->Parameters.push_back(slotsOf(&Parameter));
  layOut(to_vector_of<const BasicBlock *>(depth_first(&F)), nullptr);
  for (Step &New : Result->Steps) {
    const Instruction &I = *New.Source;
    New.Result = slotsOf(&I);
    auto *Call = dyn_cast<CallInst>(&I);
    for (const Value *Operand : Call ? Call->args() : I.operands())
      New.Operands.push_back(slotsOf(Operand));
    if (S.Failed)
      break;
    New.Run = action(I, New);
  }
  return std::move(Result);
}

std::unique_ptr<Code> host::translate(const Function &F, Session &S) {
  return Translator(F, S).run();
}
