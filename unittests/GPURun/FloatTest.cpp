//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks Semantics/Float.h against APFloat, on seeded values that favour the
/// edges of each format.
///
//===----------------------------------------------------------------------===//

#include "Semantics/Float.h"
#include "Semantics/Integer.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "gtest/gtest.h"
#include <cfenv>
#include <random>

using namespace llvm;
using namespace llvm::gpurun;

namespace {

constexpr FloatFormat F16 = FloatFormat::F16, BF16 = FloatFormat::BF16,
                      F32 = FloatFormat::F32, F64 = FloatFormat::F64;
constexpr unsigned NumFormats = std::size(FloatLayouts);

const std::pair<Rounding, RoundingMode> Roundings[] = {
    {Rounding::NearestEven, RoundingMode::NearestTiesToEven},
    {Rounding::Up, RoundingMode::TowardPositive},
    {Rounding::Down, RoundingMode::TowardNegative},
    {Rounding::TowardZero, RoundingMode::TowardZero},
    {Rounding::NearestAway, RoundingMode::NearestTiesToAway}};

const fltSemantics &semanticsOf(FloatFormat F) {
  static const fltSemantics *const Table[NumFormats] = {
      &APFloat::IEEEhalf(),       &APFloat::BFloat(),
      &APFloat::IEEEsingle(),     &APFloat::IEEEdouble(),
      &APFloat::FloatTF32(),      &APFloat::Float8E4M3FN(),
      &APFloat::Float8E5M2(),     &APFloat::Float8E4M3FNUZ(),
      &APFloat::Float8E5M2FNUZ(), &APFloat::Float6E2M3FN(),
      &APFloat::Float6E3M2FN(),   &APFloat::Float4E2M1FN()};
  return *Table[unsigned(F)];
}

APFloat wrap(FloatFormat F, uint64_t Bits) {
  return APFloat(semanticsOf(F), APInt(bitWidth(F), Bits));
}

class FloatTest : public testing::Test {
protected:
  uint64_t pick(FloatFormat F) {
    FloatLayout L = layoutOf(F);
    uint64_t Top = lowMask(L.ExponentBits);
    const uint64_t Exponents[] = {0,
                                  1,
                                  Top - 1,
                                  Top,
                                  Random(),
                                  L.Bias + Random() % 8 - 4,
                                  L.Bias + Random() % 64 - 32,
                                  L.Bias + Random() % 3};
    const uint64_t Fractions[] = {
        0,        1,        ~uint64_t(0),
        Random(), Random(), Random() << Random() % L.FractionBits};
    return (Random() & signBit(F)) |
           (Exponents[Random() % 8] & Top) << L.FractionBits |
           (Fractions[Random() % 6] & lowMask(L.FractionBits));
  }

  /// Calls \p Check with each arithmetic format and rounding, many times.
  template <typename Function> void forEachMode(Function Check) {
    for (FloatFormat F : {F16, BF16, F32, F64})
      for (auto [Ours, Theirs] : Roundings)
        for (unsigned Trial = 0; Trial != 3000 && !HasFailure(); ++Trial)
          Check(F, FloatMode{Ours}, Theirs);
  }

  std::mt19937_64 Random{1};
};

testing::AssertionResult same(FloatFormat F, uint64_t Got,
                              const APFloat &Want) {
  uint64_t Bits = Want.bitcastToAPInt().getZExtValue();
  if (Want.isNaN() ? isNaN(F, Got) : Got == Bits)
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "format " << unsigned(F) << ": got " << Got << ", not " << Bits;
}

TEST_F(FloatTest, Arithmetic) {
  forEachMode([&](FloatFormat F, FloatMode M, RoundingMode R) {
    uint64_t A = pick(F), B = pick(F), C = pick(F);
    // Cancellation exposes the low bits of a product.
    if (Random() % 4 == 0)
      C = floatNeg(F, floatMul(F, A, B, {}));
    APFloat Sum = wrap(F, A), Difference = Sum, Product = Sum, Quotient = Sum,
            Fused = Sum;
    Sum.add(wrap(F, B), R);
    Difference.subtract(wrap(F, B), R);
    Product.multiply(wrap(F, B), R);
    Quotient.divide(wrap(F, B), R);
    Fused.fusedMultiplyAdd(wrap(F, B), wrap(F, C), R);
    EXPECT_TRUE(same(F, floatAdd(F, A, B, M), Sum)) << A << ' ' << B;
    EXPECT_TRUE(same(F, floatSub(F, A, B, M), Difference)) << A << ' ' << B;
    EXPECT_TRUE(same(F, floatMul(F, A, B, M), Product)) << A << ' ' << B;
    EXPECT_TRUE(same(F, floatDiv(F, A, B, M), Quotient)) << A << ' ' << B;
    EXPECT_TRUE(same(F, floatFma(F, A, B, C, M), Fused))
        << A << ' ' << B << ' ' << C;
  });
}

/// APFloat has no square root, so the host's is the reference.
TEST_F(FloatTest, DirectedSquareRoot) {
  for (auto [Ours, Host] : {std::pair(Rounding::Up, FE_UPWARD),
                            std::pair(Rounding::Down, FE_DOWNWARD)})
    for (unsigned Trial = 0; Trial != 5000; ++Trial) {
      uint64_t Single = pick(F32), Double = pick(F64);
      volatile float SingleRoot = toDouble(F32, Single);
      volatile double DoubleRoot = toDouble(F64, Double);
      std::fesetround(Host);
      SingleRoot = std::sqrt(SingleRoot);
      DoubleRoot = std::sqrt(DoubleRoot);
      std::fesetround(FE_TONEAREST);
      ASSERT_TRUE(
          same(F32, floatSqrt(F32, Single, {Ours}), APFloat(SingleRoot)));
      ASSERT_TRUE(
          same(F64, floatSqrt(F64, Double, {Ours}), APFloat(DoubleRoot)));
    }
}

TEST_F(FloatTest, ScaleAndRoundToIntegral) {
  forEachMode([&](FloatFormat F, FloatMode M, RoundingMode R) {
    uint64_t A = pick(F);
    int Exponent = int(Random() % 5000 - 2500) >> Random() % 8;
    EXPECT_TRUE(
        same(F, floatScale(F, A, Exponent, M), scalbn(wrap(F, A), Exponent, R)))
        << A << ' ' << Exponent;
    APFloat Integral = wrap(F, A);
    Integral.roundToIntegral(R);
    EXPECT_TRUE(same(F, floatRoundToIntegral(F, A, M.Round, {}), Integral))
        << A;
  });
}

TEST_F(FloatTest, ConvertsBetweenAllFormats) {
  forEachMode([&](FloatFormat Wide, FloatMode M, RoundingMode R) {
    auto Other = FloatFormat(Random() % NumFormats);
    for (auto [To, From] : {std::pair(Other, Wide), std::pair(Wide, Other)}) {
      uint64_t A = pick(From);
      APFloat Want = wrap(From, A);
      if (!Want.isFinite() && !layoutOf(To).HasInfinity)
        continue;
      bool LosesInfo;
      Want.convert(semanticsOf(To), R, &LosesInfo);
      EXPECT_TRUE(same(To, floatConvert(To, From, A, M), Want))
          << "from " << unsigned(From) << ' ' << A;
    }
  });
}

TEST_F(FloatTest, ConvertsIntegers) {
  forEachMode([&](FloatFormat F, FloatMode M, RoundingMode R) {
    IntType T = {uint8_t(8 << Random() % 4), bool(Random() % 2)};
    uint64_t A = pick(F);
    APSInt Integer(T.Bits, !T.Signed);
    bool Exact;
    wrap(F, A).convertToInteger(Integer, R, &Exact);
    EXPECT_EQ(floatToInt(F, A, T.Bits, T.Signed, M),
              T.extend(Integer.getZExtValue()))
        << A;

    uint64_t Value = T.extend(Random() >> Random() % 64 << Random() % 64);
    APFloat Want(semanticsOf(F));
    Want.convertFromAPInt(APInt(64, Value), T.Signed, R);
    EXPECT_TRUE(same(F, intToFloat(F, Value, T.Signed, M), Want)) << Value;
  });
}

TEST_F(FloatTest, OrdersAndClassifies) {
  forEachMode([&](FloatFormat F, FloatMode M, RoundingMode) {
    uint64_t A = pick(F), B = pick(F);
    APFloat X = wrap(F, A), Y = wrap(F, B);
    EXPECT_EQ(floatClass(F, A), unsigned(X.classify()));
    EXPECT_EQ(floatCompare(F, A, B, M), 1 << X.compare(Y));
    EXPECT_TRUE(
        same(F, floatMin(F, A, B, MinMaxNaN::Ignore, M), minimumnum(X, Y)));
    EXPECT_TRUE(
        same(F, floatMax(F, A, B, MinMaxNaN::Ignore, M), maximumnum(X, Y)));
    EXPECT_TRUE(
        same(F, floatMin(F, A, B, MinMaxNaN::IgnoreQuiet, M), minnum(X, Y)));
    EXPECT_TRUE(
        same(F, floatMax(F, A, B, MinMaxNaN::Propagate, M), maximum(X, Y)));
  });
}

TEST_F(FloatTest, FlushesDenormals) {
  FloatMode Inputs, Outputs;
  Inputs.FlushInputs = Outputs.FlushOutputs = true;
  for (FloatFormat F : {F16, BF16, F32, F64}) {
    uint64_t Smallest = uint64_t(1) << layoutOf(F).FractionBits;
    uint64_t Half = Smallest / 2;
    EXPECT_EQ(floatAdd(F, Half, Half, Inputs), 0u);
    EXPECT_EQ(floatAdd(F, Half, Half, Outputs), Smallest);
    EXPECT_EQ(floatSub(F, Smallest, Smallest + 1, Inputs), signBit(F) | 1);
    EXPECT_EQ(floatSub(F, Smallest, Smallest + 1, Outputs), signBit(F));
  }
}

TEST_F(FloatTest, ChoosesNaNs) {
  FloatMode AllOnes;
  AllOnes.NaNs = NaNStyle::AllOnes;
  EXPECT_EQ(floatAdd(F32, 0, 0xff800123, {}), 0xffc00123u);
  EXPECT_EQ(floatAdd(F32, 0, 0xff800123, AllOnes), 0x7fffffffu);
  EXPECT_EQ(floatMul(F16, 0, 0x7c00, {}), 0x7e00u);
  EXPECT_EQ(floatConvert(F16, F32, 0xff802000, {}), 0xfe01u);
  EXPECT_EQ(floatConvert(FloatFormat::E4M3FNUZ, F32, 0x7fc00000, {}), 0x80u);
}

TEST_F(FloatTest, ClampsOverflow) {
  constexpr FloatFormat E4M3 = FloatFormat::E4M3, E5M2 = FloatFormat::E5M2;
  EXPECT_EQ(fromDouble(E4M3, 1e6), 0x7fu);
  EXPECT_EQ(fromDouble(E4M3, -1e6, {}, Overflow::ClampFinite), 0xfeu);
  EXPECT_EQ(fromDouble(E5M2, INFINITY, {}, Overflow::ClampFinite), 0x7cu);
  EXPECT_EQ(fromDouble(E5M2, INFINITY, {}, Overflow::ClampAll), 0x7bu);
  EXPECT_EQ(floatSaturate(F32, 0x40000000), 0x3f800000u);
  EXPECT_EQ(floatSaturate(F32, 0x7fc00000), 0u);
}

TEST_F(FloatTest, AnglesInTurnsAreExactAtQuarters) {
  auto At = [](Approximation Function, double Turns) {
    return toDouble(
        F32, floatApproximate(Function, F32, fromDouble(F32, Turns), {}));
  };
  EXPECT_EQ(At(Approximation::SinTurns, 0.5), 0);
  EXPECT_EQ(At(Approximation::SinTurns, 2.75), -1);
  EXPECT_EQ(At(Approximation::CosTurns, -0.25), 0);
  EXPECT_EQ(At(Approximation::CosTurns, 1.5), -1);
}

} // namespace
