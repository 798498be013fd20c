//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A scheduling region reduced to what decides its time and its register use.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_GCNREGIONMODEL_H
#define LLVM_LIB_TARGET_AMDGPU_GCNREGIONMODEL_H

#include "GCNRegPressure.h"

namespace llvm {

class ScheduleDAGMI;

/// A count of 32-bit registers of each kind.
struct RegisterCount {
  int Vector = 0, Scalar = 0;

  int &of(bool IsVector) { return IsVector ? Vector : Scalar; }
  RegisterCount operator+(RegisterCount Other) const {
    return {Vector + Other.Vector, Scalar + Other.Scalar};
  }
  RegisterCount max(RegisterCount Other) const {
    return {std::max(Vector, Other.Vector), std::max(Scalar, Other.Scalar)};
  }
};

/// Instructions are numbered in their order before scheduling.
using RegionOrder = SmallVector<unsigned, 0>;

struct RegionModel {
  /// One definition of a 32-bit part of a virtual register, or a load's result.
  struct Value {
    bool IsVector;
    bool IsLiveOut = false;
    int Size = 1;
    SmallVector<unsigned, 2> Users;
  };

  struct Edge {
    unsigned To;
    /// In issue slots.
    unsigned Latency;
  };

  struct Node {
    SmallVector<Edge, 4> Successors;
    SmallVector<unsigned, 4> Reads, Writes;
    unsigned NumPredecessors = 0;
    /// The part of Writes that is used.
    RegisterCount Defines;
    bool IsLoad = false;
    /// A load, or something that one in this region must follow.
    bool LeadsToLoad = false;
  };

  /// \p DAG has been scheduled, and \p LiveIns are those of its region.
  RegionModel(ScheduleDAGMI &DAG, const GCNRPTracker::LiveRegSet &LiveIns);

  /// The registers in use after each instruction of \p Order.
  SmallVector<RegisterCount, 0> getProfile(ArrayRef<unsigned> Order) const;
  RegisterCount getPeak(ArrayRef<unsigned> Order) const;
  /// How long one wave takes to issue \p Order.
  unsigned getTime(ArrayRef<unsigned> Order) const;

  std::vector<Node> Nodes;
  std::vector<Value> Values;
  RegisterCount LiveIn;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_GCNREGIONMODEL_H
