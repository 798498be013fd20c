//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Spends spare SGPRs on values that would be loaded or built more than once.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISCALARHOISTING_H
#define LLVM_LIB_TARGET_AMDGPU_SISCALARHOISTING_H

namespace llvm {

class MachineFunction;

/// Both need SSA form, and return true if \p MF changed.
bool hoistKernelArguments(MachineFunction &MF);
bool shareScalarConstants(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISCALARHOISTING_H
