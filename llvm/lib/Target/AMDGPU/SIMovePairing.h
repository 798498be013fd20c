//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins two 32-bit moves into one of 64 bits, after register allocation.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SIMOVEPAIRING_H
#define LLVM_LIB_TARGET_AMDGPU_SIMOVEPAIRING_H

namespace llvm {

class MachineFunction;

bool pairMoves(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SIMOVEPAIRING_H
