//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Functions in the form that is run, and the work-items that run them.
///
/// Each instruction becomes a step, and each value a run of slots in a frame.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HOST_CODE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HOST_CODE_H

#include "Host/Machine.h"
#include "llvm/ADT/DenseMap.h"
#include <functional>

namespace llvm {
class BasicBlock;
class CallInst;
class Constant;
class Function;
class GlobalValue;
class GlobalVariable;
class Instruction;
class IntrinsicInst;
class Module;
class Value;
} // namespace llvm

namespace llvm::gpurun::host {

struct Step;
struct WorkItem;

struct Slots {
  unsigned First = 0, Count = 0;
};

using Action = std::function<void(WorkItem &, const Step &)>;
/// Takes the work-items that reached the step together by lane number, with
/// null for the others.
using GroupAction = std::function<void(ArrayRef<WorkItem *>, const Step &)>;

struct Step {
  const Instruction *Source = nullptr;
  Slots Result;
  /// Of a call, only the arguments.
  SmallVector<Slots, 3> Operands;
  Action Run;
  /// For a step whose Run makes the work-item wait for others.
  GroupAction RunTogether;
};

struct Code {
  /// In topological order, with each loop in one piece.
  std::vector<Step> Steps;
  /// Holds the constants.
  std::vector<Scalar> NewFrame;
  SmallVector<Slots, 8> Parameters;
};

struct Frame {
  const Code *Function;
  std::vector<Scalar> Values;
  /// The step after the one that is running.
  unsigned Next = 0;
  /// How many private objects there were before the call.
  size_t OuterObjects = 0;
};

enum class ItemState : uint8_t {
  Running,
  AtWaveOperation,
  /// About to repeat a loop, once the wave's other lanes finish this round.
  AtLoopEnd,
  AtBarrier,
  Done,
};

struct WorkItem : Accessor {
  Dim3 Workgroup;
  ItemState State = ItemState::Running;
  /// While AtLoopEnd, the index of the loop's last step.
  unsigned LoopEnd = 0;
  std::vector<Frame> Stack;

  MutableArrayRef<Scalar> operator[](Slots S) {
    return {Stack.back().Values.data() + S.First, S.Count};
  }
  Scalar &operand(const Step &S, unsigned I) {
    return Stack.back().Values[S.Operands[I].First];
  }
  Scalar &result(const Step &S) { return Stack.back().Values[S.Result.First]; }
};

/// One launch of a module. Translates functions and places variables when they
/// are first needed.
class Session : public Machine {
public:
  Session(const Module &M, const Launch &L, DeviceMemory &Device,
          unsigned WaveSize, bool Strict);

  const Launch &L;
  const DataLayout &DL;
  const bool IsAMDGPU;
  const unsigned WaveSize;
  /// Where the kernel's arguments, AMDGPU's hidden ones and its packet are.
  uint64_t Arguments = 0, HiddenArguments = 0, DispatchPacket = 0;

  /// Pushes a frame for \p F, given the scalars of all its arguments.
  void enter(WorkItem &Item, const Function &F, ArrayRef<Scalar> Values);
  /// Returns the flat address of new private memory, or fails.
  uint64_t allocatePrivate(WorkItem &Item, uint64_t Size);
  /// The function at \p Address, or null.
  const Function *functionAt(uint64_t Address) const;
  /// Appends the scalars of \p C.
  void evaluate(const Constant &C, SmallVectorImpl<Scalar> &Values);

private:
  uint64_t addressOf(const GlobalValue &G);
  uint64_t placeShared(const GlobalVariable &G);
  void initialize(uint8_t *Data, const Constant &C);

  DenseMap<const Function *, std::unique_ptr<Code>> Translated;
  DenseMap<const GlobalValue *, uint64_t> Addresses;
  std::vector<const Function *> Functions;
  uint64_t DynamicShared = 0;
};

std::unique_ptr<Code> translate(const Function &F, Session &S);

/// Each of these returns null if \p I is not of its kind.
/// @{
Action valueAction(const Instruction &I, Session &S);
Action memoryAction(const Instruction &I, Session &S);
/// IDs, sizes and other things that a kernel asks about its launch.
Action queryAction(const IntrinsicInst &I, Session &S);
GroupAction waveAction(const IntrinsicInst &I, Session &S);
GroupAction barrierAction(const IntrinsicInst &I, Session &S);
/// @}

/// Runs every workgroup of the launch.
Error runGrid(Session &S, const Function &Kernel, ArrayRef<Scalar> Arguments);

} // namespace llvm::gpurun::host

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HOST_CODE_H
