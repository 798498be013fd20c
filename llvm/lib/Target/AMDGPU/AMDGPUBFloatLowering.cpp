//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A bfloat is the high half of a float, so widening is exact. An operation is
/// done in float and then rounded. Float has more than twice the precision, so
/// for
/// +, -, *, / and sqrt, rounding twice gives the same as rounding once.
/// ExpandGPUOperations has rewritten the operations for which it does not.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUTypeLowering.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

static constexpr unsigned SignBit = 0x8000;

static bool isBFloat(const Value *V) {
  return V->getType()->getScalarType()->isBFloatTy();
}

static Value *getBits(IRBuilderBase &B, Value *V) {
  return B.CreateBitCast(V, V->getType()->getWithNewType(B.getInt16Ty()));
}

static Value *widen(IRBuilderBase &B, Value *V) {
  if (!isBFloat(V))
    return V;
  Value *Bits = B.CreateZExt(getBits(B, V), B.getInt32Ty());
  return B.CreateBitCast(B.CreateShl(Bits, 16), B.getFloatTy());
}

/// An inexact result gets an odd last bit, so that it is never a tie in bfloat.
static Value *roundDoubleToOdd(IRBuilderBase &B, Value *Double) {
  Value *Nearest = B.CreateFPTrunc(Double, B.getFloatTy());
  Value *Back = B.CreateFPExt(Nearest, Double->getType());
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, Back);
  Value *WentUp =
      B.CreateFCmpOGT(Size, B.CreateUnaryIntrinsic(Intrinsic::fabs, Double));
  Value *Bits = B.CreateBitCast(Nearest, B.getInt32Ty());
  Bits = B.CreateSub(Bits, B.CreateZExt(WentUp, B.getInt32Ty()));
  Bits = B.CreateOr(
      Bits, B.CreateZExt(B.CreateFCmpONE(Back, Double), B.getInt32Ty()));
  return B.CreateBitCast(Bits, B.getFloatTy());
}

static Value *round(IRBuilderBase &B, Value *V, const GCNSubtarget &ST) {
  if (V->getType()->isDoubleTy())
    V = roundDoubleToOdd(B, V);
  if (ST.hasBF16ConversionInsts())
    return B.CreateFPTrunc(V, B.getBFloatTy());
  Value *Bits = B.CreateBitCast(V, B.getInt32Ty());
  Value *IsOdd = B.CreateAnd(B.CreateLShr(Bits, 16), 1);
  Value *Rounded = B.CreateAdd(B.CreateAdd(IsOdd, Bits), B.getInt32(0x7fff));
  if (!B.getFastMathFlags().noNaNs() && !isa<SIToFPInst, UIToFPInst>(V)) {
    Value *Quiet = B.CreateOr(Bits, 0x400000);
    Rounded = B.CreateSelect(B.CreateFCmpUNO(V, V), Quiet, Rounded);
  }
  return B.CreateBitCast(
      B.CreateTrunc(B.CreateLShr(Rounded, 16), B.getInt16Ty()),
      B.getBFloatTy());
}

static Type *widenType(Type *Ty) {
  if (Ty->isStructTy())
    return StructType::get(Ty->getContext(),
                           map_to_vector(Ty->subtypes(), widenType));
  return Ty->isBFloatTy() ? Type::getFloatTy(Ty->getContext()) : Ty;
}

static Value *narrow(IRBuilderBase &B, Value *V, Type *Ty,
                     const GCNSubtarget &ST) {
  if (!Ty->isStructTy())
    return Ty->isBFloatTy() ? round(B, V, ST) : V;
  Value *Result = PoisonValue::get(Ty);
  for (auto [Index, Field] : enumerate(Ty->subtypes()))
    Result = B.CreateInsertValue(
        Result, narrow(B, B.CreateExtractValue(V, Index), Field, ST), Index);
  return Result;
}

static Value *lowerCall(IRBuilderBase &B, IntrinsicInst &Call,
                        const GCNSubtarget &ST) {
  const Intrinsic::ID ID = Call.getIntrinsicID();
  Type *Ty = Call.getType();
  Value *X = Call.getOperand(0);
  if (ID == Intrinsic::fabs || ID == Intrinsic::copysign) {
    Value *Bits = B.CreateAnd(getBits(B, X), SignBit - 1);
    if (ID == Intrinsic::copysign)
      Bits = B.CreateOr(Bits,
                        B.CreateAnd(getBits(B, Call.getOperand(1)), SignBit));
    return B.CreateBitCast(Bits, Ty);
  }
  if (ID == Intrinsic::experimental_constrained_fpext)
    return B.CreateFPExt(widen(B, X), Ty);
  if (ID == Intrinsic::arithmetic_fence)
    return X;
  if (Call.getCalledFunction()->isTargetIntrinsic() || Ty->isVoidTy() ||
      X->getType()->isVectorTy() || ID == Intrinsic::fptrunc_round)
    return nullptr;
  auto Operands =
      map_to_vector(Call.args(), [&](Value *V) { return widen(B, V); });
  if (ID == Intrinsic::fmuladd) {
    Value *Product = round(B, B.CreateFMul(Operands[0], Operands[1]), ST);
    return round(B, B.CreateFAdd(widen(B, Product), Operands[2]), ST);
  }
  return narrow(B, B.CreateIntrinsic(widenType(Ty), ID, Operands), Ty, ST);
}

static Value *lower(IRBuilderBase &B, Instruction &I, const GCNSubtarget &ST) {
  if (auto *Field = dyn_cast<ExtractValueInst>(&I))
    return FindInsertedValue(Field->getAggregateOperand(), Field->getIndices());
  if (!isBFloat(&I) && none_of(I.operands(), isBFloat))
    return nullptr;
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return lowerCall(B, *Call, ST);
  if (isa<UnaryOperator>(I))
    return B.CreateBitCast(B.CreateXor(getBits(B, I.getOperand(0)), SignBit),
                           I.getType());
  if (isa<FPExtInst>(I))
    return B.CreateFPExt(widen(B, I.getOperand(0)), I.getType());
  if (isa<FPTruncInst>(I))
    return round(B, I.getOperand(0), ST);
  if (isa<BitCastInst>(I) || !isa<BinaryOperator, FCmpInst, CastInst>(I))
    return nullptr;
  Instruction *Wide = I.clone();
  Wide->mutateType(widenType(I.getType()));
  for (Use &Operand : Wide->operands())
    Operand.set(widen(B, Operand));
  return narrow(B, B.Insert(Wide), I.getType(), ST);
}

bool llvm::lowerBFloat(Function &F, const GCNSubtarget &ST) {
  return rewriteInstructions(
      F, [&](IRBuilderBase &B, Instruction &I) { return lower(B, I, ST); });
}
