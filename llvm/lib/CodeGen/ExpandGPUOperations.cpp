//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// On a CPU, these operations become library calls. On a GPU, instruction
/// selection would crash on them, or use a formula that is right for only some
/// operands. Expanding them in IR serves both back ends and both selectors.
///
/// This runs at the start of ExpandIRInsts, which then expands any wide
/// conversion or remainder that is left.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/ExpandGPUOperations.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/GPUMathExpansion.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

/// Builds the replacement for an instruction, at that instruction.
using Expansion = Value *(*)(IRBuilderBase &, Instruction &);

static Intrinsic::ID getIntrinsicID(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
}

/// Apply a scalar expansion to each lane of \p X and of the optional \p Y.
static Value *forEachLane(IRBuilderBase &B, Value *X, Value *Y,
                          function_ref<Value *(Value *, Value *)> Expand) {
  auto *Ty = dyn_cast<FixedVectorType>(X->getType());
  if (!Ty)
    return Expand(X, Y);
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Lane = 0; Lane != Ty->getNumElements(); ++Lane) {
    Value *LaneX = B.CreateExtractElement(X, Lane);
    Value *LaneY = Y ? B.CreateExtractElement(Y, Lane) : nullptr;
    Result = B.CreateInsertElement(Result, Expand(LaneX, LaneY), Lane);
  }
  return Result;
}

static Value *expandMath(IRBuilderBase &B, Instruction &I) {
  Intrinsic::ID ID = getIntrinsicID(I);
  Value *Exponent = ID == Intrinsic::pow ? I.getOperand(1) : nullptr;
  // Only NVPTX comes here for an approximation; AMDGPU selects its own.
  return forEachLane(B, I.getOperand(0), Exponent, [&](Value *X, Value *Y) {
    return I.hasApproxFunc()
               ? buildApproximateMath(B, ID, X, Y, Intrinsic::nvvm_lg2_approx_f)
               : buildAccurateMath(B, ID, X, Y);
  });
}

static Value *expandSinCos(IRBuilderBase &B, Instruction &I) {
  Value *Pair = PoisonValue::get(I.getType());
  for (auto [Index, ID] : enumerate(std::array{Intrinsic::sin, Intrinsic::cos}))
    Pair = B.CreateInsertValue(
        Pair, B.CreateUnaryIntrinsic(ID, I.getOperand(0), &I), Index);
  return Pair;
}

/// Square and multiply. powi leaves the order of its multiplications open.
static Value *expandPowIAsLoop(IRBuilderBase &B, Instruction &I) {
  Value *X = I.getOperand(0), *N = I.getOperand(1);
  Constant *One = ConstantFP::get(X->getType(), 1);
  Value *Count = B.CreateBinaryIntrinsic(Intrinsic::abs, N, B.getFalse());
  BasicBlock *Before = I.getParent();
  BasicBlock *Loop =
      SplitBlock(Before, &I, static_cast<DominatorTree *>(nullptr));
  BasicBlock *After =
      SplitBlock(Loop, &I, static_cast<DominatorTree *>(nullptr));
  Loop->getTerminator()->eraseFromParent();

  B.SetInsertPoint(Loop);
  PHINode *Product = B.CreatePHI(X->getType(), 2);
  PHINode *Power = B.CreatePHI(X->getType(), 2);
  PHINode *Rest = B.CreatePHI(N->getType(), 2);
  Value *Factor =
      B.CreateSelect(B.CreateTrunc(Rest, B.getInt1Ty()), Power, One);
  Value *NextProduct = B.CreateFMul(Product, Factor);
  Value *NextPower = B.CreateFMul(Power, Power);
  Value *NextRest = B.CreateLShr(Rest, 1);
  B.CreateCondBr(B.CreateIsNotNull(NextRest), Loop, After);
  for (auto [Phi, First, Next] :
       {std::tuple<PHINode *, Value *, Value *>(Product, One, NextProduct),
        {Power, X, NextPower},
        {Rest, Count, NextRest}}) {
    Phi->addIncoming(First, Before);
    Phi->addIncoming(Next, Loop);
  }

  B.SetInsertPoint(&I);
  Value *Reciprocal = B.CreateFDiv(One, NextProduct);
  return B.CreateSelect(B.CreateIsNeg(N), Reciprocal, NextProduct);
}

/// The approximate pow of the magnitude, with the sign of X for odd N.
static Value *expandPowIAsPow(IRBuilderBase &B, Instruction &I) {
  Value *N = I.getOperand(1);
  Value *IsOdd = B.CreateTrunc(N, B.getInt1Ty());
  Value *Exponent = B.CreateSIToFP(N, B.getFloatTy());
  B.setFastMathFlags(I.getFastMathFlags());
  return forEachLane(B, I.getOperand(0), nullptr, [&](Value *X, Value *) {
    Value *Single = B.CreateFPExt(X, B.getFloatTy());
    Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, Single);
    Value *Power = B.CreateBinaryIntrinsic(Intrinsic::pow, Magnitude, Exponent);
    Power = B.CreateSelect(IsOdd, B.CreateCopySign(Power, Single), Power);
    return B.CreateFPTrunc(Power, X->getType());
  });
}

static Value *expandModf(IRBuilderBase &B, Instruction &I) {
  Value *X = I.getOperand(0);
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::trunc, X);
  // The difference is exact, but NaN for infinity and +0 for negative integers.
  Value *IsWhole = B.CreateFCmpOEQ(X, Whole);
  Value *Fraction = B.CreateSelect(IsWhole, ConstantFP::getZero(X->getType()),
                                   B.CreateFSub(X, Whole));
  Value *Pair = B.CreateInsertValue(PoisonValue::get(I.getType()),
                                    B.CreateCopySign(Fraction, X), 0);
  return B.CreateInsertValue(Pair, Whole, 1);
}

static Value *widenToFloat(IRBuilderBase &B, Value *X) {
  if (X->getType()->getScalarSizeInBits() >= 32)
    return X;
  return B.CreateFPExt(X, X->getType()->getWithNewType(B.getFloatTy()));
}

/// Widening is exact, and so is a remainder.
static Value *expandFRemInFloat(IRBuilderBase &B, Instruction &I) {
  Value *X = widenToFloat(B, I.getOperand(0));
  Value *Y = widenToFloat(B, I.getOperand(1));
  return B.CreateFPTrunc(B.CreateFRemFMF(X, Y, &I), I.getType());
}

/// The short form that afn allows. The generic one would drop the flags, and
/// with them the approximate division.
static Value *expandApproximateFRem(IRBuilderBase &B, Instruction &I) {
  B.setFastMathFlags(I.getFastMathFlags());
  Value *X = widenToFloat(B, I.getOperand(0));
  Value *Y = widenToFloat(B, I.getOperand(1));
  Value *Quotient =
      B.CreateUnaryIntrinsic(Intrinsic::trunc, B.CreateFDiv(X, Y));
  Value *Result = B.CreateFMA(B.CreateFNeg(Quotient), Y, X);
  if (!I.hasNoInfs())
    Result = B.CreateSelect(B.createIsFPClass(Y, fcInf), X, Result);
  return B.CreateFPTrunc(Result, I.getType());
}

static Value *expandRoundToInteger(IRBuilderBase &B, Instruction &I) {
  Intrinsic::ID ID = getIntrinsicID(I);
  bool TiesAway = ID == Intrinsic::lround || ID == Intrinsic::llround;
  Value *Rounded =
      B.CreateUnaryIntrinsic(TiesAway ? Intrinsic::round : Intrinsic::rint,
                             widenToFloat(B, I.getOperand(0)));
  return B.CreateFPToSI(Rounded, I.getType());
}

/// The plain conversion is poison out of range, where it is not selected.
static Value *expandSaturatingConversion(IRBuilderBase &B, Instruction &I) {
  bool IsSigned = getIntrinsicID(I) == Intrinsic::fptosi_sat;
  Value *X = widenToFloat(B, I.getOperand(0));
  Type *Ty = I.getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  APInt Min = IsSigned ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  // The first value past the maximum: a power of two, or else infinity.
  APFloat End =
      scalbn(APFloat::getOne(X->getType()->getScalarType()->getFltSemantics()),
             Bits - IsSigned, APFloat::rmNearestTiesToEven);
  Constant *Start = IsSigned ? ConstantFP::get(X->getType(), -End)
                             : ConstantFP::getZero(X->getType());

  Value *Result = IsSigned ? B.CreateFPToSI(X, Ty) : B.CreateFPToUI(X, Ty);
  Result = B.CreateSelect(B.CreateFCmpOLE(X, Start), ConstantInt::get(Ty, Min),
                          Result);
  Result =
      B.CreateSelect(B.CreateFCmpOGE(X, ConstantFP::get(X->getType(), End)),
                     ConstantInt::get(Ty, ~Min), Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), Constant::getNullValue(Ty),
                        Result);
}

/// The widest integer whose conversion \p I can leave to the generic expansion,
/// which lets the exponent overflow. That goes through float for smaller types.
static unsigned getConvertibleWidth(const Instruction &I) {
  return (I.getType()->getScalarType()->isDoubleTy() ? 1024 : 128) +
         isa<SIToFPInst>(I);
}

/// What does not fit that width rounds to infinity.
static Value *expandHugeConversion(IRBuilderBase &B, Instruction &I) {
  const bool IsSigned = isa<SIToFPInst>(I);
  Value *X = I.getOperand(0);
  Value *Low = B.CreateTrunc(
      X, X->getType()->getWithNewBitWidth(getConvertibleWidth(I)));
  Value *Infinity = ConstantFP::getInfinity(I.getType());
  if (IsSigned)
    Infinity =
        B.CreateSelect(B.CreateIsNeg(X), B.CreateFNeg(Infinity), Infinity);
  Value *Fits = B.CreateICmpEQ(B.CreateIntCast(Low, X->getType(), IsSigned), X);
  return B.CreateSelect(
      Fits, B.CreateCast(cast<CastInst>(I).getOpcode(), Low, I.getType()),
      Infinity);
}

static constexpr unsigned FloatPrecision = 24;

/// Going through float would round twice. Round to odd first, keeping 24 bits:
/// that is exact in float, and never creates a tie or crosses one.
static Value *expandIntegerToBFloat(IRBuilderBase &B, Instruction &I) {
  Value *X = I.getOperand(0);
  Type *Ty = X->getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  Value *Magnitude =
      isa<SIToFPInst>(I) ? B.CreateXor(X, B.CreateAShr(X, Bits - 1)) : X;
  Value *Zeros =
      B.CreateBinaryIntrinsic(Intrinsic::ctlz, Magnitude, B.getFalse());
  Value *Excess = B.CreateBinaryIntrinsic(
      Intrinsic::usub_sat, ConstantInt::get(Ty, Bits - FloatPrecision), Zeros);
  Value *Kept = B.CreateShl(Constant::getAllOnesValue(Ty), Excess);
  Value *Dropped = B.CreateNot(Kept);
  // This carries into the lowest kept bit if any dropped bit is set.
  Value *Sticky = B.CreateAdd(B.CreateAnd(X, Dropped), Dropped);
  Value *Odd = B.CreateAnd(B.CreateOr(X, Sticky), Kept);
  Value *Single = B.CreateCast(cast<CastInst>(I).getOpcode(), Odd,
                               Ty->getWithNewType(B.getFloatTy()));
  return B.CreateFPTrunc(Single, I.getType());
}

/// Going through float rounds twice. That shows only if the 16-bit product is a
/// tie in bfloat and float absorbs the addend that should break it. So a tiny
/// addend grows to 2^-20 of the product: float keeps that, and the sum still
/// lies strictly between the same two 16-bit values.
static Value *expandBFloatFMA(IRBuilderBase &B, Instruction &I) {
  Value *X = widenToFloat(B, I.getOperand(0));
  Value *Y = widenToFloat(B, I.getOperand(1));
  Value *Addend = widenToFloat(B, I.getOperand(2));
  Type *Ty = X->getType();
  Value *Product = B.CreateUnaryIntrinsic(Intrinsic::fabs, B.CreateFMul(X, Y));
  Product = B.CreateMinNum(
      Product, ConstantFP::get(Ty, APFloat::getLargest(APFloat::IEEEsingle())));
  Value *Least = B.CreateFMul(Product, ConstantFP::get(Ty, 0x1p-20));
  Value *IsSmall =
      B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, Addend), Least);
  Value *IsNonZero = B.CreateFCmpUNE(Addend, ConstantFP::getZero(Ty));
  Value *IsTiny = B.CreateAnd(IsSmall, IsNonZero);
  Addend = B.CreateSelect(IsTiny, B.CreateCopySign(Least, Addend), Addend);
  return B.CreateFPTrunc(B.CreateFMA(X, Y, Addend), I.getType());
}

/// Rounding to bfloat is done in integer arithmetic, which neither traps nor
/// reads the rounding mode.
static Value *expandStrictTruncation(IRBuilderBase &B, Instruction &I) {
  return B.CreateFPTrunc(I.getOperand(0), I.getType());
}

/// ldu only promises that every thread reads the same read-only data.
static Value *expandUniformLoad(IRBuilderBase &B, Instruction &I) {
  Value *Global = B.CreateAddrSpaceCast(
      I.getOperand(0), B.getPtrTy(NVPTXAS::ADDRESS_SPACE_GLOBAL));
  LoadInst *Load = B.CreateAlignedLoad(
      I.getType(), Global,
      cast<ConstantInt>(I.getOperand(1))->getMaybeAlignValue());
  Load->setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(I.getContext(), {}));
  return Load;
}

static bool hasUniformLoad(const IntrinsicInst &I) {
  const DataLayout &DL = I.getDataLayout();
  Type *Ty = I.getType();
  unsigned ElementBits = DL.getTypeSizeInBits(Ty->getScalarType());
  if (!is_contained({8u, 16u, 32u, 64u}, ElementBits))
    return false;
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return !Vector || (is_contained({2u, 4u}, Vector->getNumElements()) &&
                     DL.getTypeSizeInBits(Ty) <= 128);
}

static Value *expandConversionFromFloat(IRBuilderBase &B, Instruction &I) {
  return B.CreateCast(cast<CastInst>(I).getOpcode(),
                      widenToFloat(B, I.getOperand(0)), I.getType());
}

/// Widening is exact, and the fraction has no more bits than the operand.
static Value *expandFrexpInFloat(IRBuilderBase &B, Instruction &I) {
  Value *X = widenToFloat(B, I.getOperand(0));
  auto *Ty = cast<StructType>(I.getType());
  Value *Wide = B.CreateIntrinsic(Intrinsic::frexp,
                                  {X->getType(), Ty->getElementType(1)}, {X});
  Value *Fraction =
      B.CreateFPTrunc(B.CreateExtractValue(Wide, 0), Ty->getElementType(0));
  Value *Pair = B.CreateInsertValue(PoisonValue::get(Ty), Fraction, 0);
  return B.CreateInsertValue(Pair, B.CreateExtractValue(Wide, 1), 1);
}

/// Left to instruction selection, the remainder would be a library call.
static Value *expandFunnelShift(IRBuilderBase &B, Instruction &I) {
  Type *Ty = I.getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  Value *Amount = B.CreateURem(I.getOperand(2), ConstantInt::get(Ty, Bits));
  // Two steps, since a shift by the whole width is poison.
  Value *Rest = B.CreateSub(ConstantInt::get(Ty, Bits - 1), Amount);
  bool IsLeft = getIntrinsicID(I) == Intrinsic::fshl;
  Value *High = B.CreateShl(I.getOperand(0), !IsLeft);
  Value *Low = B.CreateLShr(I.getOperand(1), IsLeft);
  High = B.CreateShl(High, IsLeft ? Amount : Rest);
  return B.CreateOr(High, B.CreateLShr(Low, IsLeft ? Rest : Amount));
}

/// An atomic load or store of a vector, as one of an integer.
static Value *expandVectorAtomic(IRBuilderBase &B, Instruction &I) {
  const DataLayout &DL = I.getDataLayout();
  Type *Ty = getLoadStoreType(&I);
  Type *Lanes = Ty->isPtrOrPtrVectorTy() ? DL.getIntPtrType(Ty) : Ty;
  Type *Whole = B.getIntNTy(DL.getTypeSizeInBits(Ty));
  Instruction *Access = I.clone();
  if (auto *Store = dyn_cast<StoreInst>(Access)) {
    Value *Bits = B.CreateBitOrPointerCast(Store->getValueOperand(), Lanes);
    Store->setOperand(0, B.CreateBitCast(Bits, Whole));
    return B.Insert(Store);
  }
  Access->dropUnknownNonDebugMetadata();
  Access->mutateType(Whole);
  return B.CreateBitOrPointerCast(B.CreateBitCast(B.Insert(Access), Lanes), Ty);
}

static Value *expandThreeWayCompare(IRBuilderBase &B, Instruction &I) {
  auto &Compare = cast<CmpIntrinsic>(I);
  Value *Above = B.CreateICmp(Compare.getGTPredicate(), Compare.getLHS(),
                              Compare.getRHS());
  Value *Below = B.CreateICmp(Compare.getLTPredicate(), Compare.getLHS(),
                              Compare.getRHS());
  Above = B.CreateZExt(Above, I.getType());
  return B.CreateSub(Above, B.CreateZExt(Below, I.getType()));
}

/// Twice the width holds the exact product, or the scaled dividend. Results
/// round down, as SelectionDAG's do.
static Value *expandFixedPoint(IRBuilderBase &B, Instruction &I) {
  StringRef Name = Intrinsic::getBaseName(getIntrinsicID(I));
  const bool IsSigned = Name.starts_with("llvm.s");
  const unsigned Bits = I.getType()->getScalarSizeInBits();
  const unsigned Scale = cast<ConstantInt>(I.getOperand(2))->getZExtValue();
  Type *Ty = I.getType()->getExtendedType();
  Value *X = B.CreateIntCast(I.getOperand(0), Ty, IsSigned);
  Value *Y = B.CreateIntCast(I.getOperand(1), Ty, IsSigned);
  Value *Result;
  if (Name.contains("mul")) {
    Result = B.CreateMul(X, Y);
    Result =
        IsSigned ? B.CreateAShr(Result, Scale) : B.CreateLShr(Result, Scale);
  } else if (X = B.CreateShl(X, Scale); IsSigned) {
    Result = B.CreateSDiv(X, Y);
    Value *IsInexact = B.CreateICmpNE(B.CreateMul(Result, Y), X);
    Value *WentUp = B.CreateAnd(IsInexact, B.CreateIsNeg(B.CreateXor(X, Y)));
    Result = B.CreateSub(Result, B.CreateZExt(WentUp, Ty));
  } else {
    Result = B.CreateUDiv(X, Y);
  }
  if (Name.ends_with(".sat")) {
    APInt Max = APInt::getLowBitsSet(2 * Bits, Bits - IsSigned);
    Result =
        B.CreateBinaryIntrinsic(IsSigned ? Intrinsic::smin : Intrinsic::umin,
                                Result, ConstantInt::get(Ty, Max));
    if (IsSigned)
      Result = B.CreateBinaryIntrinsic(Intrinsic::smax, Result,
                                       ConstantInt::get(Ty, ~Max));
  }
  return B.CreateTrunc(Result, I.getType());
}

static Value *reportMissingLibrary(IRBuilderBase &, Instruction &I) {
  I.getContext().diagnose(DiagnosticInfoUnsupported(
      *I.getFunction(),
      "PTX has no " + Intrinsic::getBaseName(getIntrinsicID(I)) +
          " for this type; call libdevice",
      I.getDebugLoc()));
  return PoisonValue::get(I.getType());
}

static bool roundsTwiceToBFloat(const Instruction &I, const TargetLowering &TLI,
                                bool IsNVPTX) {
  const Value *X = I.getOperand(0);
  if (IsNVPTX && TLI.isOperationLegal(ISD::SINT_TO_FP, MVT::i32) &&
      X->getType()->getScalarSizeInBits() <= 64)
    return false;
  const DataLayout &DL = I.getDataLayout();
  return isa<SIToFPInst>(I)
             ? ComputeMaxSignificantBits(X, DL) > FloatPrecision + 1
             : computeKnownBits(X, DL).countMaxActiveBits() > FloatPrecision;
}

static bool isOddVectorCompare(const IntrinsicInst &I) {
  unsigned Bits = I.getOperand(0)->getType()->getScalarSizeInBits();
  auto *Vector = dyn_cast<FixedVectorType>(I.getType());
  return Vector && (Bits > 64 || !isPowerOf2_32(Bits) ||
                    !isPowerOf2_32(Vector->getNumElements()) ||
                    !isPowerOf2_32(Vector->getScalarSizeInBits()));
}

static Expansion getIntrinsicExpansion(const IntrinsicInst &I,
                                       const TargetLowering &TLI,
                                       bool IsNVPTX) {
  Type *Ty = I.getType()->getScalarType();
  bool FitsFloat = Ty->is16bitFPTy() || Ty->isFloatTy();
  const bool UsesGlobalISel = TLI.getTargetMachine().Options.EnableGlobalISel;
  switch (I.getIntrinsicID()) {
  case Intrinsic::smul_fix:
  case Intrinsic::smul_fix_sat:
  case Intrinsic::umul_fix:
  case Intrinsic::umul_fix_sat:
  case Intrinsic::sdiv_fix:
  case Intrinsic::sdiv_fix_sat:
  case Intrinsic::udiv_fix:
  case Intrinsic::udiv_fix_sat:
    return UsesGlobalISel ? expandFixedPoint : nullptr;
  case Intrinsic::pow:
    return FitsFloat && (IsNVPTX || !I.hasApproxFunc()) ? expandMath : nullptr;
  case Intrinsic::log2:
    if (TLI.isOperationLegal(ISD::FLOG2, MVT::f32))
      return nullptr;
    [[fallthrough]];
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::log:
  case Intrinsic::log10:
    return FitsFloat && IsNVPTX ? expandMath : nullptr;
  case Intrinsic::powi: {
    // Both selectors unroll a constant exponent, except for size.
    if (isa<ConstantInt>(I.getOperand(1)) && !I.getFunction()->hasOptSize())
      return nullptr;
    return FitsFloat && I.hasApproxFunc() ? expandPowIAsPow : expandPowIAsLoop;
  }
  case Intrinsic::nvvm_ldu_global_f:
  case Intrinsic::nvvm_ldu_global_i:
  case Intrinsic::nvvm_ldu_global_p:
    return IsNVPTX && !hasUniformLoad(I) ? expandUniformLoad : nullptr;
  case Intrinsic::sin:
  case Intrinsic::cos:
    if (IsNVPTX && !FitsFloat)
      return reportMissingLibrary;
    [[fallthrough]];
  case Intrinsic::tanh:
    return FitsFloat && IsNVPTX && !I.hasApproxFunc() ? expandMath : nullptr;
  case Intrinsic::sincos:
    return IsNVPTX || UsesGlobalISel ? expandSinCos : nullptr;
  case Intrinsic::frexp: {
    Type *Operand = I.getOperand(0)->getType();
    return IsNVPTX && Operand->isVectorTy() &&
                   Operand->getScalarSizeInBits() == 16
               ? expandFrexpInFloat
               : nullptr;
  }
  case Intrinsic::fshl:
  case Intrinsic::fshr: {
    unsigned Bits = Ty->getIntegerBitWidth();
    return Bits > 64 && !isPowerOf2_32(Bits) && !isa<Constant>(I.getOperand(2))
               ? expandFunnelShift
               : nullptr;
  }
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return isOddVectorCompare(I) ? expandThreeWayCompare : nullptr;
  case Intrinsic::fma: {
    MVT Native = I.getType()->isVectorTy() ? MVT::v2bf16 : MVT::bf16;
    return Ty->isBFloatTy() && !I.hasApproxFunc() &&
                   (UsesGlobalISel || !TLI.isOperationLegal(ISD::FMA, Native))
               ? expandBFloatFMA
               : nullptr;
  }
  case Intrinsic::modf:
    return expandModf;
  case Intrinsic::lrint:
  case Intrinsic::llrint:
  case Intrinsic::lround:
  case Intrinsic::llround:
    return IsNVPTX || I.getOperand(0)->getType()->getScalarType()->isBFloatTy()
               ? expandRoundToInteger
               : nullptr;
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return Ty->getIntegerBitWidth() > 64 ? expandSaturatingConversion : nullptr;
  case Intrinsic::experimental_constrained_fptrunc:
    return Ty->isBFloatTy() ? expandStrictTruncation : nullptr;
  default:
    return nullptr;
  }
}

static Expansion getExpansion(const Instruction &I, const TargetLowering &TLI,
                              bool IsNVPTX) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return getIntrinsicExpansion(*Call, TLI, IsNVPTX);
  if (IsNVPTX && I.getOpcode() == Instruction::FRem && I.hasApproxFunc())
    return expandApproximateFRem;
  if (isa<LoadInst, StoreInst>(I))
    return IsNVPTX && I.isAtomic() && getLoadStoreType(&I)->isVectorTy()
               ? expandVectorAtomic
               : nullptr;
  if (isa<FPToSIInst, FPToUIInst>(I))
    return I.getType()->isIntOrIntVectorTy(1) &&
                   I.getOperand(0)->getType()->getScalarType()->isBFloatTy()
               ? expandConversionFromFloat
               : nullptr;
  if (isa<SIToFPInst, UIToFPInst>(I) &&
      I.getType()->getScalarSizeInBits() <= 64 &&
      I.getOperand(0)->getType()->getScalarSizeInBits() >
          getConvertibleWidth(I))
    return expandHugeConversion;
  if (!I.getType()->getScalarType()->isBFloatTy())
    return nullptr;
  if (isa<SIToFPInst, UIToFPInst>(I) && roundsTwiceToBFloat(I, TLI, IsNVPTX))
    return expandIntegerToBFloat;
  return I.getOpcode() == Instruction::FRem ? expandFRemInFloat : nullptr;
}

bool llvm::expandGPUOperations(Function &F, const TargetLowering &TLI) {
  const Triple &TT = TLI.getTargetMachine().getTargetTriple();
  if (!TT.isAMDGCN() && !TT.isNVPTX())
    return false;

  // An expansion can need another: powi becomes pow.
  bool Changed = false;
  for (bool Again = true; Again; Changed |= Again) {
    SmallVector<std::pair<Instruction *, Expansion>> Work;
    for (Instruction &I : instructions(F))
      if (Expansion Expand = getExpansion(I, TLI, TT.isNVPTX()))
        Work.emplace_back(&I, Expand);
    for (auto [I, Expand] : Work) {
      IRBuilder<> B(I);
      I->replaceAllUsesWith(Expand(B, *I));
      I->eraseFromParent();
    }
    Again = !Work.empty();
  }
  return Changed;
}
