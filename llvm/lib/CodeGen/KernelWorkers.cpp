//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the kernels that workers compile, and runs the workers.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/KernelWorkers.h"
#include "KernelRecording.h"
#include "WorkerProcesses.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/DelegatedFunctions.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/DebugCounter.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static cl::opt<unsigned> Jobs(
    "lanewise-jobs", cl::value_desc("N"),
    cl::desc("Compile independent GPU kernels in N processes; 0 is one for "
             "each core (default: 1, or the free slots of make's jobserver)"));
static cl::opt<bool>
    ReportJobs("lanewise-report-jobs",
               cl::desc("Say which kernels were compiled in parallel"));

/// Less than this many IR instructions does not repay starting a process.
static constexpr unsigned InstructionsPerSlot = 500;
static constexpr unsigned MaxJobs = 256;

static bool AreWorkersAllowed = false;

void llvm::allowKernelWorkers() { AreWorkersAllowed = true; }

static bool wantsWorkers() {
  return AreWorkersAllowed &&
         (Jobs.getNumOccurrences() ? Jobs != 1 : hasJobserver());
}

/// Whether compiling a function does more than print it and raise diagnostics.
static bool isObserved(const Module &M, const TargetMachine &TM) {
  LLVMContext &Context = M.getContext();
  return TimePassesIsEnabled || timeTraceProfilerEnabled() ||
         AreStatisticsEnabled() || Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled() ||
         Context.getOptPassGate().isEnabled() ||
         any_of(DebugCounter::instance(),
                [](const auto &Entry) {
                  return DebugCounter::isCounterSet(*Entry.second);
                }) ||
         !TM.Options.StackUsageOutput.empty();
}

/// Whether the output has tables or numbers that run across functions.
static bool spansFunctions(const Module &M, const TargetMachine &TM) {
  return M.getNamedMetadata("llvm.dbg.cu") || !TM.getUniqueSectionNames() ||
         TM.Options.MCOptions.MCSaveTempLabels;
}

/// A callee's registers shape its caller's code, and the printer numbers
/// calls, the labels of `asm goto` and each `${:uid}`.
static bool dependsOnOtherFunctions(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || isa<IntrinsicInst>(Call))
    return false;
  const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand());
  return !Asm || isa<CallBrInst>(Call) || Asm->getAsmString().contains("${:");
}

using GlobalSet = SmallPtrSet<const GlobalValue *, 4>;

static GlobalSet getUsedGlobals(const Function &F) {
  GlobalSet Globals;
  SmallPtrSet<const User *, 8> Seen;
  SmallVector<const User *> Pending;
  for (const Instruction &I : instructions(F)) {
    for (Pending.push_back(&I); !Pending.empty();) {
      for (const Value *Operand : Pending.pop_back_val()->operand_values()) {
        if (const auto *Global = dyn_cast<GlobalValue>(Operand)) {
          if (!Global->getName().starts_with("llvm."))
            Globals.insert(Global);
        } else if (isa<ConstantExpr, ConstantAggregate>(Operand) &&
                   Seen.insert(cast<User>(Operand)).second) {
          Pending.push_back(cast<User>(Operand));
        }
      }
    }
  }
  return Globals;
}

namespace {

struct Kernel {
  Function *F;
  unsigned Size;
  unsigned Worker = 0;
};

struct EndAtDiagnostic final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    const auto *Remark = dyn_cast<DiagnosticInfoOptimizationBase>(&Info);
    if (!Remark || Remark->isEnabled())
      WorkerProcesses::endWorker();
    return true;
  }
};

/// The state that the three passes share.
class KernelWorkers final : public ImmutablePass {
public:
  static char ID;

  KernelWorkers(AsmPrinter &Printer, CodeGenFileType FileType)
      : ImmutablePass(ID), Printer(Printer), FileType(FileType) {}
  StringRef getPassName() const override { return "Kernel workers"; }

  void start(Module &M, KernelPrinter::Factory CreatePrinter);
  void beforePrinting(Function &F);
  void afterPrinting(Function &F);
  void insteadOfPrinting(Function &F);
  bool isWorker() const { return Recorder != nullptr; }

private:
  SmallVector<Kernel> findKernels(Module &M) const;
  void becomeWorker(Module &M, ArrayRef<Kernel> Kernels, unsigned Index);
  MCSection *enterKernel(Function &F);
  MachineModuleInfo &getMMI() const {
    return getAnalysisIfAvailable<MachineModuleInfoWrapperPass>()->getMMI();
  }

  AsmPrinter &Printer;
  CodeGenFileType FileType;
  std::unique_ptr<KernelPrinter> Target;
  WorkerProcesses Processes;

  // Kernels go by name, since a later pass may replace one with a clone.
  /// In a worker: the kernels left to do, with the globals that each used.
  StringMap<GlobalSet> Assigned;
  std::unique_ptr<KernelRecorder> Recorder;
  /// In the parent: a kernel's recording, and the target's state for it.
  StringMap<std::pair<std::string, std::string>> Finished;
};

} // namespace

char KernelWorkers::ID = 0;

/// Returns the independent kernels, largest first.
SmallVector<Kernel> KernelWorkers::findKernels(Module &M) const {
  // These get sections that are numbered across the module.
  SmallVector<GlobalValue *> Used;
  collectUsedGlobalVariables(M, Used, /*CompilerUsed=*/false);
  GlobalSet Retained(from_range, Used);

  SmallVector<Kernel> Kernels;
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && F.hasName() && !F.hasSection() &&
        !Retained.contains(&F) &&
        none_of(instructions(F), dependsOnOtherFunctions) &&
        Target->isIndependentKernel(F))
      Kernels.push_back({&F, F.getInstructionCount()});
  stable_sort(Kernels,
              [](const Kernel &A, const Kernel &B) { return A.Size > B.Size; });
  return Kernels;
}

/// Gives each kernel in turn to the worker that has least to do.
static void assign(MutableArrayRef<Kernel> Kernels, unsigned Workers) {
  // An empty kernel takes as long as this many instructions.
  constexpr unsigned FixedCost = 20;
  SmallVector<uint64_t> Loads(Workers);
  for (Kernel &K : Kernels) {
    K.Worker = min_element(Loads) - Loads.begin();
    Loads[K.Worker] += K.Size + FixedCost;
  }
}

void KernelWorkers::start(Module &M, KernelPrinter::Factory CreatePrinter) {
  if (isObserved(M, Printer.TM) || spansFunctions(M, Printer.TM))
    return;
  Target = CreatePrinter(Printer, M);
  if (!Target)
    return;

  SmallVector<Kernel> Kernels = findKernels(M);
  unsigned Count = std::min<size_t>(Kernels.size(), MaxJobs);
  std::optional<JobSlots> Slots;
  if (Jobs.getNumOccurrences()) {
    Count = std::min(Count, hardware_concurrency(Jobs).compute_thread_count());
  } else {
    // No schedule ends before the largest kernel does.
    uint64_t Others = 0;
    for (const Kernel &K : drop_begin(Kernels, !Kernels.empty()))
      Others += K.Size;
    Count = std::min<uint64_t>(Count, 1 + Others / InstructionsPerSlot);
    if (Count > 1)
      Count = Slots.emplace(Count).size();
  }
  if (Count < 2)
    return;

  assign(Kernels, Count);
  if (std::optional<unsigned> Index = Processes.start(Count)) {
    // The slots are the parent's to give back.
    if (Slots)
      Slots->abandon();
    return becomeWorker(M, Kernels, *Index);
  }

  for (WorkerProcesses::Record &Record : Processes.collect()) {
    auto &[Name, Recording, State] = Record;
    M.getFunction(Name)->addFnAttr(DelegatedAttribute);
    Finished[Name] = {std::move(Recording), std::move(State)};
  }
  if (ReportJobs)
    for (const Function &F : M)
      if (Finished.contains(F.getName()))
        errs() << "compiled in one of " << Count << " jobs: " << F.getName()
               << '\n';
}

void KernelWorkers::becomeWorker(Module &M, ArrayRef<Kernel> Kernels,
                                 unsigned Index) {
  M.getContext().setDiagnosticHandler(std::make_unique<EndAtDiagnostic>());
  Recorder = KernelRecorder::install(Printer, FileType);
  if (FileType == CodeGenFileType::ObjectFile)
    Target->addTargetStreamer(*Printer.OutStreamer);

  for (const Kernel &K : Kernels)
    if (K.Worker == Index)
      Assigned[K.F->getName()] = getUsedGlobals(*K.F);
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !Assigned.contains(F.getName()))
      F.addFnAttr(DelegatedAttribute);
}

/// Brings the streamer to where a recording starts, in a worker and the parent
/// alike. Returns the section of the kernel's code.
MCSection *KernelWorkers::enterKernel(Function &F) {
  Target->beginFunctions(*F.getParent());
  MCSection *Code =
      Printer.TM.getObjFileLowering()->SectionForGlobal(&F, Printer.TM);
  MCSection *Leading = Target->getLeadingSection();
  Printer.OutStreamer->switchSection(Leading ? Leading : Code);
  return Code;
}

void KernelWorkers::beforePrinting(Function &F) {
  if (!Assigned.contains(F.getName()))
    return;
  enterKernel(F);
  Recorder->begin();
}

void KernelWorkers::afterPrinting(Function &F) {
  auto Entry = Assigned.find(F.getName());
  if (Entry == Assigned.end())
    return;

  // The parent decides from the body as it was how to print the globals.
  bool IsIndependent =
      getUsedGlobals(F) == Entry->second &&
      !getMMI().getMachineFunction(F)->getFrameInfo().hasCalls();
  std::optional<std::string> Recording = Recorder->finish(F);
  if (Recording && IsIndependent)
    Processes.send(
        {F.getName().str(), std::move(*Recording), Target->saveKernelState(F)});

  Assigned.erase(Entry);
  if (Assigned.empty())
    WorkerProcesses::endWorker();
}

void KernelWorkers::insteadOfPrinting(Function &F) {
  if (FileType == CodeGenFileType::AssemblyFile) {
    // Use up the function's number and its end label's.
    getMMI().getOrCreateMachineFunction(F);
    getMMI().deleteMachineFunctionFor(F);
    Printer.OutContext.createTempSymbol("func_end");
  }
  if (isWorker())
    return;

  const auto &[Recording, State] = Finished.at(F.getName());
  enterKernel(F)->setHasInstructions(true);
  replayKernel(Recording, F, Printer);
  Target->restoreKernelState(State);
  F.removeFnAttr(DelegatedAttribute);
}

namespace {

class StartWorkers final : public ModulePass {
public:
  static char ID;

  explicit StartWorkers(KernelPrinter::Factory CreatePrinter)
      : ModulePass(ID), CreatePrinter(CreatePrinter) {}
  StringRef getPassName() const override { return "Start kernel workers"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }

  bool runOnModule(Module &M) override {
    // A pipeline that stops early has no printer.
    if (auto *Workers = getAnalysisIfAvailable<KernelWorkers>())
      Workers->start(M, CreatePrinter);
    return false;
  }

private:
  KernelPrinter::Factory CreatePrinter;
};

class BeforePrinter final : public FunctionPass {
public:
  static char ID;

  explicit BeforePrinter(KernelWorkers &Workers)
      : FunctionPass(ID), Workers(Workers) {}
  StringRef getPassName() const override { return "Begin kernel recording"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    Workers.beforePrinting(F);
    return false;
  }

private:
  KernelWorkers &Workers;
};

class AfterPrinter final : public FunctionPass {
public:
  explicit AfterPrinter(KernelWorkers &Workers)
      : FunctionPass(DelegatedFunctionPassID), Workers(Workers) {}
  StringRef getPassName() const override { return "Send or replay kernel"; }
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override {
    if (F.hasFnAttribute(DelegatedAttribute))
      Workers.insteadOfPrinting(F);
    else
      Workers.afterPrinting(F);
    return false;
  }

  /// A worker whose kernel has vanished must not go on to finish the output.
  bool doFinalization(Module &) override {
    if (Workers.isWorker())
      WorkerProcesses::endWorker();
    return false;
  }

private:
  KernelWorkers &Workers;
};

} // namespace

char StartWorkers::ID = 0;
char BeforePrinter::ID = 0;

ModulePass *llvm::createKernelWorkersPass(KernelPrinter::Factory Create) {
  return wantsWorkers() ? new StartWorkers(Create) : nullptr;
}

void llvm::addPrinterForKernelWorkers(legacy::PassManagerBase &PM,
                                      AsmPrinter *Printer,
                                      CodeGenFileType FileType) {
  if (!Printer->TM.getTargetTriple().isGPU() ||
      FileType == CodeGenFileType::Null || !wantsWorkers())
    return PM.add(Printer);

  auto *Workers = new KernelWorkers(*Printer, FileType);
  PM.add(Workers);
  PM.add(new BeforePrinter(*Workers));
  PM.add(Printer);
  PM.add(new AfterPrinter(*Workers));
}
