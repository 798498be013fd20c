//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A callee's registers shape its caller's code, so a worker compiles the
/// callees of its kernels too. It records none of them: the parent compiles
/// them again, and must get the same code.
///
//===----------------------------------------------------------------------===//

#include "KernelSelection.h"
#include "llvm/CodeGen/KernelWorkers.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Less than this many IR instructions does not repay starting a process.
static constexpr unsigned InstructionsPerWorker = 500;

FunctionList llvm::getCallees(const Function &F) {
  FunctionList Callees;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (Function *Callee = Call->getCalledFunction())
        if (!Callee->isIntrinsic())
          Callees.insert(Callee);
  return Callees;
}

void llvm::addCallees(FunctionList &Functions) {
  for (size_t Next = 0; Next != Functions.size(); ++Next)
    Functions.insert_range(getCallees(*Functions[Next]));
}

/// An indirect call may reach any function, and the printer numbers the labels
/// of `asm goto` and each `${:uid}`.
static bool dependsOnWholeModule(const CallBase &Call) {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return isa<CallBrInst>(Call) || Asm->getAsmString().contains("${:");
  return !Call.getCalledFunction();
}

/// A local function's convention depends on whether its address is taken and
/// whether it has a tail call. Other processes may delete some of its uses, so
/// they must all be alike.
static bool hasFixedConvention(const Function &F) {
  auto IsTailCall = [](const User *U) {
    const auto *Call = dyn_cast<CallInst>(U);
    return Call && Call->isTailCall();
  };
  return !F.hasLocalLinkage() ||
         (!F.hasAddressTaken() && all_equal(map_range(F.users(), IsTailCall)));
}

namespace {

struct Summary {
  unsigned Size = 0;
  /// Direct calls, other than of intrinsics.
  unsigned Calls = 0;
  /// Those whose callee is not known to compile alike in every process.
  unsigned Unsettled = 0;
  bool DependsOnWholeModule = false;
  SmallVector<const Function *, 0> Callers;
};

using Summaries = DenseMap<const Function *, Summary>;

} // namespace

static Summaries summarize(const Module &M) {
  Summaries Result(M.size());
  for (const Function &F : M) {
    Summary Own;
    for (const Instruction &I : instructions(F)) {
      ++Own.Size;
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      Own.DependsOnWholeModule |= dependsOnWholeModule(*Call);
      const Function *Callee = Call->getCalledFunction();
      if (Callee && !Callee->isIntrinsic()) {
        Result[Callee].Callers.push_back(&F);
        Own.Unsettled = ++Own.Calls;
      }
    }
    Own.Callers = std::move(Result[&F].Callers);
    Result[&F] = std::move(Own);
  }
  return Result;
}

/// Counts off the calls of functions that compile alike in every process. Those
/// in a cycle never do: their order depends on where the cycle is entered.
static void settleCalls(const Module &M, const KernelPrinter &Target,
                        Summaries &All) {
  SmallVector<const Function *> Ready;
  for (const Function &F : M)
    if (!All[&F].Calls)
      Ready.push_back(&F);
  while (!Ready.empty()) {
    const Function *F = Ready.pop_back_val();
    // A module pass rewrites the callers of a variadic function.
    if (All[F].DependsOnWholeModule || F->isVarArg() || !F->hasName() ||
        !hasFixedConvention(*F) ||
        (F->isDeclarationForLinker() && !Target.allowsExternalCalls()))
      continue;
    for (const Function *Caller : All[F].Callers)
      if (--All[Caller].Unsettled == 0)
        Ready.push_back(Caller);
  }
}

/// The callees are compiled twice over, first by the workers and then by the
/// parent. Two workers save half the callers' time.
static bool areCallersWorthwhile(ArrayRef<Function *> Kernels,
                                 const Summaries &All) {
  FunctionList Functions;
  for (Function *Kernel : Kernels)
    if (All.at(Kernel).Calls)
      Functions.insert(Kernel);
  auto GetSize = [&] {
    return sum_of(map_range(Functions, [&](const Function *F) -> uint64_t {
      return All.at(F).Size;
    }));
  };
  uint64_t Callers = GetSize();
  addCallees(Functions);
  return Callers >= 2 * (GetSize() - Callers);
}

std::vector<WorkerKernel> llvm::selectKernels(Module &M,
                                              const KernelPrinter &Target) {
  // These get sections that are numbered across the module.
  SmallVector<GlobalValue *> Used;
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/false);
  SmallPtrSet<const GlobalValue *, 4> Retained(from_range, Used);

  Summaries All = summarize(M);
  settleCalls(M, Target, All);
  SmallVector<Function *> Independent;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && F.hasName() && !F.hasSection() &&
        !Retained.contains(&F) && !All[&F].DependsOnWholeModule &&
        !All[&F].Unsettled && Target.isIndependentKernel(F))
      Independent.push_back(&F);

  bool TakeCallers = areCallersWorthwhile(Independent, All);
  std::vector<WorkerKernel> Kernels;
  for (const Function *F : Independent)
    if (TakeCallers || !All[F].Calls)
      Kernels.push_back({F->getName().str(), All[F].Size});
  stable_sort(Kernels, [](const WorkerKernel &A, const WorkerKernel &B) {
    return A.Size > B.Size;
  });
  return Kernels;
}

uint64_t llvm::countUsefulWorkers(ArrayRef<WorkerKernel> Kernels) {
  // No schedule ends before the largest kernel does.
  uint64_t Others = 0;
  for (const WorkerKernel &K : drop_begin(Kernels, !Kernels.empty()))
    Others += K.Size;
  return 1 + Others / InstructionsPerWorker;
}

void llvm::assignKernels(MutableArrayRef<WorkerKernel> Kernels,
                         unsigned Workers) {
  // An empty kernel takes as long as this many instructions.
  constexpr unsigned FixedCost = 20;
  SmallVector<uint64_t> Loads(Workers);
  for (WorkerKernel &K : Kernels) {
    K.Worker = min_element(Loads) - Loads.begin();
    Loads[K.Worker] += K.Size + FixedCost;
  }
}
