//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The printer keeps nothing of a kernel without calls.
///
//===----------------------------------------------------------------------===//

#include "NVPTXKernelPrinter.h"
#include "NVPTXAsmPrinter.h"
#include "NVPTXUtilities.h"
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
  // A shared variable is declared inside a function if no other uses it, and a
  // worker cannot tell whether the uses in other functions will be removed.
  NVPTXKernelPrinter(NVPTXAsmPrinter &Printer, const Module &M)
      : Printer(Printer) {
    for (const GlobalVariable &Variable : M.globals()) {
      if (!Variable.hasLocalLinkage() ||
          Variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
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

  void beginFunctions(Module &M) override { Printer.emitGlobalsOnce(M); }

private:
  NVPTXAsmPrinter &Printer;
  SmallPtrSet<const Function *, 8> Dependent;
};

} // namespace

std::unique_ptr<KernelPrinter>
llvm::createNVPTXKernelPrinter(AsmPrinter &Printer, const Module &M) {
  return std::make_unique<NVPTXKernelPrinter>(
      static_cast<NVPTXAsmPrinter &>(Printer), M);
}
