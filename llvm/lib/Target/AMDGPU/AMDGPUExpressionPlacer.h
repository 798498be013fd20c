//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds integer and pointer expressions so that each subexpression is
/// computed once, as late as its uses allow, but outside the loops that do not
/// change it.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUEXPRESSIONPLACER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUEXPRESSIONPLACER_H

#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instruction.h"
#include <deque>

namespace llvm {

/// Describe the expressions and say where they are needed, then call build.
/// Every operation is free of side effects and of poison-generating flags.
class ExpressionPlacer {
public:
  struct Node {
    unsigned Opcode;
    Type *Ty;
    Node *Left, *Right;
    /// The loop of a recurrence.
    BasicBlock *Header;
    /// The last definition that this depends on; null if there is none.
    Instruction *Available = nullptr;
    Instruction *NeededBefore = nullptr;
    bool MayLeaveLoops = true;
    Value *Result = nullptr;
  };

  ExpressionPlacer(const DominatorTree &DT, const CycleInfo &Cycles)
      : DT(DT), Cycles(Cycles) {}

  Node *getValue(Value *V);
  Node *getConstant(Type *Ty, int64_t C);
  Node *getCast(Node *N, Type *Ty, bool IsSigned);
  /// \p Left may be a pointer.
  Node *getSum(Node *Left, Node *Right);
  Node *getProduct(Node *N, int64_t Factor);
  /// A pointer that is \p Start on entry to the loop at \p Header, which must
  /// have two predecessors, and grows by \p Step at each back edge.
  Node *getRecurrence(Node *Start, Node *Step, BasicBlock *Header);

  /// Whether \p A comes first, given that one dominates the other. Null stands
  /// for the function's entry.
  bool isEarlier(const Instruction *A, const Instruction *B) const;

  void require(Node *N, Instruction *Before);
  void build();

private:
  Node *get(unsigned Opcode, Type *Ty, Node *Left, Node *Right,
            BasicBlock *Header = nullptr);
  void hoistOutOfLoops(Node &N) const;
  std::pair<BasicBlock *, BasicBlock *> getEntryAndLatch(const Node &N) const;
  Value *emit(const Node &N) const;

  const DominatorTree &DT;
  const CycleInfo &Cycles;
  /// Operands come before their users.
  std::deque<Node> Nodes;
  DenseMap<Value *, Node *> Leaves;
  DenseMap<std::tuple<unsigned, Type *, Node *, Node *, BasicBlock *>, Node *>
      Operations;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUEXPRESSIONPLACER_H
