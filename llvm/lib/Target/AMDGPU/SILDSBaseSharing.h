//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets paired LDS accesses share their rebased addresses.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SILDSBASESHARING_H
#define LLVM_LIB_TARGET_AMDGPU_SILDSBASESHARING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class MachineBasicBlock;

/// The two addresses of a ds_read2 or ds_write2, as byte offsets from a base.
struct LDSPairOffsets {
  unsigned Low;
  unsigned High;
  unsigned ElementSize;

  /// The unit, in bytes, in which the offset fields reach both addresses once
  /// \p Shift has been added to the base; 0 if they cannot.
  unsigned getUnit(unsigned Shift) const;
};

/// A constant to add to the base, and the indices of the pairs that it serves.
struct LDSBaseShift {
  unsigned Shift;
  SmallVector<unsigned> Pairs;
};

/// Cover \p Pairs, each of which some shift must reach, with few shifts.
SmallVector<LDSBaseShift> chooseLDSBaseShifts(ArrayRef<LDSPairOffsets> Pairs);

/// \p MBB must be in SSA form. \returns true if it changed.
bool shareLDSBases(MachineBasicBlock &MBB);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SILDSBASESHARING_H
