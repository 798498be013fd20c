//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Picks the registers that let instructions take their 4-byte encodings.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISHORTOPERANDS_H
#define LLVM_LIB_TARGET_AMDGPU_SISHORTOPERANDS_H

namespace llvm {

class MachineFunction;

/// Runs after register allocation, before the encodings are chosen.
bool renameForShortEncodings(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISHORTOPERANDS_H
