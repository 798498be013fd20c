//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// All that a kernel leaves behind is the count of calls, which are numbered
/// across the module.
///
//===----------------------------------------------------------------------===//

#include "NVPTXKernelPrinter.h"
#include "NVPTXAsmPrinter.h"
#include "NVPTXTargetMachine.h"
#include "NVPTXUtilities.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

static void collectFunctions(const Value &V,
                             SmallPtrSetImpl<const Function *> &Functions) {
  for (const User *U : V.users()) {
    if (const auto *I = dyn_cast<Instruction>(U))
      Functions.insert(I->getFunction());
    else if (!isa<GlobalValue>(U))
      collectFunctions(*U, Functions);
  }
}

namespace {

class NVPTXKernelPrinter final : public KernelPrinter {
public:
  // A worker cannot tell whether a variable's uses in other functions will be
  // removed.
  NVPTXKernelPrinter(NVPTXAsmPrinter &Printer, const Module &M)
      : Printer(Printer) {
    for (const GlobalVariable &Variable : M.globals()) {
      if (!isPrintedByItsUsers(Variable))
        continue;
      SmallPtrSet<const Function *, 4> Functions;
      collectFunctions(Variable, Functions);
      if (Functions.size() > 1)
        Dependent.insert_range(Functions);
    }
    // The globals are printed inside the header of the first function.
    auto First = find_if(
        M, [](const Function &F) { return !F.isDeclarationForLinker(); });
    if (First != M.end())
      Dependent.insert(&*First);
  }

  bool isIndependentKernel(const Function &F) const override {
    return isKernelFunction(F) && !Dependent.contains(&F);
  }

  /// A shared variable is declared inside a function if no other uses it.
  bool isPrintedByItsUsers(const GlobalVariable &Variable) const override {
    return Variable.hasLocalLinkage() &&
           Variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED;
  }

  bool allowsExternalCalls() const override { return true; }

  void beginFunctions(Module &M) override { Printer.emitGlobalsOnce(M); }

  std::optional<std::string>
  saveKernelState(const MachineFunction &Kernel) override {
    CallRange Calls = {CallsBefore, getCallCount()};
    // Inline assembly is left as it is.
    for (const MachineBasicBlock &MBB : Kernel)
      for (const MachineInstr &MI : MBB)
        if (MI.isInlineAsm() &&
            StringRef(MI.getOperand(InlineAsm::MIOp_AsmString).getSymbolName())
                .contains(CallComment))
          return std::nullopt;
    return std::string(reinterpret_cast<const char *>(&Calls), sizeof(Calls));
  }

  void endFunction() override { CallsBefore = getCallCount(); }

  std::string renumberText(StringRef Text, StringRef State) const override {
    return shiftNumbers(Text, CallComment, getCallCount() - read(State).Begin);
  }

  void restoreKernelState(StringRef State) override {
    getCallCount() += read(State).End - read(State).Begin;
  }

private:
  struct CallRange {
    unsigned Begin;
    unsigned End;
  };

  static constexpr StringLiteral CallComment = "// callseq ";

  static CallRange read(StringRef State) {
    CallRange Calls;
    std::memcpy(&Calls, State.data(), sizeof(Calls));
    return Calls;
  }

  unsigned &getCallCount() const {
    return static_cast<const NVPTXTargetMachine &>(Printer.TM)
        .getSubtargetImpl()
        ->getTargetLowering()
        ->getCallSiteCounter();
  }

  unsigned CallsBefore = 0;
  NVPTXAsmPrinter &Printer;
  SmallPtrSet<const Function *, 8> Dependent;
};

} // namespace

std::unique_ptr<KernelPrinter>
llvm::createNVPTXKernelPrinter(AsmPrinter &Printer, const Module &M) {
  return std::make_unique<NVPTXKernelPrinter>(
      static_cast<NVPTXAsmPrinter &>(Printer), M);
}
