//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the text of --arg into a kernel argument.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_ARGUMENTSPEC_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_ARGUMENTSPEC_H

#include "Core/DeviceMemory.h"
#include "Core/Launch.h"

namespace llvm::gpurun {

/// Parses a decimal, or 0x and a hexadecimal, number from 0 to \p Largest.
Expected<uint64_t> parseUnsigned(StringRef Text, uint64_t Largest);

/// Builds argument number \p Index from KIND:VALUE, allocating its buffer if it
/// has one.
Expected<Argument> buildArgument(StringRef Spec, unsigned Index,
                                 DeviceMemory &Memory);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_ARGUMENTSPEC_H
