//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Empty stand-ins for what Debian's archives refer to and the toolchain leaves
/// out: Polly, and the back ends other than AMDGPU, NVPTX and X86. They would
/// add to the size and start-up time of every tool.
///
//===----------------------------------------------------------------------===//

#include "llvm/Plugins/PassPlugin.h"

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "omitted",
          [](llvm::PassBuilder &) {}};
}

#define OMIT_TARGET(Name)                                                      \
  extern "C" void LLVMInitialize##Name##AsmParser() {}                         \
  extern "C" void LLVMInitialize##Name##AsmPrinter() {}                        \
  extern "C" void LLVMInitialize##Name##Disassembler() {}                      \
  extern "C" void LLVMInitialize##Name##Target() {}                            \
  extern "C" void LLVMInitialize##Name##TargetInfo() {}                        \
  extern "C" void LLVMInitialize##Name##TargetMC() {}

OMIT_TARGET(AArch64)
OMIT_TARGET(ARM)
OMIT_TARGET(AVR)
OMIT_TARGET(BPF)
OMIT_TARGET(Hexagon)
OMIT_TARGET(Lanai)
OMIT_TARGET(LoongArch)
OMIT_TARGET(M68k)
OMIT_TARGET(Mips)
OMIT_TARGET(MSP430)
OMIT_TARGET(PowerPC)
OMIT_TARGET(RISCV)
OMIT_TARGET(Sparc)
OMIT_TARGET(SPIRV)
OMIT_TARGET(SystemZ)
OMIT_TARGET(VE)
OMIT_TARGET(WebAssembly)
OMIT_TARGET(XCore)
OMIT_TARGET(Xtensa)
