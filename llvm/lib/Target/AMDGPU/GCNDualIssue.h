//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Brings more pairs of instructions together for GCNCreateVOPD.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNDUALISSUE_H
#define LLVM_LIB_TARGET_AMDGPU_GCNDUALISSUE_H

namespace llvm {

class MachineFunction;

/// Whether the scheduler should leave the pairing to arrangeDualIssue.
bool replacesVOPDMutation(const MachineFunction &MF);

bool arrangeDualIssue(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNDUALISSUE_H
