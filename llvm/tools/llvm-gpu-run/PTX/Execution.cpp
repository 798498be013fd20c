//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Execution.h"
#include "Core/Trace.h"
#include "PTX/SpecialRegisters.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

Execution::Execution(Workgroup &Group, Warp &W, Path Start)
    : Group(Group), Device(Group.D), W(W), Current(std::move(Start)),
      I(Current.In ? &Current.instruction() : nullptr),
      Trace(Device.L.traceStream(Group.Index, W.Index)) {}

void Execution::fail(FaultKind Kind, const Twine &Detail,
                     std::optional<unsigned> Lane) {
  Group.fail(makeFault(Kind, Detail, Group.siteOf(W, *I, Lane)));
  Interrupted = true;
}

Source Execution::evaluate(const Operand &Op, Register &Buffer) {
  const Frame &F = *Current.In;
  if (Op.Kind == OperandKind::Constant) {
    Buffer.fill(Op.Value);
  } else if (Op.Kind == OperandKind::NegatedPredicate) {
    for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
      Buffer[Lane] = ~F.Registers[Op.Index][Lane];
  } else if (Op.Kind == OperandKind::Special) {
    readSpecialRegister(Op.Index, *this, Buffer);
  } else if (Op.Kind == OperandKind::FrameParam) {
    Buffer.fill(F.ParamBase + Op.Value);
  } else if (Op.Kind == OperandKind::FrameLocal) {
    Buffer.fill(F.LocalBase + Op.Value);
  } else {
    Buffer.fill(Device.addressOf(Op));
  }
  return {Buffer.data(), lowMask(Op.Bits)};
}

Register Execution::addresses(unsigned Index) {
  const Operand &Op = I->Operands[Index];
  Source Base = source(Index);
  uint64_t Offset = Op.isRegister() ? Op.Value : 0;
  Register Result;
  for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
    Result[Lane] = (Base[Lane] + Offset) & Base.ValueBits;
  return Result;
}

void Execution::divert(Path Other) {
  Current.Mask &= ~Other.Mask;
  W.add(std::move(Other));
  Interrupted = true;
}

void Execution::jump(LaneMask Mask, uint32_t Target) {
  if (Mask == Current.Mask)
    NextIndex = Target;
  else
    divert(Current.movedTo(Target, Mask));
}

void Execution::wait(PathState State) {
  divert({Current.In, Current.Index, Active, State, 0, Current.Polls});
}

void Execution::exit() {
  Current.Mask &= ~Active;
  W.Live &= ~Active;
  Interrupted = true;
}

bool Execution::growStack(unsigned Lane, uint64_t Top) {
  if (Top > MaxPrivateBytes) {
    fail(FaultKind::OutOfBounds,
         "the stack exceeds the limit of " + Twine(MaxPrivateBytes) + " bytes",
         Lane);
    return false;
  }
  W.reserveStack(Top);
  W.StackTop[Lane] = Top;
  return true;
}

IntrusiveRefCntPtr<Frame> Execution::pushFrame(const Function &Callee,
                                               LaneMask Mask) {
  uint32_t Depth = Current.In ? Current.In->Depth + 1 : 0;
  if (Depth > MaxCallDepth)
    fail(FaultKind::OutOfBounds,
         "calls nest more than " + Twine(MaxCallDepth) + " deep",
         countr_zero(Mask));
  if (Device.RegisterBytes + Frame::registerBytes(Callee) > MaxRegisterBytes)
    fail(FaultKind::Unsupported,
         "the workgroup's registers exceed the limit of " +
             Twine(MaxRegisterBytes) + " bytes");
  if (Group.failed())
    return nullptr;

  auto New = makeIntrusiveRefCnt<Frame>(Device, Callee);
  New->Caller = Current.In;
  New->CallIndex = Current.Index;
  New->Depth = Depth;
  New->CallerStackTop = W.StackTop;
  uint32_t Top = 0;
  for (unsigned Lane : Lanes(Mask))
    Top = std::max(Top, W.StackTop[Lane]);
  // Variables go last, so that an access past them is past the stack's top.
  New->ParamBase = alignTo(Top, Callee.FrameAlignment);
  New->LocalBase =
      alignTo(New->ParamBase + Callee.ParamBytes, Callee.FrameAlignment);
  for (unsigned Lane : Lanes(Mask))
    if (!growStack(Lane, New->LocalBase + Callee.LocalBytes))
      return nullptr;
  return New;
}

LaneMask Execution::passingLanes() {
  if (!I->Guard)
    return Current.Mask;
  Source Guard = read(*I->Guard, Scratch.front());
  LaneMask Passing = 0;
  for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
    Passing |= Guard[Lane] << Lane;
  return Passing & Current.Mask;
}

void Execution::traceResults(LaneMask Mask) {
  const Frame &F = *Current.In;
  for (const Operand &Op : I->Operands) {
    if (!Op.IsResult || !Op.isRegister() || Op.Index == SinkRegister)
      continue;
    Register Values = F.Registers[Op.Index];
    for (uint64_t &Value : Values)
      Value &= lowMask(Op.Bits);
    traceResult(*Trace, F.F.RegisterNames[Op.Index], Values, Mask);
  }
}

/// Runs the instruction with its trace and its statistics.
void Execution::runObserved() {
  if (Trace)
    traceInstruction(*Trace, "line " + Twine(I->Line), Active, I->text());
  Class = I->Class;
  ExtraCycles = 0;
  if (Active)
    I->Run(*this);
  if (Trace && !Group.failed())
    traceResults(Active & Current.Mask);
  if (!Device.L.CollectStatistics)
    return;

  std::vector<uint64_t> &ReadyAt = Current.In->ReadyAt;
  if (I->Guard && I->Guard->isRegister())
    W.Clock.waitUntil(ReadyAt[I->Guard->Index]);
  for (const Operand &Op : I->Operands)
    if (Op.isRegister() && !Op.IsResult)
      W.Clock.waitUntil(ReadyAt[Op.Index]);
  uint64_t Ready = W.Clock.issue(Class, ExtraCycles);
  for (const Operand &Op : I->Operands)
    if (Active && Op.isRegister() && Op.IsResult)
      ReadyAt[Op.Index] = std::max(ReadyAt[Op.Index], Ready);
  Device.Stats.addInstruction(Class, popcount(Active));
}

void Execution::run(uint64_t End) {
  // At this rank, other lanes are no longer ahead.
  uint32_t RankOfOthers = UINT32_MAX;
  for (const Path &Other : W.Paths)
    if (Other.State == PathState::Ready && Other.In == Current.In)
      RankOfOthers = std::min(RankOfOthers, Other.Rank);

  // Lanes that have all met again are keeping no others waiting.
  if (W.Paths.empty())
    Current.Polls = 0;

  const bool Observed = Trace || Device.L.CollectStatistics;
  do {
    I = &Current.instruction();
    if (LLVM_UNLIKELY(Device.Steps++ == Group.LastStep))
      return Group.fail(makeStepLimitFault(
          Device.L, Group.siteOf(W, *I, countr_zero(Current.Mask))));
    NextIndex = Current.Index + 1;
    Active = passingLanes();
    if (Observed)
      runObserved();
    else if (Active)
      I->Run(*this);
    if (!Current.Mask || Group.failed())
      return;

    Current.Rank = Current.rankAt(NextIndex);
    Current.Index = NextIndex;
    if (LLVM_UNLIKELY((Current.Polls += I->Polls) >= MostPolls)) {
      Current.Polls = 0;
      Current.State = PathState::Yielded;
      break;
    }
  } while (!Interrupted && Current.Rank < RankOfOthers && Device.Steps < End);
  W.add(std::move(Current));
}

void Execution::complete(LaneMask Resumed, LaneMask AllMembers) {
  Active = Resumed;
  Members = AllMembers;
  I->Complete(*this);
  // A matrix load or store learns only now what it costs.
  if (ExtraCycles)
    W.Clock.issue(InstClass::Hint, ExtraCycles - 1);
  if (Trace && !Group.failed())
    traceResults(Active);
}
