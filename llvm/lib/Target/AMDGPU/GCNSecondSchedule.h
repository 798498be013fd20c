//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A second opinion on each region that the machine scheduler has ordered.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNSECONDSCHEDULE_H
#define LLVM_LIB_TARGET_AMDGPU_GCNSECONDSCHEDULE_H

#include "GCNRegPressure.h"

namespace llvm {

class ScheduleDAGMI;

/// A better order for the region that \p DAG has just scheduled, without debug
/// instructions; empty if none was found. \p Occupancy is the most that the
/// function can still reach.
std::vector<MachineInstr *>
findBetterSchedule(ScheduleDAGMI &DAG, const GCNRPTracker::LiveRegSet &LiveIns,
                   unsigned Occupancy);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNSECONDSCHEDULE_H
