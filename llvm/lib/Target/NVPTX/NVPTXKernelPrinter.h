//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets workers print NVPTX kernels. See llvm/CodeGen/KernelWorkers.h.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXKERNELPRINTER_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXKERNELPRINTER_H

#include "llvm/CodeGen/KernelWorkers.h"

namespace llvm {

std::unique_ptr<KernelPrinter> createNVPTXKernelPrinter(AsmPrinter &Printer,
                                                        const Module &M);

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXKERNELPRINTER_H
