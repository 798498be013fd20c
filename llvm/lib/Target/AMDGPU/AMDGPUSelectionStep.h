//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What our machine passes around GlobalISel have in common.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTIONSTEP_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTIONSTEP_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineFunctionPass.h"

namespace llvm {

/// Runs a function that keeps the CFG, unless GlobalISel has given up.
class AMDGPUSelectionStep : public MachineFunctionPass {
public:
  enum Kind { Required, Optimization };

  AMDGPUSelectionStep(char &ID, StringRef Name, Kind K,
                      void (*Run)(MachineFunction &))
      : MachineFunctionPass(ID), Name(Name), K(K), Run(Run) {}

  StringRef getPassName() const override { return Name; }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (MF.getProperties().hasFailedISel() ||
        (K == Optimization && skipFunction(MF.getFunction())))
      return false;
    Run(MF);
    return true;
  }

private:
  StringRef Name;
  Kind K;
  void (*Run)(MachineFunction &);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTIONSTEP_H
