//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The helpers for correctly rounded division and for trigonometric range
/// reduction.
///
/// The manuals' pseudocode for division contradicts their prose, and would not
/// divide. This follows the prose in three places: a denominator whose
/// reciprocal is denormal is always scaled down; v_div_fmas undoes the scaling
/// in whichever direction it went; v_div_fixup detects overflow from the
/// quotient.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

static int biasedExponent(FloatFormat F, uint64_t A) {
  return floatAbs(F, A) >> layoutOf(F).FractionBits;
}

/// The power of two by which operands are scaled.
static int scaleStep(FloatFormat F) { return F == FloatFormat::F32 ? 64 : 128; }

/// Whether |N / D| is below the smallest normal value.
static bool quotientUnderflows(FloatFormat F, double N, double D) {
  if (!std::isfinite(N) || !std::isfinite(D))
    return false;
  int ExponentN, ExponentD;
  bool Borrows = std::fabs(std::frexp(N, &ExponentN)) <
                 std::fabs(std::frexp(D, &ExponentD));
  return ExponentN - ExponentD - Borrows < 1 - layoutOf(F).Bias;
}

/// \p Value is the denominator or the numerator. The flag says that only one of
/// them is scaled, and so the quotient is.
static uint64_t scaleForDivision(LaneBlock &X, unsigned Lane, uint64_t Value,
                                 uint64_t Denominator, uint64_t Numerator) {
  FloatFormat F = X.F;
  double D = toDouble(F, flushInput(F, Denominator, X.M));
  double N = toDouble(F, flushInput(F, Numerator, X.M));
  if (N == 0 || D == 0)
    return resultNaN(F, X.M);
  auto Scale = [&](int Direction) {
    return floatScale(F, Value, Direction * scaleStep(F), X.M);
  };
  int ExponentN = biasedExponent(F, Numerator);
  int ExponentD = biasedExponent(F, Denominator);
  if (ExponentN - ExponentD >= (F == FloatFormat::F32 ? 96 : 768))
    return X.withFlag(Lane, true, Scale(Value == Denominator));
  if (ExponentD == 0)
    return Scale(1);
  bool IsHuge = quotientUnderflows(F, 1, D);
  if (quotientUnderflows(F, N, D))
    return X.withFlag(
        Lane, true,
        Scale(IsHuge ? -(Value == Denominator) : Value == Numerator));
  if (IsHuge)
    return Scale(-1);
  return Scale(ExponentN <= (F == FloatFormat::F32 ? 23 : 53));
}

/// A * B + Quotient, scaled back and rounded once.
static uint64_t fmaAndUnscale(const LaneBlock &X, unsigned Lane, uint64_t A,
                              uint64_t B, uint64_t Quotient) {
  FloatFormat F = X.F;
  FloatMode M = X.M;
  M.FlushInputs = false;
  uint64_t Unscaled = floatFma(F, A, B, Quotient, M);
  if (!X.flag(Lane) || isNaN(F, Unscaled))
    return Unscaled;

  auto Convert = [](APFloat Value, const fltSemantics &To) {
    bool Inexact;
    Value.convert(To, APFloat::rmNearestTiesToEven, &Inexact);
    return Value;
  };
  auto Widen = [&](uint64_t Bits) {
    return Convert(APFloat(toDouble(F, Bits)), APFloat::IEEEquad());
  };
  APFloat Sum = Widen(A);
  Sum.fusedMultiplyAdd(Widen(B), Widen(Quotient), APFloat::rmNearestTiesToEven);
  bool IsLarge = biasedExponent(F, Quotient) > layoutOf(F).Bias;
  Sum = scalbn(Sum, IsLarge ? scaleStep(F) : -scaleStep(F),
               APFloat::rmNearestTiesToEven);
  if (F == FloatFormat::F64)
    return fromDouble(F, Convert(Sum, APFloat::IEEEdouble()).convertToDouble(),
                      M);
  // Rounding to odd keeps the double from turning a single's near tie into one.
  bool Inexact = false;
  Sum.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &Inexact);
  return fromDouble(F, (Sum.bitcastToAPInt() | Inexact).bitsToDouble(), M);
}

static uint64_t fixUpQuotient(FloatFormat F, uint64_t Quotient,
                              uint64_t Denominator, uint64_t Numerator,
                              FloatMode M) {
  double D = toDouble(F, flushInput(F, Denominator, M));
  double N = toDouble(F, flushInput(F, Numerator, M));
  if (std::isnan(N) || std::isnan(D))
    return resultNaN(F, M, Numerator, Denominator);
  if ((N == 0 && D == 0) || (std::isinf(N) && std::isinf(D)))
    return floatNeg(F, resultNaN(F, M));

  FloatLayout Layout = layoutOf(F);
  uint64_t Sign = (Denominator ^ Numerator) & signBit(F);
  uint64_t Infinity = Layout.Largest + 1;
  if (D == 0 || std::isinf(N))
    return Sign | Infinity;
  if (N == 0 || std::isinf(D) ||
      biasedExponent(F, Numerator) - biasedExponent(F, Denominator) <
          -(Layout.Bias + Layout.FractionBits))
    return Sign;
  return Sign | flushOutput(F, std::min(floatAbs(F, Quotient), Infinity), M);
}

/// 53 bits of 2/pi, from where they stop giving whole turns when multiplied by
/// \p Angle; \p Segment skips further groups of 53.
static uint64_t twoOverPiSegment(uint64_t Angle, unsigned Segment) {
  constexpr unsigned TableBits = 1200, SegmentBits = 53;
  static const APInt TwoOverPi(
      TableBits,
      "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebb"
      "c561b7246e3a424dd2e006492eea09d1921cfe1deb1cb129a73ee88235f5"
      "2ebb4484e99c7026b45f7e413991d639835339f49c845f8bbdf9283b1ff8"
      "97ffde05980fef2f118b5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d"
      "7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b",
      16);
  int Exponent = biasedExponent(FloatFormat::F64, Angle);
  unsigned Skipped = Segment * SegmentBits + std::max(Exponent - 1077, 0);
  uint64_t Bits =
      TwoOverPi.shl(std::min(Skipped, TableBits))
          .extractBitsAsZExtValue(SegmentBits, TableBits - SegmentBits);
  // The largest angles are scaled down to keep these bits in range.
  int Scale = (Exponent >= 1968 ? 128 : 0) - int(SegmentBits + Skipped);
  return floatScale(FloatFormat::F64, bit_cast<uint64_t>(double(Bits)), Scale,
                    {Rounding::TowardZero});
}

static const OperationRow Rows[] = {
    {"v_div_scale_#", "f32 f64", "# # # #",
     LANEWISE(scaleForDivision(X, L, A, B, C)), WritesFlag},
    {"v_div_fmas_#", "f32 f64", "# # # #",
     LANEWISE(fmaAndUnscale(X, L, A, B, C)), ReadsFlag},
    {"v_div_fixup_# v_div_fixup_legacy_#", "f16 f32 f64", "# # # #",
     LANEWISE(fixUpQuotient(F, A, B, C, M))},
    {"v_trig_preop_#", "f64", "# # u32", LANEWISE(twoOverPiSegment(A, B % 32))},
};

ArrayRef<OperationRow> amdgpu::divisionOperations() { return Rows; }
