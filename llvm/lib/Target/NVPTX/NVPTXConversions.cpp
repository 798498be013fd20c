//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Shorter forms of conversions, each under the fact that justifies it.
///
//===----------------------------------------------------------------------===//

#include "NVPTXLanes.h"
#include "NVPTXRewrites.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    SaturatingCvt("saturating-cvt",
                  "NVPTX: a saturating conversion relies on the clamp in cvt");
static LanewiseOptimization
    BFloatMask("bfloat-mask",
               "NVPTX: a packed bfloat is widened by a mask or a shift");
static LanewiseOptimization ByteToFloat(
    "byte-to-float",
    "NVPTX: a biased byte becomes a float by a prmt and a subtraction");

/// A value like \p I, given how to compute each of its lanes.
static Value *buildByLane(IRBuilderBase &B, Instruction &I,
                          function_ref<Value *(Lane)> Build) {
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  if (!Ty)
    return Build(I.getOperand(0));
  Value *Result = PoisonValue::get(Ty);
  for (unsigned At = 0; At < Ty->getNumElements(); ++At)
    Result = B.CreateInsertElement(Result, Build({I.getOperand(0), At}), At);
  return Result;
}

/// cvt clamps to the range of its result. It turns NaN into 0 only from float
/// to 32 bits.
Value *NVPTX::combineSaturatingConversion(IRBuilderBase &B, Instruction &I,
                                          const NVPTXSubtarget &) {
  using namespace Intrinsic;
  static constexpr ID Conversions[2][2][2] = {
      {{nvvm_f2ui_rz, nvvm_f2i_rz}, {nvvm_f2ull_rz, nvvm_f2ll_rz}},
      {{nvvm_d2ui_rz, nvvm_d2i_rz}, {nvvm_d2ull_rz, nvvm_d2ll_rz}}};

  bool IsSigned = match(&I, m_Intrinsic<fptosi_sat>());
  if (!IsSigned && !match(&I, m_Intrinsic<fptoui_sat>()))
    return nullptr;
  unsigned Bits = I.getType()->getScalarSizeInBits();
  unsigned SourceBits = I.getOperand(0)->getType()->getScalarSizeInBits();
  if (Bits > 64 || SourceBits > 64 ||
      !SaturatingCvt.shouldApply(I, "left the clamp to the conversion"))
    return nullptr;

  bool IsDouble = SourceBits == 64, IsLong = Bits > 32;
  bool IsNarrow = Bits != 32 && Bits != 64;
  return buildByLane(B, I, [&](Lane L) {
    Value *X = B.CreateFPExt(L.materialize(B),
                             IsDouble ? B.getDoubleTy() : B.getFloatTy());
    Value *Result = B.CreateIntrinsic(
        Conversions[IsDouble][IsLong][IsSigned || IsNarrow], {X});
    Type *Ty = Result->getType();
    if (IsDouble || IsLong)
      Result = B.CreateSelect(B.CreateFCmpORD(X, X), Result,
                              ConstantInt::get(Ty, 0));
    if (!IsNarrow)
      return Result;
    Result = B.CreateBinaryIntrinsic(
        smax, Result, ConstantInt::getSigned(Ty, IsSigned ? minIntN(Bits) : 0));
    Result = B.CreateBinaryIntrinsic(
        smin, Result, ConstantInt::get(Ty, maxIntN(Bits + !IsSigned)));
    return B.CreateTrunc(Result, I.getType()->getScalarType());
  });
}

/// A bfloat is the upper half of the equal float.
static Value *combineBFloatExtension(IRBuilderBase &B, Instruction &I) {
  if (!I.getType()->getScalarType()->isFloatTy())
    return nullptr;
  bool IsExtension =
      isa<FPExtInst>(I) &&
      I.getOperand(0)->getType()->getScalarType()->isBFloatTy() &&
      I.getFunction()->getDenormalMode(APFloat::IEEEsingle()) ==
          DenormalMode::getIEEE();
  if (!IsExtension && !isAssembly(&I, "cvt.f32.bf16$0,$1;") &&
      !isAssembly(&I, "mov.b32$0,0,$1;"))
    return nullptr;
  auto IsPackedHalf = [](const Field &F) {
    return F.Width == 16 && F.Offset % 16 == 0 && F.isPacked() &&
           findByte(F, 0);
  };
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  for (unsigned At = 0; At < (Ty ? Ty->getNumElements() : 1); ++At)
    if (Lane L(I.getOperand(0), At);
        L.getWidth() != 16 || !IsPackedHalf(findField(L)))
      return nullptr;
  if (!BFloatMask.shouldApply(I, "widened within the word"))
    return nullptr;

  return buildByLane(B, I, [&](Lane L) {
    Field F = findField(L);
    Value *Pair = Word{F.Source, F.Offset / 32}.materialize(B);
    return B.CreateBitCast(F.Offset % 32 ? B.CreateAnd(Pair, 0xffff0000)
                                         : B.CreateShl(Pair, 16),
                           B.getFloatTy());
  });
}

/// The float with 0x4b0000 above the byte x is 2^23 + x, so one exact
/// subtraction gives x + c. That replaces an extraction, an add and a
/// conversion.
static Value *combineBiasedByte(IRBuilderBase &B, Instruction &I) {
  if (!isa<SIToFPInst>(I) || !I.getType()->isFloatTy())
    return nullptr;
  Value *X;
  const APInt *Bias;
  if (!match(I.getOperand(0), m_OneUse(m_Add(m_Value(X), m_APInt(Bias)))) ||
      !Bias->isSignedIntN(16))
    return nullptr;
  Field F = findField(X);
  std::optional<Byte> Low = findByte(F, 0);
  if (!Low || F.Width > 8 || F.IsSigned || !F.isPacked())
    return nullptr;
  int64_t Addend = Bias->getSExtValue();
  if (!isIntN(Bias->getBitWidth(), Addend + maxUIntN(F.Width)) ||
      F.Width == Bias->getBitWidth() ||
      !ByteToFloat.shouldApply(I, "converted by a subtraction"))
    return nullptr;
  Byte Zero = Byte::getConstant(0);
  Value *Biased = gather(B, {*Low, Zero, Zero, Byte::getConstant(0x4b)});
  return B.CreateFSub(
      B.CreateBitCast(Biased, B.getFloatTy()),
      ConstantFP::get(B.getFloatTy(), double((1 << 23) - Addend)));
}

Value *NVPTX::combineConversion(IRBuilderBase &B, Instruction &I,
                                const NVPTXSubtarget &) {
  Value *Extended = combineBFloatExtension(B, I);
  return Extended ? Extended : combineBiasedByte(B, I);
}
