//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins adjacent accesses to private memory.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISCRATCHMERGING_H
#define LLVM_LIB_TARGET_AMDGPU_SISCRATCHMERGING_H

namespace llvm {

class MachineBasicBlock;
class MachineInstr;

/// Whether no access of any kind may be merged across \p MI.
bool isMergeBarrier(const MachineInstr &MI);

/// Works in SSA form, and on spills once their addresses are known.
bool mergeScratchAccesses(MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISCRATCHMERGING_H
