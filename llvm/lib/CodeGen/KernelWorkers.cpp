//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The passes that start the workers, and that record and replay kernels.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/KernelWorkers.h"
#include "KernelRecording.h"
#include "KernelSelection.h"
#include "WorkerProcesses.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/DelegatedFunctions.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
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

/// The globals that a kernel uses before the workers start.
struct GlobalUses {
  GlobalSet All;
  size_t ThatShapeOutput;
};

struct FinishedKernel {
  std::string Recording;
  /// From KernelPrinter::saveKernelState.
  std::string State;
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
  void becomeWorker(Module &M, unsigned Index);
  void delegateOthers(Module &M) const;
  void send(const Function &F, const GlobalUses &Before);
  void offerHalf(Module &M);
  GlobalUses getUses(const Function &F) const;
  bool usesSameGlobals(const Function &F, const GlobalUses &Before) const;
  MCSection *enterKernel(Function &F);
  MachineModuleInfo &getMMI() const {
    return getAnalysisIfAvailable<MachineModuleInfoWrapperPass>()->getMMI();
  }

  AsmPrinter &Printer;
  CodeGenFileType FileType;
  std::unique_ptr<KernelPrinter> Target;
  WorkerProcesses Processes;

  /// Largest first. Those that are no longer in Assigned are dropped lazily.
  std::vector<WorkerKernel> Kernels;
  /// In a worker: the kernels left to do.
  StringMap<GlobalUses> Assigned;
  std::unique_ptr<KernelRecorder> Recorder;
  /// In the parent.
  StringMap<FinishedKernel> Finished;
};

} // namespace

char KernelWorkers::ID = 0;

/// Functions are printed in the order of the call graph, which the parent
/// builds from a body that missed the passes. Calls at its top set that order.
static void orderCallees(Function &Kernel, StringRef Names) {
  IRBuilder<> Builder(&*Kernel.getEntryBlock().begin());
  for (StringRef Name : drop_begin(split(Names, '\0'))) {
    Function *Callee = Kernel.getParent()->getFunction(Name);
    SmallVector<Value *> Arguments;
    for (Type *Parameter : Callee->getFunctionType()->params())
      Arguments.push_back(PoisonValue::get(Parameter));
    Builder.CreateCall(Callee, Arguments)
        ->setCallingConv(Callee->getCallingConv());
  }
}

void KernelWorkers::start(Module &M, KernelPrinter::Factory CreatePrinter) {
  if (isObserved(M, Printer.TM) || spansFunctions(M, Printer.TM))
    return;
  Target = CreatePrinter(Printer, M);
  if (!Target)
    return;

  Kernels = selectKernels(M, *Target);
  unsigned Count = std::min<size_t>(Kernels.size(), MaxJobs);
  std::optional<JobSlots> Slots;
  if (Jobs.getNumOccurrences()) {
    Count = std::min(Count, hardware_concurrency(Jobs).compute_thread_count());
  } else {
    Count = std::min<uint64_t>(Count, countUsefulWorkers(Kernels));
    if (Count > 1)
      Count = Slots.emplace(Count).size();
  }
  if (Count < 2)
    return;

  assignKernels(Kernels, Count);
  if (std::optional<unsigned> Index = Processes.start(Count)) {
    // The slots are the parent's to give back.
    if (Slots)
      Slots->abandon();
    return becomeWorker(M, *Index);
  }

  for (WorkerProcesses::Record &Record : Processes.collect()) {
    auto &[Name, Callees, Recording, State] = Record;
    Function &Kernel = *M.getFunction(Name);
    Kernel.addFnAttr(DelegatedAttribute);
    orderCallees(Kernel, Callees);
    Finished[Name] = {std::move(Recording), std::move(State)};
  }
  if (ReportJobs)
    for (const Function &F : M)
      if (Finished.contains(F.getName()))
        errs() << "compiled in one of " << Count << " jobs: " << F.getName()
               << '\n';
}

GlobalUses KernelWorkers::getUses(const Function &F) const {
  auto ShapesOutput = [&](const GlobalValue *Global) {
    const auto *Variable = dyn_cast<GlobalVariable>(Global);
    return !Variable || Target->isPrintedByItsUsers(*Variable) ||
           (Printer.TM.Options.EmitAddrsig &&
            !Variable->hasAtLeastLocalUnnamedAddr());
  };
  GlobalSet All = getUsedGlobals(F);
  size_t Count = count_if(All, ShapesOutput);
  return {std::move(All), Count};
}

/// The parent decides from the body as it was how to print the globals, and
/// lacks those that a worker has made.
bool KernelWorkers::usesSameGlobals(const Function &F,
                                    const GlobalUses &Before) const {
  GlobalUses After = getUses(F);
  return After.ThatShapeOutput == Before.ThatShapeOutput &&
         all_of(After.All, [&](const GlobalValue *Global) {
           return Before.All.contains(Global) || Target->isUnprinted(*Global);
         });
}

void KernelWorkers::becomeWorker(Module &M, unsigned Index) {
  M.getContext().setDiagnosticHandler(std::make_unique<EndAtDiagnostic>());
  Recorder = KernelRecorder::install(Printer, FileType);
  if (FileType == CodeGenFileType::ObjectFile)
    Target->addTargetStreamer(*Printer.OutStreamer);

  for (const WorkerKernel &K : Kernels)
    if (K.Worker == Index)
      Assigned[K.Name] = getUses(*M.getFunction(K.Name));
  delegateOthers(M);
}

/// Leaves the worker its kernels, and the functions that they call.
void KernelWorkers::delegateOthers(Module &M) const {
  FunctionList Needed;
  for (StringRef Name : Assigned.keys())
    if (Function *Kernel = M.getFunction(Name))
      Needed.insert(Kernel);
  addCallees(Needed);
  for (Function &F : M)
    if (!F.isDeclarationForLinker() && !Needed.contains(&F))
      F.addFnAttr(DelegatedAttribute);
}

/// Size predicts time only roughly, so a worker that is still busy when another
/// ends shares what it has left. The copy inherits the passes that have run.
void KernelWorkers::offerHalf(Module &M) {
  erase_if(Kernels,
           [&](const WorkerKernel &K) { return !Assigned.contains(K.Name); });
  if (countUsefulWorkers(Kernels) < 2)
    return;
  std::optional<unsigned> Index = Processes.split();
  if (!Index)
    return;
  assignKernels(Kernels, 2);
  for (const WorkerKernel &K : Kernels)
    if (K.Worker != *Index)
      Assigned.erase(K.Name);
  delegateOthers(M);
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
  if (!isWorker())
    return;
  auto Entry = Assigned.find(F.getName());
  if (Entry != Assigned.end()) {
    send(F, Entry->second);
    Assigned.erase(Entry);
  }
  Target->endFunction();
  if (Assigned.empty())
    WorkerProcesses::endWorker();
  if (Processes.hasFreePlace())
    offerHalf(*F.getParent());
}

void KernelWorkers::send(const Function &F, const GlobalUses &Before) {
  std::string Callees;
  for (const Function *Callee : getCallees(F))
    Callees += '\0' + Callee->getName().str();
  const MachineFunction &MF = *getMMI().getMachineFunction(F);
  bool HasLibraryCalls = Callees.empty() && MF.getFrameInfo().hasCalls();
  std::optional<std::string> Recording = Recorder->finish(MF);
  if (Recording && !HasLibraryCalls && usesSameGlobals(F, Before))
    if (std::optional<std::string> State = Target->saveKernelState(MF))
      Processes.send({F.getName().str(), std::move(Callees),
                      std::move(*Recording), std::move(*State)});
}

void KernelWorkers::insteadOfPrinting(Function &F) {
  unsigned Number = 0;
  if (FileType == CodeGenFileType::AssemblyFile) {
    // Use up the function's number and its end label's.
    Number = getMMI().getOrCreateMachineFunction(F).getFunctionNumber();
    getMMI().deleteMachineFunctionFor(F);
    Printer.OutContext.createTempSymbol("func_end");
  }
  if (isWorker())
    return;

  const FinishedKernel &Kernel = Finished.at(F.getName());
  enterKernel(F)->setHasInstructions(true);
  replayKernel(Kernel.Recording, F, Number, Printer, [&](StringRef Text) {
    return Target->renumberText(Text, Kernel.State);
  });
  Target->restoreKernelState(Kernel.State);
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
