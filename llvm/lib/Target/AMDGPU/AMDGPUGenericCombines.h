//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites of legal generic instructions, just before they get register banks.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H

namespace llvm {

class FunctionPass;

/// Returns null if gisel-combines is off.
FunctionPass *createAMDGPUGenericCombinesPass();

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H
