//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Formats narrower than double compute in double and round once more. That is
/// exact provided an inexact intermediate result is rounded to odd, which keeps
/// it off every value and every tie of the narrower format. APFloat is too slow
/// for them, and serves only for doubles with directed rounding.
///
//===----------------------------------------------------------------------===//

#include "Semantics/Float.h"
#include "Semantics/Integer.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/Support/ErrorHandling.h"
#include <limits>

using namespace llvm;
using namespace llvm::gpurun;
using gpurun::detail::FloatOp;

constexpr FloatFormat F64 = FloatFormat::F64;
constexpr double Infinity = std::numeric_limits<double>::infinity();

/// Calls \p Body with \p F as a constant if it is a common format, so that
/// the layout folds away in the functions that are inlined into it.
template <typename Function>
static auto specialize(FloatFormat F, Function Body) {
  switch (F) {
  case FloatFormat::F16:
    return Body(std::integral_constant<FloatFormat, FloatFormat::F16>());
  case FloatFormat::BF16:
    return Body(std::integral_constant<FloatFormat, FloatFormat::BF16>());
  case FloatFormat::F32:
    return Body(std::integral_constant<FloatFormat, FloatFormat::F32>());
  default:
    return Body(F);
  }
}

unsigned gpurun::floatClass(FloatFormat F, uint64_t A) {
  bool Negative = A & signBit(F);
  if (isNaN(F, A))
    return isSignalingNaN(F, A) ? fcSNan : fcQNan;
  if (isInfinity(F, A))
    return Negative ? fcNegInf : fcPosInf;
  if (floatAbs(F, A) == 0)
    return Negative ? fcNegZero : fcPosZero;
  if (flushDenormal(F, A) != A)
    return Negative ? fcNegSubnormal : fcPosSubnormal;
  return Negative ? fcNegNormal : fcPosNormal;
}

LLVM_ATTRIBUTE_NOINLINE uint64_t gpurun::resultNaN(FloatFormat F, FloatMode M,
                                                   uint64_t A, uint64_t B,
                                                   uint64_t C) {
  if (hasUnsignedZero(F))
    return signBit(F);
  if (M.NaNs == NaNStyle::AllOnes || !layoutOf(F).HasInfinity)
    return signBit(F) - 1;
  for (uint64_t Operand : {A, B, C})
    if (isNaN(F, Operand))
      return Operand | quietBit(F);
  return (layoutOf(F).Largest + 1) | quietBit(F);
}

/// For exponents of normal doubles.
static double powerOfTwo(int Exponent) {
  return bit_cast<double>(uint64_t(Exponent + 1023) << 52);
}

/// Flips the sign without a branch, which would be unpredictable.
static double negateIf(bool Negative, double Value) {
  return bit_cast<double>(bit_cast<uint64_t>(Value) ^ uint64_t(Negative) << 63);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static double decode(FloatFormat F, uint64_t A) {
  FloatLayout L = layoutOf(F);
  if (LLVM_UNLIKELY(isNaN(F, A)))
    return std::numeric_limits<double>::quiet_NaN();
  if (LLVM_UNLIKELY(isInfinity(F, A)))
    return negateIf(A & signBit(F), Infinity);
  int Exponent = floatAbs(F, A) >> L.FractionBits;
  int64_t Significand = (A & lowMask(L.FractionBits)) | uint64_t(Exponent != 0)
                                                            << L.FractionBits;
  return negateIf(A & signBit(F),
                  Significand * powerOfTwo(std::max(Exponent, 1) - L.Bias -
                                           L.FractionBits));
}

double gpurun::detail::decodeNarrow(FloatFormat F, uint64_t A) {
  return specialize(F, [&](auto Known) { return decode(Known, A); });
}

static bool roundsOutward(Rounding R, bool Negative) {
  return R == (Negative ? Rounding::Down : Rounding::Up);
}

static bool isNearest(Rounding R) {
  return R == Rounding::NearestEven || R == Rounding::NearestAway;
}

/// Magnitude / 2^Count, rounded, for a count of 1 to 63.
LLVM_ATTRIBUTE_ALWAYS_INLINE static uint64_t
dropBits(uint64_t Magnitude, unsigned Count, Rounding R, bool Negative) {
  uint64_t Kept = Magnitude >> Count, Rest = Magnitude & lowMask(Count);
  uint64_t Half = uint64_t(1) << (Count - 1);
  if (R == Rounding::NearestEven)
    return Kept + (Rest + (Kept & 1) > Half);
  if (R == Rounding::NearestAway)
    return Kept + (Rest >= Half);
  return Kept + (Rest && roundsOutward(R, Negative));
}

static uint64_t encodeTooLarge(FloatFormat F, bool Negative, bool Clamp) {
  uint64_t Sign = Negative ? signBit(F) : 0, Largest = layoutOf(F).Largest;
  if (!Clamp && hasUnsignedZero(F))
    return signBit(F);
  bool FiniteOnly = Largest + 1 == signBit(F);
  return Sign | (Clamp || FiniteOnly ? Largest : Largest + 1);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static uint64_t encode(FloatFormat F, double Value,
                                                    FloatMode M, Overflow O) {
  if (std::isnan(Value))
    return resultNaN(F, M);
  bool Negative = std::signbit(Value);
  if (std::isinf(Value))
    return encodeTooLarge(F, Negative, O == Overflow::ClampAll);
  uint64_t Bits = bit_cast<uint64_t>(Value);
  if (F == F64)
    return flushOutput(F64, Bits, M);

  FloatLayout L = layoutOf(F);
  int DoubleExponent = floatAbs(F64, Bits) >> 52;
  uint64_t Significand = (Bits & lowMask(52)) | uint64_t(DoubleExponent != 0)
                                                    << 52;
  int Exponent = DoubleExponent - 1023 + L.Bias;
  int Dropped = 52 - L.FractionBits + std::max(1 - Exponent, 0);
  // The hidden bit, and a carry out of the fraction, add to the exponent.
  uint64_t Magnitude =
      (uint64_t(std::max(Exponent - 1, 0)) << L.FractionBits) +
      dropBits(Significand, std::min(Dropped, 63), M.Round, Negative);
  if (Magnitude > L.Largest) {
    bool Outward = isNearest(M.Round) || roundsOutward(M.Round, Negative);
    return encodeTooLarge(F, Negative, O != Overflow::ToInfinity || !Outward);
  }
  Magnitude = flushOutput(F, Magnitude, M);
  if (Magnitude == 0 && hasUnsignedZero(F))
    return 0;
  return Magnitude | Negative * signBit(F);
}

uint64_t gpurun::fromDouble(FloatFormat F, double Value, FloatMode M,
                            Overflow O) {
  return specialize(F, [&](auto Known) { return encode(Known, Value, M, O); });
}

/// A + B, rounded to odd. \p R only decides the sign of an exact zero.
static double sumRoundedToOdd(double A, double B, Rounding R) {
  double Sum = A + B;
  if (Sum == 0 && R == Rounding::Down)
    return -(-A - B);
  if (!std::isfinite(Sum))
    return Sum;
  double PartOfB = Sum - A;
  double Error = (A - (Sum - PartOfB)) + (B - PartOfB);
  uint64_t Bits = bit_cast<uint64_t>(Sum);
  if (Error == 0 || (Bits & 1))
    return Sum;
  return bit_cast<double>((Error < 0) == (Sum < 0) ? Bits + 1 : Bits - 1);
}

/// Products of narrow values are exact, and their quotients and roots are never
/// close enough to a narrow value or tie to be rounded onto it.
LLVM_ATTRIBUTE_ALWAYS_INLINE static double
computeNarrow(FloatOp Op, double A, double B, double C, Rounding R) {
  switch (Op) {
  case FloatOp::Add:
    return sumRoundedToOdd(A, B, R);
  case FloatOp::Mul:
    return A * B;
  case FloatOp::Fma:
    return sumRoundedToOdd(A * B, C, R);
  case FloatOp::Div:
    return A / B;
  case FloatOp::Sqrt:
    return std::sqrt(A);
  }
  llvm_unreachable("covered switch");
}

static RoundingMode toRoundingMode(Rounding R) {
  constexpr RoundingMode Modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardPositive,
      RoundingMode::TowardNegative, RoundingMode::TowardZero,
      RoundingMode::NearestTiesToAway};
  return Modes[unsigned(R)];
}

static double sqrtDouble(double A, Rounding R) {
  if (isNearest(R) || !(A > 0) || std::isinf(A))
    return std::sqrt(A);
  // Scaled, so that the residue cannot underflow.
  int Half = std::ilogb(A) / 2;
  double Scaled = std::ldexp(A, -2 * Half), Root = std::sqrt(Scaled);
  double Residue = std::fma(-Root, Root, Scaled);
  if (R == Rounding::Up ? Residue > 0 : Residue < 0)
    Root = std::nextafter(Root, R == Rounding::Up ? Infinity : 0);
  return std::ldexp(Root, Half);
}

LLVM_ATTRIBUTE_NOINLINE static double
computeDouble(FloatOp Op, double A, double B, double C, Rounding R) {
  APFloat Result(A);
  switch (Op) {
  case FloatOp::Add:
    Result.add(APFloat(B), toRoundingMode(R));
    break;
  case FloatOp::Mul:
    Result.multiply(APFloat(B), toRoundingMode(R));
    break;
  case FloatOp::Fma:
    Result.fusedMultiplyAdd(APFloat(B), APFloat(C), toRoundingMode(R));
    break;
  case FloatOp::Div:
    Result.divide(APFloat(B), toRoundingMode(R));
    break;
  case FloatOp::Sqrt:
    return sqrtDouble(A, R);
  }
  return Result.convertToDouble();
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static double inputValue(FloatFormat F, uint64_t A,
                                                      FloatMode M) {
  A = flushInput(F, A, M);
  return F == FloatFormat::F32 || F == F64 ? toDouble(F, A) : decode(F, A);
}

uint64_t gpurun::detail::computeInAnyMode(FloatOp Op, FloatFormat F, uint64_t A,
                                          uint64_t B, uint64_t C, FloatMode M) {
  return specialize(F, [&](auto Known) {
    double X = inputValue(Known, A, M), Y = inputValue(Known, B, M);
    double Z = Op == FloatOp::Fma ? inputValue(Known, C, M) : 0;
    double Result = Known == F64 ? computeDouble(Op, X, Y, Z, M.Round)
                                 : computeNarrow(Op, X, Y, Z, M.Round);
    return std::isnan(Result) ? resultNaN(Known, M, A, B, C)
                              : encode(Known, Result, M, Overflow::ToInfinity);
  });
}

uint64_t gpurun::floatScale(FloatFormat F, uint64_t A, int64_t Exponent,
                            FloatMode M) {
  if (isNaN(F, A))
    return resultNaN(F, M, A);
  double Value = inputValue(F, A, M);
  // Each bound takes any value of the format out of its range.
  if (F != F64)
    return fromDouble(
        F, Value * powerOfTwo(std::clamp<int64_t>(Exponent, -400, 400)), M);
  APFloat Scaled =
      scalbn(APFloat(Value), std::clamp<int64_t>(Exponent, -4000, 4000),
             toRoundingMode(M.Round));
  return fromDouble(F, Scaled.convertToDouble(), M);
}

static double roundToIntegral(double Value, Rounding R) {
  switch (R) {
  case Rounding::NearestEven:
    return std::nearbyint(Value);
  case Rounding::Up:
    return std::ceil(Value);
  case Rounding::Down:
    return std::floor(Value);
  case Rounding::TowardZero:
    return std::trunc(Value);
  case Rounding::NearestAway:
    return std::round(Value);
  }
  llvm_unreachable("covered switch");
}

uint64_t gpurun::floatRoundToIntegral(FloatFormat F, uint64_t A,
                                      Rounding Direction, FloatMode M) {
  if (isNaN(F, A))
    return resultNaN(F, M, A);
  return fromDouble(F, roundToIntegral(inputValue(F, A, M), Direction), M);
}

uint64_t gpurun::floatSaturate(FloatFormat F, uint64_t A) {
  return isNaN(F, A) || (A & signBit(F)) ? 0 : std::min(A, floatOne(F));
}

/// sin(2 pi Turns) for a fraction of a turn, exact at the multiples of 1/4.
static double sinOfFraction(double Turns) {
  if (std::fabs(Turns) > 0.25)
    Turns = std::copysign(0.5, Turns) - Turns;
  return std::sin(2 * numbers::pi * Turns);
}

static double evaluate(Approximation Function, double X) {
  switch (Function) {
  case Approximation::Reciprocal:
    return 1 / X;
  case Approximation::ReciprocalSqrt:
    return 1 / std::sqrt(X);
  case Approximation::Exp2:
    return std::exp2(X);
  case Approximation::Log2:
    return std::log2(X);
  case Approximation::Sin:
    return std::sin(X);
  case Approximation::Cos:
    return std::cos(X);
  case Approximation::SinTurns:
    return sinOfFraction(std::remainder(X, 1.0));
  case Approximation::CosTurns:
    return sinOfFraction(0.25 - std::fabs(std::remainder(X, 1.0)));
  case Approximation::Tanh:
    return std::tanh(X);
  }
  llvm_unreachable("covered switch");
}

uint64_t gpurun::floatApproximate(Approximation Function, FloatFormat F,
                                  uint64_t A, FloatMode M) {
  if (isNaN(F, A))
    return resultNaN(F, M, A);
  return fromDouble(F, evaluate(Function, inputValue(F, A, M)), M);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static uint64_t minOrMax(bool IsMax, FloatFormat F,
                                                      uint64_t A, uint64_t B,
                                                      MinMaxNaN Flavor,
                                                      FloatMode M) {
  A = flushInput(F, A, M);
  B = flushInput(F, B, M);
  bool NaNA = isNaN(F, A), NaNB = isNaN(F, B);
  if (LLVM_UNLIKELY(NaNA || NaNB)) {
    if (Flavor != MinMaxNaN::Ignore)
      for (uint64_t Operand : {A, B})
        if (isSignalingNaN(F, Operand))
          return resultNaN(F, M, Operand);
    if (Flavor == MinMaxNaN::Propagate || (NaNA && NaNB))
      return resultNaN(F, M, A, B);
    return flushOutput(F, NaNA ? B : A, M);
  }
  auto Rank = [F](uint64_t X) {
    return X & signBit(F) ? ~int64_t(floatAbs(F, X)) : int64_t(X);
  };
  return flushOutput(F, (Rank(A) < Rank(B)) == IsMax ? B : A, M);
}

uint64_t gpurun::floatMin(FloatFormat F, uint64_t A, uint64_t B,
                          MinMaxNaN Flavor, FloatMode M) {
  return specialize(F, [&](auto Known) {
    return minOrMax(/*IsMax=*/false, Known, A, B, Flavor, M);
  });
}

uint64_t gpurun::floatMax(FloatFormat F, uint64_t A, uint64_t B,
                          MinMaxNaN Flavor, FloatMode M) {
  return specialize(F, [&](auto Known) {
    return minOrMax(/*IsMax=*/true, Known, A, B, Flavor, M);
  });
}

/// Keeps the sign and the leading bits of the payload.
LLVM_ATTRIBUTE_NOINLINE static uint64_t
convertNaN(FloatFormat To, FloatFormat From, uint64_t A, FloatMode M) {
  FloatLayout Source = layoutOf(From), Target = layoutOf(To);
  uint64_t Result = resultNaN(To, M);
  if (M.NaNs == NaNStyle::AllOnes || hasUnsignedZero(From) ||
      !isNaN(To, Result))
    return Result;
  if (Source.HasInfinity && Target.HasInfinity)
    Result |= A << (64 - Source.FractionBits) >> (64 - Target.FractionBits);
  return A & signBit(From) ? Result | signBit(To) : Result;
}

uint64_t gpurun::floatConvert(FloatFormat To, FloatFormat From, uint64_t A,
                              FloatMode M, Overflow O) {
  double Value =
      specialize(From, [&](auto Known) { return inputValue(Known, A, M); });
  if (std::isnan(Value))
    return convertNaN(To, From, A, M);
  // The host's conversion is this one, and faster.
  if (To == FloatFormat::F32 && M.Round == Rounding::NearestEven &&
      O == Overflow::ToInfinity)
    return flushOutput(To, bit_cast<uint32_t>(float(Value)), M);
  return fromDouble(To, Value, M, O);
}

uint64_t gpurun::floatToInt(FloatFormat F, uint64_t A, unsigned Bits,
                            bool Signed, FloatMode M) {
  if (isNaN(F, A))
    return 0;
  IntType T = {uint8_t(Bits), Signed};
  double Value = roundToIntegral(inputValue(F, A, M), M.Round);
  if (Value >= powerOfTwo(Bits - Signed))
    return T.max();
  if (Value <= (Signed ? -powerOfTwo(Bits - 1) : 0))
    return T.min();
  return Signed ? uint64_t(int64_t(Value)) : uint64_t(Value);
}

uint64_t gpurun::intToFloat(FloatFormat F, uint64_t Value, bool Signed,
                            FloatMode M) {
  bool Negative = Signed && int64_t(Value) < 0;
  uint64_t Magnitude = Negative ? -Value : Value;
  // Rounding to the format's precision first makes the double exact.
  int Excess = std::max(bit_width(Magnitude) - layoutOf(F).FractionBits - 1, 0);
  if (Excess)
    Magnitude = dropBits(Magnitude, Excess, M.Round, Negative);
  double Rounded = int64_t(Magnitude) * powerOfTwo(Excess);
  return fromDouble(F, Negative ? -Rounded : Rounded, M);
}
