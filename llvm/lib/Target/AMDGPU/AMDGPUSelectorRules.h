//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The fork's rules for GlobalISel's instruction selector.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTORRULES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTORRULES_H

namespace llvm {

class MachineFunction;
class MachineInstr;

namespace AMDGPU {

/// Whether selectAddition takes 64-bit additions.
bool usesSelectorRules();

/// Each replaces \p MI and returns true, or leaves it to upstream's selector.
bool selectAddition(MachineInstr &MI);
bool selectHalves(MachineInstr &MI);

/// Rewrites the copies from 16-bit to 32-bit VGPRs that selection has left.
void repairHalfCopies(MachineFunction &MF);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTORRULES_H
