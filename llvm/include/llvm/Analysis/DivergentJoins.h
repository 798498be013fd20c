//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Finds where the lanes that a branch parts can meet again.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_ANALYSIS_DIVERGENTJOINS_H
#define LLVM_ANALYSIS_DIVERGENTJOINS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/CycleInfo.h"

namespace llvm {

/// For functions whose cycles are all reducible.
class DivergentJoins {
public:
  struct Result {
    /// Blocks that disjoint paths from the branch reach.
    SmallVector<const BasicBlock *, 4> Joins;
    /// Exits of its loops that lanes can reach in different iterations.
    SmallVector<const BasicBlock *, 4> LoopExits;
  };

  static bool isApplicable(const CycleInfo &Cycles);
  DivergentJoins(const Function &F, const SSAContext::DominatorTreeT &DT,
                 const CycleInfo &Cycles);

  /// \p Branch must be reachable.
  Result find(const BasicBlock &Branch) const;

private:
  struct Node {
    unsigned PostOrder = 0;
    /// Where paths first leave the blocks that this one dominates in its loop.
    SmallVector<const BasicBlock *, 2> Frontier;
  };

  const Node &getNode(const BasicBlock *Block) const {
    return Nodes[Block->getNumber()];
  }

  const CycleInfo &Cycles;
  SmallVector<Node, 0> Nodes;
};

} // namespace llvm

#endif // LLVM_ANALYSIS_DIVERGENTJOINS_H
