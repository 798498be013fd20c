//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Except for sine and cosine, every function here is 2^(a * log2(b)) or a part
/// of it. The accurate forms work in double, where short series leave an error
/// near 2^-32: small enough to survive multiplication by the largest exponent
/// of a float.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GPUMathExpansion.h"
#include "llvm/IR/IRBuilder.h"
#include <cmath>

using namespace llvm;

static constexpr unsigned DoubleFractionBits = 52;
static constexpr int64_t DoubleBias = 1023;

static Constant *getLike(Value *Model, double C) {
  return ConstantFP::get(Model->getType(), C);
}

/// The base-2 logarithm of the base of an exponential or logarithm.
static double getLog2OfBase(Intrinsic::ID ID) {
  if (ID == Intrinsic::exp || ID == Intrinsic::log)
    return numbers::log2e;
  if (ID == Intrinsic::exp10 || ID == Intrinsic::log10)
    return numbers::ln10 * numbers::log2e;
  return 1;
}

static Value *buildPolynomial(IRBuilderBase &B, Value *X,
                              ArrayRef<double> Coefficients) {
  Value *Sum = getLike(X, Coefficients.back());
  for (double C : reverse(Coefficients.drop_back()))
    Sum = B.CreateFMA(Sum, X, getLike(X, C));
  return Sum;
}

/// log2 of a double that was widened from a float, and so is not denormal.
static Value *buildLog2(IRBuilderBase &B, Value *X) {
  // X = M * 2^E, with M in [sqrt(1/2), sqrt(2)).
  Value *Bits = B.CreateBitCast(X, B.getInt64Ty());
  Value *Above =
      B.CreateSub(Bits, B.getInt64(bit_cast<uint64_t>(numbers::inv_sqrt2)));
  Value *E = B.CreateAShr(Above, DoubleFractionBits);
  Value *Scale = B.CreateShl(E, DoubleFractionBits);
  Value *M = B.CreateBitCast(B.CreateSub(Bits, Scale), X->getType());

  // ln(M) = 2 * (S + S^3 / 3 + S^5 / 5 + ...), with S = (M - 1) / (M + 1).
  Value *Numerator = B.CreateFSub(M, getLike(X, 1));
  Value *S = B.CreateFDiv(Numerator, B.CreateFAdd(M, getLike(X, 1)));
  SmallVector<double> Series;
  for (unsigned Power = 1; Power <= 13; Power += 2)
    Series.push_back(2 * numbers::log2e / Power);
  Value *Sum = buildPolynomial(B, B.CreateFMul(S, S), Series);
  Value *Whole = B.CreateSIToFP(B.CreateTrunc(E, B.getInt32Ty()), X->getType());
  Value *Log = B.CreateFMA(S, Sum, Whole);

  // Infinity and NaN are their own logarithms.
  Log = B.CreateSelect(B.CreateFCmpOLT(X, getLike(X, INFINITY)), Log, X);
  Log = B.CreateSelect(B.CreateFCmpOEQ(X, getLike(X, 0)), getLike(X, -INFINITY),
                       Log);
  return B.CreateSelect(B.CreateFCmpOLT(X, getLike(X, 0)), getLike(X, NAN),
                        Log);
}

/// 2^T for a double, right wherever the result is within a float's range.
static Value *buildExp2(IRBuilderBase &B, Value *T) {
  // These also replace NaN, which the end restores.
  constexpr double Limit = 200;
  Value *Clamped = B.CreateSelect(B.CreateFCmpOLT(T, getLike(T, Limit)), T,
                                  getLike(T, Limit));
  Clamped = B.CreateSelect(B.CreateFCmpOGT(Clamped, getLike(T, -Limit)),
                           Clamped, getLike(T, -Limit));

  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::roundeven, Clamped);
  SmallVector<double> Series = {1};
  for (unsigned Power = 1; Power <= 9; ++Power)
    Series.push_back(Series.back() * numbers::ln2 / Power);
  Value *Fraction = buildPolynomial(B, B.CreateFSub(Clamped, Whole), Series);

  Value *E = B.CreateAdd(B.CreateFPToSI(Whole, B.getInt32Ty()),
                         B.getInt32(DoubleBias));
  Value *Scale =
      B.CreateShl(B.CreateZExt(E, B.getInt64Ty()), DoubleFractionBits);
  Value *Result = B.CreateFMul(Fraction, B.CreateBitCast(Scale, T->getType()));
  return B.CreateSelect(B.CreateFCmpUNO(T, T), T, Result);
}

static Value *buildIsInteger(IRBuilderBase &B, Value *X) {
  return B.CreateFCmpOEQ(B.CreateUnaryIntrinsic(Intrinsic::trunc, X), X);
}

/// pow of floats.
static Value *buildPow(IRBuilderBase &B, Value *X, Value *Y) {
  Value *Magnitude = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Log = buildLog2(B, B.CreateFPExt(Magnitude, B.getDoubleTy()));
  Value *T = B.CreateFMul(Log, B.CreateFPExt(Y, B.getDoubleTy()));
  Value *Result = B.CreateFPTrunc(buildExp2(B, T), X->getType());

  // T is 0 * infinity or NaN in some cases where the answer is 1.
  Value *IsUnit = B.CreateFCmpOEQ(Magnitude, getLike(X, 1));
  Value *IsOne = B.CreateAnd(IsUnit, B.CreateFCmpORD(Y, Y));
  IsOne = B.CreateOr(IsOne, B.CreateFCmpOEQ(X, getLike(X, 1)));
  IsOne = B.CreateOr(IsOne, B.CreateFCmpOEQ(Y, getLike(X, 0)));
  Result = B.CreateSelect(IsOne, getLike(X, 1), Result);

  Value *IsInteger = buildIsInteger(B, Y);
  Value *IsEven = buildIsInteger(B, B.CreateFMul(Y, getLike(X, 0.5)));
  Value *IsOdd = B.CreateAnd(IsInteger, B.CreateNot(IsEven));
  Result = B.CreateSelect(IsOdd, B.CreateCopySign(Result, X), Result);

  Value *IsNegative = B.CreateFCmpOLT(X, getLike(X, 0));
  Value *IsComplex = B.CreateAnd(IsNegative, B.CreateNot(IsInteger));
  IsComplex = B.CreateAnd(IsComplex, B.CreateFCmpOGT(X, getLike(X, -INFINITY)));
  return B.CreateSelect(IsComplex, getLike(X, NAN), Result);
}

static Value *buildTanh(IRBuilderBase &B, Value *X) {
  Value *E = buildExp2(B, B.CreateFMul(X, getLike(X, 2 * numbers::log2e)));
  Value *Numerator = B.CreateFSub(E, getLike(X, 1));
  Value *Far = B.CreateFDiv(Numerator, B.CreateFAdd(E, getLike(X, 1)));
  // Near zero that subtraction cancels, and the series converges fast.
  Value *Square = B.CreateFMul(X, X);
  Value *Series = buildPolynomial(
      B, Square, {1, -1.0 / 3, 2.0 / 15, -17.0 / 315, 62.0 / 2835});
  Value *IsNear = B.CreateFCmpOLT(Square, getLike(X, 1.0 / 64));
  return B.CreateSelect(IsNear, B.CreateFMul(X, Series), Far);
}

/// \p X less the nearest multiple of 4, which is exact.
static Value *buildModulo4(IRBuilderBase &B, Value *X) {
  Value *Quarter = B.CreateFMul(X, getLike(X, 0.25));
  Value *Whole = B.CreateUnaryIntrinsic(Intrinsic::roundeven, Quarter);
  return B.CreateFMA(Whole, getLike(X, -4), X);
}

/// sin(X + QuarterTurns * pi / 2), for a float below 2^MaxExponent, widened.
static Value *buildSine(IRBuilderBase &B, Value *X, int MaxExponent,
                        unsigned QuarterTurns) {
  // X * 2 / pi is summed from products that are exact in double, so that whole
  // turns drop out with no error. 64 bits remain below the binary point.
  constexpr int PieceBits = 28;
  static constexpr uint32_t TwoOverPi[] = {0xa2f9836, 0xe4e4415, 0x29fc275,
                                           0x7d1f534, 0xddc0db6, 0x295993c,
                                           0x439041f};
  Value *Quadrant = getLike(X, QuarterTurns), *Rest = getLike(X, 0);
  for (int I = 0; I * PieceBits < MaxExponent + 64; ++I) {
    double Piece = std::ldexp(TwoOverPi[I], -PieceBits * (I + 1));
    Value *Term = buildModulo4(B, B.CreateFMul(X, getLike(X, Piece)));
    Value *Whole =
        B.CreateUnaryIntrinsic(Intrinsic::roundeven, B.CreateFAdd(Rest, Term));
    Rest = B.CreateFAdd(B.CreateFSub(Rest, Whole), Term);
    Quadrant = B.CreateFAdd(Quadrant, Whole);
  }

  SmallVector<double> Series[2];
  double Coefficient = 1;
  for (unsigned Power = 0; Power <= 12; Coefficient /= ++Power)
    Series[Power % 2].push_back(Power & 2 ? -Coefficient : Coefficient);
  Value *Angle = B.CreateFMul(Rest, getLike(X, numbers::pi / 2));
  Value *Square = B.CreateFMul(Angle, Angle);
  Value *Cosine = buildPolynomial(B, Square, Series[0]);
  Value *Sine = B.CreateFMul(Angle, buildPolynomial(B, Square, Series[1]));

  // The quadrant is now 0, 1, -1, 2 or -2.
  Quadrant = buildModulo4(B, Quadrant);
  Value *Distance = B.CreateUnaryIntrinsic(Intrinsic::fabs, Quadrant);
  Value *IsOdd = B.CreateFCmpOEQ(Distance, getLike(X, 1));
  Value *Sign =
      B.CreateSelect(IsOdd, Quadrant, B.CreateFSub(getLike(X, 1), Distance));
  Value *Result = B.CreateFMul(B.CreateSelect(IsOdd, Cosine, Sine), Sign);
  if (QuarterTurns)
    return Result;
  // The sums lose the sign of zero.
  return B.CreateSelect(B.CreateFCmpOEQ(X, getLike(X, 0)), X, Result);
}

static bool isExponential(Intrinsic::ID ID) {
  return ID == Intrinsic::exp || ID == Intrinsic::exp10;
}

Value *llvm::buildAccurateMath(IRBuilderBase &B, Intrinsic::ID ID, Value *X,
                               Value *Y) {
  Value *Single = B.CreateFPExt(X, B.getFloatTy());
  if (ID == Intrinsic::pow)
    return B.CreateFPTrunc(
        buildPow(B, Single, B.CreateFPExt(Y, B.getFloatTy())), X->getType());

  Value *Wide = B.CreateFPExt(Single, B.getDoubleTy());
  double Base = getLog2OfBase(ID);
  if (ID == Intrinsic::sin || ID == Intrinsic::cos) {
    int MaxExponent =
        APFloat::semanticsMaxExponent(X->getType()->getFltSemantics()) + 1;
    Wide = buildSine(B, Wide, MaxExponent, ID == Intrinsic::cos);
  } else if (ID == Intrinsic::tanh) {
    Wide = buildTanh(B, Wide);
  } else if (isExponential(ID)) {
    Wide = buildExp2(B, B.CreateFMul(Wide, getLike(Wide, Base)));
  } else {
    Wide = B.CreateFMul(buildLog2(B, Wide), getLike(Wide, 1 / Base));
  }
  return B.CreateFPTrunc(B.CreateFPTrunc(Wide, B.getFloatTy()), X->getType());
}

Value *llvm::buildApproximateMath(IRBuilderBase &B, Intrinsic::ID ID, Value *X,
                                  Value *Y, Intrinsic::ID Log2) {
  Value *Result = B.CreateFPExt(X, B.getFloatTy());
  if (!isExponential(ID))
    Result = B.CreateIntrinsic(B.getFloatTy(), Log2, {Result});

  double Base = getLog2OfBase(ID);
  Value *Factor = Y ? B.CreateFPExt(Y, B.getFloatTy())
                    : getLike(Result, isExponential(ID) ? Base : 1 / Base);
  Result = B.CreateFMul(Result, Factor);
  if (Y || isExponential(ID))
    Result = B.CreateUnaryIntrinsic(Intrinsic::exp2, Result);
  // 0^0 and infinity^0 would be NaN.
  if (Y)
    Result = B.CreateSelect(B.CreateFCmpOEQ(Factor, getLike(Factor, 0)),
                            getLike(Result, 1), Result);
  return B.CreateFPTrunc(Result, X->getType());
}
