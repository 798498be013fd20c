//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets divergent branches share the copy of EXEC that the first one saves.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISAVEDEXEC_H
#define LLVM_LIB_TARGET_AMDGPU_SISAVEDEXEC_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {

class LiveVariables;
class MachineFunction;
class MachineInstr;

/// In SSA form: end each if-else and each loop with the EXEC from before it.
bool restoreFromSavedExec(MachineFunction &MF);

/// Whether restoreFromSavedExec has made this SI_IF's result mean all of EXEC.
bool savesWholeExec(const MachineInstr &If);

/// After lowering. \p Copies are the registers that hold a whole earlier EXEC.
void reuseSavedExec(MachineFunction &MF, const DenseSet<Register> &Copies,
                    LiveVariables *LV);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISAVEDEXEC_H
