//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The part of LanewiseOptimization that needs machine code.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

using namespace llvm;

bool LanewiseOptimization::shouldApply(MachineBasicBlock &MBB,
                                       const DebugLoc &DL,
                                       const Twine &Remark) {
  if (!isAllowed())
    return false;
  MachineOptimizationRemarkEmitter(*MBB.getParent(), nullptr).emit([&] {
    return MachineOptimizationRemark(PassName.c_str(), "Applied", DL, &MBB)
           << Remark.str();
  });
  return true;
}

bool LanewiseOptimization::shouldApply(MachineInstr &MI, const Twine &Remark) {
  return shouldApply(*MI.getParent(), MI.getDebugLoc(), Remark);
}
