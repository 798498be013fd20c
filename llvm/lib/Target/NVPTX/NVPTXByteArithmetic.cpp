//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Arithmetic on the four bytes of a word at once.
///
/// The low seven bits of each byte are added or subtracted with the top bit
/// preset so that nothing crosses into the next byte. The top bit of the
/// result, and the carry and overflow, then follow from the top bits alone.
///
//===----------------------------------------------------------------------===//

#include "NVPTXLanes.h"
#include "NVPTXRewrites.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::NVPTX;

bool NVPTX::isByteOperation(const Instruction &I) {
  return I.getType()->isIntOrIntVectorTy(8) &&
         (isa<SaturatingInst, MinMaxIntrinsic>(I) || I.isBitwiseLogicOp() ||
          I.getOpcode() == Instruction::Add ||
          I.getOpcode() == Instruction::Sub);
}

Value *NVPTX::buildByteOperation(IRBuilderBase &B, const Instruction &I,
                                 Value *X, Value *Y) {
  if (I.isBitwiseLogicOp())
    return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y);

  constexpr unsigned Top = splatByte(0x80), Rest = splatByte(0x7f);
  auto *Saturating = dyn_cast<SaturatingInst>(&I);
  bool IsAdd = (Saturating ? unsigned(Saturating->getBinaryOp())
                           : I.getOpcode()) == Instruction::Add;
  // Where this has a top bit, the operands pull in opposite directions.
  Value *Opposed = B.CreateXor(X, Y);
  if (!IsAdd)
    Opposed = B.CreateNot(Opposed);
  Value *RestOfY = B.CreateAnd(Y, Rest);
  Value *Low = IsAdd ? B.CreateAdd(B.CreateAnd(X, Rest), RestOfY)
                     : B.CreateSub(B.CreateOr(X, Top), RestOfY);
  Value *Wrapped = B.CreateXor(Low, B.CreateAnd(Opposed, Top));
  if (isa<BinaryOperator>(I))
    return Wrapped;

  auto Spread = [&](Value *Tops) {
    return createPermute(B, Tops, B.getInt32(0), 0xba98);
  };
  auto Choose = [&](Value *Mask, Value *IfSet, Value *IfClear) {
    return B.CreateXor(IfClear, B.CreateAnd(Mask, B.CreateXor(IfSet, IfClear)));
  };
  auto Carry = [&] {
    return Choose(Opposed, IsAdd ? B.CreateNot(Wrapped) : Wrapped, Y);
  };

  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I)) {
    Value *IsLess =
        Spread(Extreme->isSigned() ? Choose(Opposed, Wrapped, X) : Carry());
    return Extreme->isMin() ? Choose(IsLess, X, Y) : Choose(IsLess, Y, X);
  }
  if (!Saturating->isSigned())
    return IsAdd ? B.CreateOr(Wrapped, Spread(Carry()))
                 : B.CreateAnd(Wrapped, B.CreateNot(Spread(Carry())));
  Value *Changed = B.CreateXor(X, Wrapped);
  Value *Overflowed = Spread(B.CreateAnd(B.CreateNot(Opposed), Changed));
  return Choose(Overflowed, B.CreateXor(Spread(X), Rest), Wrapped);
}
