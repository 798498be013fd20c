//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Inverts compares so that their selects get the short encoding.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISELECTINVERSION_H
#define LLVM_LIB_TARGET_AMDGPU_SISELECTINVERSION_H

#include <optional>

namespace llvm {

class MachineBasicBlock;

/// The 8-byte compare that is true exactly where \p Opcode is false.
std::optional<unsigned> getInverseCompare(unsigned Opcode);

/// \p MBB must be in SSA form. \returns true if a compare was inverted.
bool invertComparesForShortSelects(MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISELECTINVERSION_H
