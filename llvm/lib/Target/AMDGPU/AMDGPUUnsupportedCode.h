//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Errors for code that the chosen GPU cannot run.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUUNSUPPORTEDCODE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUUNSUPPORTEDCODE_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {

class Function;
class GCNSubtarget;

namespace AMDGPU {

/// Stop with an error unless \p ST has image instructions, which \p F needs for
/// the intrinsic \p IntrinsicID.
void requireImageInstructions(const GCNSubtarget &ST, const Function &F,
                              unsigned IntrinsicID);

/// Report each call by which a kernel can reach one of the \p Removed
/// functions. Calls behind a test of constants that fails, such as a device
/// library's test of the ISA version, do not count.
void diagnoseCallsToRemoved(ArrayRef<Function *> Removed);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUUNSUPPORTEDCODE_H
