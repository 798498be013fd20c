//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns short divergent branches into selects.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUIFCONVERSION_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUIFCONVERSION_H

#include "llvm/Analysis/UniformityAnalysis.h"

namespace llvm {

bool isIfConversionEnabled();

/// Only \p UI's answers about terminators are used.
bool convertDivergentIfs(Function &F, UniformityInfo &UI);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUIFCONVERSION_H
