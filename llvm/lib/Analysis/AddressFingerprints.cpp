//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Arithmetic wraps at 32 bits, and casts of an address's parts are ignored.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/AddressFingerprints.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

static uint32_t scramble(uint64_t Seed) {
  constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  Seed *= GoldenRatio;
  return (Seed ^ Seed >> 32) * GoldenRatio >> 32;
}

static uint32_t getLowWord(const APInt &Number) {
  return Number.getBitWidth() <= 64 ? Number.getSExtValue()
                                    : Number.getRawData()[0];
}

static uint32_t evaluate(const Value *V, const DataLayout &DL, unsigned Depth) {
  constexpr unsigned MaxDepth = 12;
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return getLowWord(C->getValue());
  const auto *Op = dyn_cast<Operator>(V);
  auto Operand = [&](unsigned Number) {
    return evaluate(Op->getOperand(Number), DL, Depth + 1);
  };
  switch (Op && Depth < MaxDepth ? Op->getOpcode() : 0) {
  case Instruction::GetElementPtr: {
    uint32_t Sum = Operand(0);
    for (auto It = gep_type_begin(Op), End = gep_type_end(Op); It != End;
         ++It) {
      uint32_t Index = evaluate(It.getOperand(), DL, Depth + 1);
      StructType *Struct = It.getStructTypeOrNull();
      Sum += Struct
                 ? DL.getStructLayout(Struct)
                       ->getElementOffset(Index)
                       .getKnownMinValue()
                 : Index * It.getSequentialElementStride(DL).getKnownMinValue();
    }
    return Sum;
  }
  case Instruction::PHI:
    if (Op->getNumOperands() != 1)
      break;
    [[fallthrough]];
  case Instruction::AddrSpaceCast:
  case Instruction::BitCast:
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::ZExt:
    return Operand(0);
  case Instruction::Add:
  case Instruction::Or:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl: {
    // Alias analysis goes no further either.
    if (!isa<ConstantInt>(Op->getOperand(1)))
      break;
    uint32_t X = Operand(0), C = Operand(1);
    if (Op->getOpcode() == Instruction::Shl)
      return C < 32 ? X << C : 0;
    if (Op->getOpcode() == Instruction::Mul)
      return X * C;
    return Op->getOpcode() == Instruction::Sub ? X - C : X + C;
  }
  default:
    break;
  }
  return scramble(reinterpret_cast<uintptr_t>(V));
}

uint32_t llvm::getAddressFingerprint(const Value *Address,
                                     const DataLayout &DL) {
  return evaluate(Address, DL, 0);
}

SCEVFingerprints::Samples SCEVFingerprints::getUnknown(const void *Key) {
  uint64_t Seed = 2 * Known.size() + 1;
  return Known.try_emplace(Key, Samples{scramble(Seed), scramble(Seed + 1)})
      .first->second;
}

SCEVFingerprints::Samples SCEVFingerprints::evaluate(const SCEV *S,
                                                     unsigned Depth) {
  constexpr unsigned MaxDepth = 32;
  if (const auto *C = dyn_cast<SCEVConstant>(S))
    return {getLowWord(C->getAPInt()), getLowWord(C->getAPInt())};
  if (auto Found = Known.find(S); Found != Known.end())
    return Found->second;
  const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(S);
  if (Depth == MaxDepth || (!Recurrence && !isa<SCEVAddExpr, SCEVMulExpr>(S)))
    return getUnknown(S);

  // A recurrence is linear in its operands, with a weight for each loop and
  // place. A polynomial in one unknown has such weights.
  bool IsProduct = isa<SCEVMulExpr>(S);
  Samples Step = Recurrence ? getUnknown(Recurrence->getLoop()) : Samples{1, 1};
  Samples Result = {IsProduct, IsProduct};
  for (const SCEV *Operand : reverse(S->operands())) {
    auto [First, Second] = evaluate(Operand, Depth + 1);
    Result = IsProduct ? Samples{Result.First * First, Result.Second * Second}
                       : Samples{Result.First * Step.First + First,
                                 Result.Second * Step.Second + Second};
  }
  return Known[S] = Result;
}

uint32_t SCEVFingerprints::get(const SCEV *S) {
  auto [First, Second] = evaluate(S, 0);
  return First - Second;
}
