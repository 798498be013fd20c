//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Branches, calls and returns.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

static void runBranch(Execution &E) {
  E.jump(E.Active, E.I->Operands.front().Value);
}

/// A path may hold only some lanes of the warp, but they must agree.
static void runUniformBranch(Execution &E) {
  if (LaneMask Staying = E.Current.Mask & ~E.Active)
    return E.fail(FaultKind::Undefined,
                  "the branch is marked .uni, but the lanes diverge",
                  countr_zero(Staying));
  runBranch(E);
}

static void decodeBra(Decoder &D) {
  D.I.Run = D.take("uni") ? runUniformBranch : runBranch;
  D.label(D.Lex.expectName());
}

/// Calls \p Visit with each distinct value and the active lanes that hold it.
static void forEachValue(Execution &E, Source Values,
                         function_ref<void(uint64_t, LaneMask)> Visit) {
  for (LaneMask Left = E.Active; Left && !E.Group.failed();) {
    uint64_t Value = Values[countr_zero(Left)];
    LaneMask Same = 0;
    for (unsigned Lane : Lanes(Left))
      if (Values[Lane] == Value)
        Same |= laneBit(Lane);
    Left &= ~Same;
    Visit(Value, Same);
  }
}

static void runIndexedBranch(Execution &E) {
  ArrayRef<Operand> Targets = ArrayRef(E.I->Operands).drop_front();
  forEachValue(E, E.source(0), [&](uint64_t Index, LaneMask Mask) {
    if (Index < Targets.size())
      return E.jump(Mask, Targets[Index].Value);
    E.fail(FaultKind::OutOfBounds,
           formatv("index {0} into {1} branch targets", Index, Targets.size()),
           countr_zero(Mask));
  });
}

static void decodeBrx(Decoder &D) {
  D.require(D.take("idx"));
  D.take("uni");
  D.source(B32);
  D.separate();
  const std::vector<StringRef> *Targets = D.Names.findTargets(D.Lex.peek());
  if (!Targets)
    return D.Lex.expected("the name of a .branchtargets list");
  D.Lex.next();
  for (StringRef Name : *Targets)
    D.label(Name);
  D.I.Run = runIndexedBranch;
}

namespace {
/// The operands of a call.
struct CallOperands {
  explicit CallOperands(const Instruction &Call)
      : Results(ArrayRef(Call.Operands).take_while([](const Operand &Op) {
          return Op.IsResult;
        })),
        Arguments(ArrayRef(Call.Operands).drop_front(Results.size() + 1)) {}

  unsigned calleeIndex() const { return Results.size(); }

  ArrayRef<Operand> Results, Arguments;
};
} // namespace

static unsigned sizeOf(const Operand &Op) {
  return Op.Kind == OperandKind::FrameParam ? Op.Index : divideCeil(Op.Bits, 8);
}

static void *storageOf(Warp &W, Frame &In, const Operand &Op, unsigned Lane) {
  if (Op.isRegister())
    return &In.Registers[Op.Index][Lane];
  return W.stackAt(Lane, In.ParamBase + Op.Value);
}

static const void *valueOf(Warp &W, Frame &In, const Operand &Op,
                           unsigned Lane) {
  return Op.Kind == OperandKind::Constant ? &Op.Value
                                          : storageOf(W, In, Op, Lane);
}

static void pass(Warp &W, LaneMask Mask, Frame &To, ArrayRef<Operand> Targets,
                 Frame &From, ArrayRef<Operand> Values) {
  for (auto [Target, Value] : zip(Targets, Values))
    for (unsigned Lane : Lanes(Mask))
      std::memcpy(storageOf(W, To, Target, Lane), valueOf(W, From, Value, Lane),
                  sizeOf(Target));
}

static bool agree(ArrayRef<Operand> Actual, ArrayRef<Operand> Formal) {
  return equal(Actual, Formal, [](const Operand &A, const Operand &F) {
    return A.Kind == OperandKind::Constant ? sizeOf(F) <= sizeOf(A)
                                           : sizeOf(F) == sizeOf(A);
  });
}

static void callExternal(Execution &E, StringRef Name, LaneMask Mask) {
  CallOperands Call(*E.I);
  Frame &In = *E.Current.In;
  for (unsigned Lane : Lanes(Mask)) {
    SmallVector<uint64_t> Args;
    for (const Operand &Op : Call.Arguments)
      std::memcpy(&Args.emplace_back(), valueOf(E.W, In, Op, Lane),
                  std::min(sizeOf(Op), 8u));
    uint64_t Result = callRuntime(E, Name, Args, Lane);
    if (E.Group.failed())
      return;
    for (const Operand &Op : Call.Results)
      std::memcpy(storageOf(E.W, In, Op, Lane), &Result,
                  std::min(sizeOf(Op), 8u));
  }
}

static void callAddress(Execution &E, uint64_t Address, LaneMask Mask) {
  const std::deque<Function> &Functions = E.Device.M.Functions;
  uint64_t Index = Address - FunctionBase;
  if (Index >= Functions.size() || Functions[Index].IsKernel)
    return E.fail(FaultKind::Undefined,
                  formatv("{0:x} is not the address of a function", Address),
                  countr_zero(Mask));
  const Function &Callee = Functions[Functions[Index].AliasOf.value_or(Index)];
  if (Callee.Code.empty())
    return callExternal(E, Callee.Name, Mask);

  CallOperands Call(*E.I);
  if (Callee.IsKernel || !agree(Call.Arguments, Callee.Parameters) ||
      (!Call.Results.empty() && !agree(Call.Results, Callee.Results)))
    return E.fail(FaultKind::Undefined,
                  "the call does not match the parameters of '" + Callee.Name +
                      "'",
                  countr_zero(Mask));
  if (IntrusiveRefCntPtr<Frame> New = E.pushFrame(Callee, Mask)) {
    pass(E.W, Mask, *New, Callee.Parameters, *E.Current.In, Call.Arguments);
    E.divert({std::move(New), 0, Mask, PathState::Ready, 0, E.Current.Polls});
  }
}

static void runCall(Execution &E) {
  forEachValue(
      E, E.source(CallOperands(*E.I).calleeIndex()),
      [&](uint64_t Address, LaneMask Mask) { callAddress(E, Address, Mask); });
}

/// Reads the rest of a list whose "(" has been consumed.
static void decodeCallList(Decoder &D, bool IsResult) {
  for (bool More = D.Lex.peek() != ")"; More; More = D.hasMoreOperands()) {
    D.callOperand(IsResult);
    if (!D.Lex.failed() && D.I.Operands.back().Kind == OperandKind::Function)
      D.Lex.error("a function is not a register or a parameter");
  }
  D.close(")");
}

static void decodeCall(Decoder &D) {
  D.take("uni");
  if (D.open("("))
    decodeCallList(D, /*IsResult=*/true);
  D.callOperand(/*IsResult=*/false);
  // The arguments and the prototype are both optional.
  if (D.hasMoreOperands() && D.open("("))
    decodeCallList(D, /*IsResult=*/false);
  if (D.Lex.consume(",") || D.Lex.at(TokenKind::Word))
    D.Lex.expectName();
  D.I.Run = runCall;
}

static void runReturn(Execution &E) {
  Frame &In = *E.Current.In;
  if (!In.Caller)
    return E.exit();
  Path AtCall = {In.Caller, In.CallIndex, E.Active};
  AtCall.Polls = E.Current.Polls;
  pass(E.W, E.Active, *In.Caller, CallOperands(AtCall.instruction()).Results,
       In, In.F.Results);
  for (unsigned Lane : E.lanes())
    E.W.StackTop[Lane] = In.CallerStackTop[Lane];
  E.divert(AtCall.movedTo(In.CallIndex + 1, E.Active));
}

static void decodeRet(Decoder &D) {
  D.take("uni");
  D.I.Run = runReturn;
}

static void decodeExit(Decoder &D) {
  D.I.Run = [](Execution &E) { E.exit(); };
}

static void decodeTrap(Decoder &D) {
  D.I.Run = [](Execution &E) {
    E.fail(FaultKind::Trap, "the kernel aborted", countr_zero(E.Active));
  };
}

template <void (*Decode)(Decoder &), bool FallsThrough = false>
static void asBranch(Decoder &D) {
  D.I.Class = InstClass::Branch;
  D.I.FallsThrough = FallsThrough;
  Decode(D);
}

static void decodeNanosleep(Decoder &D) {
  D.require(D.take("u32"));
  D.source(B32);
  D.I.Class = InstClass::Hint;
  D.I.Run = [](Execution &E) { E.yield(); };
}

/// These concern other grids, profilers and the register allocator.
static void decodeHint(Decoder &D) {
  while (D.takeAny({"wait", "launch_dependents", "mask", "inc", "dec", "sync",
                    "aligned", "u32"}))
    continue;
  if (D.opcode() != "griddepcontrol")
    D.source(B32);
  D.I.Class = InstClass::Hint;
  D.I.Run = doNothing;
}

ArrayRef<OpcodeEntry> ptx::controlOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"bra", asBranch<decodeBra>},
      {"brkpt", asBranch<decodeTrap>},
      {"brx", asBranch<decodeBrx>},
      {"call", asBranch<decodeCall, /*FallsThrough=*/true>},
      {"exit", asBranch<decodeExit>},
      {"griddepcontrol", decodeHint},
      {"nanosleep", decodeNanosleep},
      {"pmevent", decodeHint},
      {"ret", asBranch<decodeRet>},
      {"setmaxnreg", decodeHint},
      {"trap", asBranch<decodeTrap>},
  };
  return Table;
}
