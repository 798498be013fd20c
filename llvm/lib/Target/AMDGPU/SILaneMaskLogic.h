//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Simplifies scalar logic, most of which comes from lowering booleans.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SILANEMASKLOGIC_H
#define LLVM_LIB_TARGET_AMDGPU_SILANEMASKLOGIC_H

namespace llvm {

class MachineBasicBlock;

/// \p MBB must be in SSA form. \returns true if it changed.
bool simplifyLaneMaskLogic(MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SILANEMASKLOGIC_H
