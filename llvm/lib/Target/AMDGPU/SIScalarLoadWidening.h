//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins runs of adjacent scalar loads.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H
#define LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H

namespace llvm {

class MachineBasicBlock;

/// Replace runs of scalar loads in \p MBB, which is in SSA form, with single
/// loads of up to 16 dwords. \returns true if any were replaced.
bool widenScalarLoads(MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISCALARLOADWIDENING_H
