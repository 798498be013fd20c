//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// All that the printer keeps of a kernel is its HSA metadata.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUKernelPrinter.h"
#include "AMDGPUAsmPrinter.h"
#include "AMDGPUHSAMetadataStreamer.h"
#include "MCTargetDesc/AMDGPUTargetStreamer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

/// A directive or an assignment can change how later assembly is read.
static bool hasAssemblerState(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  StringRef Text = cast<InlineAsm>(Call->getCalledOperand())->getAsmString();
  return Text.contains('=') ||
         any_of(drop_begin(split(Text, '.')), [](StringRef Rest) {
           return !Rest.empty() && isAlpha(Rest.front());
         });
}

/// A module pass lowers these, and expects function passes to have run first.
static bool usesFatPointer(const Instruction &I) {
  return any_of(I.operand_values(), [](const Value *Operand) {
    const auto *Pointer =
        dyn_cast<PointerType>(Operand->getType()->getScalarType());
    return Pointer &&
           (Pointer->getAddressSpace() == AMDGPUAS::BUFFER_FAT_POINTER ||
            Pointer->getAddressSpace() == AMDGPUAS::BUFFER_STRIDED_POINTER);
  });
}

namespace llvm {

class AMDGPUKernelPrinter final : public KernelPrinter {
public:
  explicit AMDGPUKernelPrinter(AMDGPUAsmPrinter &Printer) : Printer(Printer) {}

  bool isIndependentKernel(const Function &F) const override {
    return F.getCallingConv() == CallingConv::AMDGPU_KERNEL;
  }

  /// Such as the LDS that takes the place of a private array.
  bool isUnprinted(const GlobalValue &Global) const override {
    return getOS() == Triple::AMDHSA && Global.hasLocalLinkage() &&
           Global.hasAtLeastLocalUnnamedAddr() &&
           Global.getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS;
  }

  void beginFunctions(Module &M) override {
    if (!Printer.IsTargetStreamerInitialized)
      Printer.initTargetStreamer(M);
  }

  MCSection *getLeadingSection() const override {
    if (getOS() == Triple::AMDHSA)
      return nullptr;
    return Printer.OutContext.getELFSection(".AMDGPU.config", ELF::SHT_PROGBITS,
                                            0);
  }

  void addTargetStreamer(MCStreamer &Streamer) const override {
    // The streamer takes ownership.
    new AMDGPUTargetELFStreamer(Streamer, *Printer.getGlobalSTI());
  }

  std::optional<std::string>
  saveKernelState(const MachineFunction &Kernel) override {
    auto &F = const_cast<Function &>(Kernel.getFunction());
    // After a call that was not in the IR, only the module's end settles this.
    const MCExpr *Registers = Printer.RI.getSymRefExpr(
        Printer.getSymbol(&F)->getName(), MCResourceInfo::RIK_NumVGPR,
        Printer.OutContext, F.hasLocalLinkage());
    if (int64_t Count; !Registers->evaluateAsAbsolute(Count))
      return std::nullopt;
    // The parent lacks the symbols for this check, which ends a worker if it
    // fails.
    Printer.validateMCResourceInfo(F);
    std::string State;
    if (getOS() == Triple::AMDHSA) {
      msgpack::Document &Document = getMetadata();
      SaveAndRestore Root(Document.getRoot(), getKernels().back());
      Document.writeToBlob(State);
    }
    return State;
  }

  void restoreKernelState(StringRef State) override {
    if (getOS() != Triple::AMDHSA)
      return;
    msgpack::Document &Document = getMetadata();
    msgpack::ArrayDocNode Kernels = getKernels();
    SaveAndRestore Root(Document.getRoot(), Document.getEmptyNode());
    Document.readFromBlob(State, /*Multi=*/false);
    Kernels.push_back(Document.getRoot());
  }

private:
  Triple::OSType getOS() const { return Printer.TM.getTargetTriple().getOS(); }

  msgpack::Document &getMetadata() const {
    return *static_cast<AMDGPU::HSAMD::MetadataStreamerMsgPackV4 &>(
                *Printer.HSAMetadataStream)
                .HSAMetadataDoc;
  }

  msgpack::ArrayDocNode getKernels() const {
    return getMetadata().getRoot().getMap()["amdhsa.kernels"].getArray();
  }

  AMDGPUAsmPrinter &Printer;
};

} // namespace llvm

std::unique_ptr<KernelPrinter>
llvm::createAMDGPUKernelPrinter(AsmPrinter &Printer, const Module &M) {
  // PAL's metadata and the table of frames each cover all functions.
  if (Printer.TM.getTargetTriple().getOS() == Triple::AMDPAL ||
      any_of(M, [&](const Function &F) {
        return Printer.getFunctionCFISectionType(F) !=
                   AsmPrinter::CFISection::None ||
               any_of(instructions(F), [](const Instruction &I) {
                 return hasAssemblerState(I) || usesFatPointer(I);
               });
      }))
    return nullptr;
  return std::make_unique<AMDGPUKernelPrinter>(
      static_cast<AMDGPUAsmPrinter &>(Printer));
}
