//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Register banks for phis, which RegBankSelect would choose by their operands.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H

#include "llvm/CodeGen/MachineUniformityAnalysis.h"

namespace llvm {

/// Call this before RegBankSelect, once divergent booleans are lane masks.
bool assignPhiBanks(MachineFunction &MF, const MachineUniformityInfo &MUI);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H
