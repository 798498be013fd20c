//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The read-only registers, such as %tid.x.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_SPECIALREGISTERS_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_SPECIALREGISTERS_H

#include "PTX/Warp.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace llvm::gpurun::ptx {

class Execution;

std::optional<uint32_t> findSpecialRegister(StringRef Name);

void readSpecialRegister(uint32_t Index, const Execution &E, Register &Values);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_SPECIALREGISTERS_H
