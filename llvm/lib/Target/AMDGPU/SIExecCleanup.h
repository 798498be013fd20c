//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Shortens the EXEC handling around divergent branches, after register
/// allocation.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SIEXECCLEANUP_H
#define LLVM_LIB_TARGET_AMDGPU_SIEXECCLEANUP_H

namespace llvm {

class MachineFunction;

bool cleanUpExec(MachineFunction &MF);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SIEXECCLEANUP_H
