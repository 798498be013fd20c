//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Counts the SGPRs that a function could keep live throughout at no cost.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISPARESGPRS_H
#define LLVM_LIB_TARGET_AMDGPU_SISPARESGPRS_H

namespace llvm {

class MachineFunction;

/// An estimate, from the peak of live values in SSA form and a margin. Using
/// them should cause neither a spill nor a lower occupancy.
unsigned countSpareSGPRs(const MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISPARESGPRS_H
