//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A node goes at the nearest common dominator of its users. Its operands
/// dominate all of those, and so that point too.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUExpressionPlacer.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

using Node = ExpressionPlacer::Node;

bool ExpressionPlacer::isEarlier(const Instruction *A,
                                 const Instruction *B) const {
  if (!A || !B)
    return B;
  return A->getParent() == B->getParent()
             ? A->comesBefore(B)
             : DT.dominates(A->getParent(), B->getParent());
}

Node *ExpressionPlacer::getValue(Value *V) {
  Node *&N = Leaves[V];
  if (!N) {
    N = &Nodes.emplace_back(Node{0, V->getType(), nullptr, nullptr, nullptr});
    N->Available = dyn_cast<Instruction>(V);
    N->Result = V;
  }
  return N;
}

Node *ExpressionPlacer::get(unsigned Opcode, Type *Ty, Node *Left, Node *Right,
                            BasicBlock *Header) {
  Node *&N = Operations[{Opcode, Ty, Left, Right, Header}];
  if (N)
    return N;
  N = &Nodes.emplace_back(Node{Opcode, Ty, Left, Right, Header});
  if (Header)
    N->Available = &Header->front();
  else if (Right && isEarlier(Left->Available, Right->Available))
    N->Available = Right->Available;
  else
    N->Available = Left->Available;
  return N;
}

Node *ExpressionPlacer::getConstant(Type *Ty, int64_t C) {
  return getValue(
      ConstantInt::get(Ty, APInt(64, C).trunc(Ty->getIntegerBitWidth())));
}

Node *ExpressionPlacer::getCast(Node *N, Type *Ty, bool IsSigned) {
  if (N->Ty == Ty)
    return N;
  if (N->Ty->getIntegerBitWidth() > Ty->getIntegerBitWidth())
    return get(Instruction::Trunc, Ty, N, nullptr);
  return get(IsSigned ? Instruction::SExt : Instruction::ZExt, Ty, N, nullptr);
}

Node *ExpressionPlacer::getSum(Node *Left, Node *Right) {
  if (Right == getConstant(Right->Ty, 0))
    return Left;
  return get(Instruction::Add, Left->Ty, Left, Right);
}

Node *ExpressionPlacer::getProduct(Node *N, int64_t Factor) {
  return Factor == 1
             ? N
             : get(Instruction::Mul, N->Ty, N, getConstant(N->Ty, Factor));
}

Node *ExpressionPlacer::getRecurrence(Node *Start, Node *Step,
                                      BasicBlock *Header) {
  return get(Instruction::PHI, Start->Ty, Start, Step, Header);
}

void ExpressionPlacer::require(Node *N, Instruction *Before) {
  if (N && !N->Result)
    N->NeededBefore =
        N->NeededBefore ? DT.findNearestCommonDominator(N->NeededBefore, Before)
                        : Before;
}

void ExpressionPlacer::hoistOutOfLoops(Node &N) const {
  for (const Cycle *Loop = Cycles.getCycle(N.NeededBefore->getParent());
       Loop && Loop->isReducible(); Loop = Loop->getParentCycle()) {
    if (N.Available && Loop->contains(N.Available->getParent()))
      return;
    BasicBlock *Above = DT.getNode(Loop->getHeader())->getIDom()->getBlock();
    // That block can belong to an earlier loop.
    if (Cycles.getCycle(Above) == Loop->getParentCycle() &&
        N.Available != Above->getTerminator())
      N.NeededBefore = Above->getTerminator();
  }
}

std::pair<BasicBlock *, BasicBlock *>
ExpressionPlacer::getEntryAndLatch(const Node &N) const {
  BasicBlock *First = *pred_begin(N.Header);
  BasicBlock *Second = *std::next(pred_begin(N.Header));
  return DT.dominates(N.Header, First) ? std::pair(Second, First)
                                       : std::pair(First, Second);
}

Value *ExpressionPlacer::emit(const Node &N) const {
  Value *Left = N.Left->Result, *Right = N.Right ? N.Right->Result : nullptr;
  if (N.Header) {
    auto [Entry, Latch] = getEntryAndLatch(N);
    PHINode *Phi = PHINode::Create(N.Ty, 2, "base", N.Header->begin());
    Phi->addIncoming(Left, Entry);
    Phi->addIncoming(
        IRBuilder<>(Latch->getTerminator()).CreatePtrAdd(Phi, Right), Latch);
    return Phi;
  }
  IRBuilder<> B(N.NeededBefore);
  if (!Right)
    return B.CreateCast(static_cast<Instruction::CastOps>(N.Opcode), Left,
                        N.Ty);
  if (N.Ty->isPointerTy())
    return B.CreatePtrAdd(Left, Right);
  return B.CreateBinOp(static_cast<Instruction::BinaryOps>(N.Opcode), Left,
                       Right);
}

void ExpressionPlacer::build() {
  for (Node &N : reverse(Nodes)) {
    if (!N.NeededBefore)
      continue;
    if (N.Header) {
      auto [Entry, Latch] = getEntryAndLatch(N);
      require(N.Left, Entry->getTerminator());
      require(N.Right, Latch->getTerminator());
      continue;
    }
    if (N.MayLeaveLoops)
      hoistOutOfLoops(N);
    require(N.Left, N.NeededBefore);
    require(N.Right, N.NeededBefore);
  }
  for (Node &N : Nodes)
    if (N.NeededBefore)
      N.Result = emit(N);
}
