//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Floating-point arithmetic and conversions, for every format and mode.
///
/// A value is its bit pattern, zero-extended to 64 bits. Results are correctly
/// rounded. The common cases are inline and fold away when the format is a
/// constant; the host must be in its default floating-point environment.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_FLOAT_H
#define LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_FLOAT_H

#include "llvm/ADT/bit.h"
#include "llvm/Support/Compiler.h"
#include <cmath>
#include <cstdint>

namespace llvm::gpurun {

enum class FloatFormat : uint8_t {
  F16,
  BF16,
  F32,
  F64,
  /// 19 bits; shift left by 13 to get the F32 that registers hold.
  TF32,
  /// The OCP 8-bit formats. E4M3 has no infinity.
  E4M3,
  E5M2,
  /// gfx942's 8-bit formats: no infinity, and 0x80 is the only NaN.
  E4M3FNUZ,
  E5M2FNUZ,
  /// The OCP 6-bit and 4-bit formats: finite values only.
  E2M3,
  E3M2,
  E2M1,
};

enum class Rounding : uint8_t {
  NearestEven,
  Up,
  Down,
  TowardZero,
  NearestAway
};

/// Which NaN an operation returns.
enum class NaNStyle : uint8_t {
  /// The first NaN operand, made quiet; failing that, the positive quiet NaN
  /// with no payload.
  Propagate,
  /// Every bit but the sign set, as on NVIDIA GPUs.
  AllOnes,
};

struct FloatMode {
  Rounding Round = Rounding::NearestEven;
  /// Whether denormal operands count as zeros of the same sign.
  bool FlushInputs = false;
  /// Whether a result that is denormal after rounding becomes such a zero.
  bool FlushOutputs = false;
  NaNStyle NaNs = NaNStyle::Propagate;
};

struct FloatLayout {
  uint8_t ExponentBits, FractionBits;
  int16_t Bias;
  /// The encoding of the largest finite value.
  uint64_t Largest;
  bool HasInfinity;
};

inline constexpr FloatLayout FloatLayouts[] = {
    {5, 10, 15, 0x7bff, true},                // F16
    {8, 7, 127, 0x7f7f, true},                // BF16
    {8, 23, 127, 0x7f7fffff, true},           // F32
    {11, 52, 1023, 0x7fefffffffffffff, true}, // F64
    {8, 10, 127, 0x3fbff, true},              // TF32
    {4, 3, 7, 0x7e, false},                   // E4M3
    {5, 2, 15, 0x7b, true},                   // E5M2
    {4, 3, 8, 0x7f, false},                   // E4M3FNUZ
    {5, 2, 16, 0x7f, false},                  // E5M2FNUZ
    {2, 3, 1, 0x1f, false},                   // E2M3
    {3, 2, 3, 0x1f, false},                   // E3M2
    {2, 1, 1, 0x7, false},                    // E2M1
};
constexpr FloatLayout layoutOf(FloatFormat F) {
  return FloatLayouts[unsigned(F)];
}

constexpr unsigned bitWidth(FloatFormat F) {
  return 1 + layoutOf(F).ExponentBits + layoutOf(F).FractionBits;
}
constexpr uint64_t signBit(FloatFormat F) {
  return uint64_t(1) << (bitWidth(F) - 1);
}
constexpr bool hasUnsignedZero(FloatFormat F) {
  return F == FloatFormat::E4M3FNUZ || F == FloatFormat::E5M2FNUZ;
}
/// These two change only the sign bit, even of a NaN.
constexpr uint64_t floatAbs(FloatFormat F, uint64_t A) {
  return A & (signBit(F) - 1);
}
constexpr uint64_t floatNeg(FloatFormat F, uint64_t A) {
  return A ^ signBit(F);
}
constexpr uint64_t floatOne(FloatFormat F) {
  return uint64_t(layoutOf(F).Bias) << layoutOf(F).FractionBits;
}
constexpr uint64_t quietBit(FloatFormat F) {
  return uint64_t(1) << (layoutOf(F).FractionBits - 1);
}

constexpr bool isNaN(FloatFormat F, uint64_t A) {
  if (hasUnsignedZero(F))
    return A == signBit(F);
  return floatAbs(F, A) > layoutOf(F).Largest + layoutOf(F).HasInfinity;
}
constexpr bool isSignalingNaN(FloatFormat F, uint64_t A) {
  return layoutOf(F).HasInfinity && isNaN(F, A) && !(A & quietBit(F));
}
constexpr bool isInfinity(FloatFormat F, uint64_t A) {
  return layoutOf(F).HasInfinity && floatAbs(F, A) == layoutOf(F).Largest + 1;
}
constexpr uint64_t flushDenormal(FloatFormat F, uint64_t A) {
  return floatAbs(F, A) >> layoutOf(F).FractionBits ? A : A & signBit(F);
}
constexpr uint64_t flushInput(FloatFormat F, uint64_t A, FloatMode M) {
  return M.FlushInputs ? flushDenormal(F, A) : A;
}
constexpr uint64_t flushOutput(FloatFormat F, uint64_t A, FloatMode M) {
  return M.FlushOutputs ? flushDenormal(F, A) : A;
}

/// The one bit of llvm::FPClassTest that describes \p A. The bits are in the
/// order of AMDGPU's class masks.
unsigned floatClass(FloatFormat F, uint64_t A);

/// The NaN that an operation on these operands returns.
uint64_t resultNaN(FloatFormat F, FloatMode M, uint64_t A = 0, uint64_t B = 0,
                   uint64_t C = 0);

namespace detail {
enum class FloatOp : uint8_t { Add, Mul, Fma, Div, Sqrt };

double decodeNarrow(FloatFormat F, uint64_t A);
uint64_t computeInAnyMode(FloatOp Op, FloatFormat F, uint64_t A, uint64_t B,
                          uint64_t C, FloatMode M);

template <FloatOp Op, typename T> T computeOnHost(T A, T B, T C) {
  if constexpr (Op == FloatOp::Add)
    return A + B;
  if constexpr (Op == FloatOp::Mul)
    return A * B;
  if constexpr (Op == FloatOp::Fma)
    return std::fma(A, B, C);
  if constexpr (Op == FloatOp::Div)
    return A / B;
  return std::sqrt(A);
}

template <FloatOp Op>
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t compute(FloatFormat F, uint64_t A,
                                              uint64_t B, uint64_t C,
                                              FloatMode M) {
  if (M.Round == Rounding::NearestEven && F == FloatFormat::F32) {
    auto In = [&](uint64_t X) {
      return bit_cast<float>(uint32_t(flushInput(FloatFormat::F32, X, M)));
    };
    float R = computeOnHost<Op>(In(A), In(B), In(C));
    if (LLVM_LIKELY(!std::isnan(R)))
      return flushOutput(FloatFormat::F32, bit_cast<uint32_t>(R), M);
  } else if (M.Round == Rounding::NearestEven && F == FloatFormat::F64) {
    auto In = [&](uint64_t X) {
      return bit_cast<double>(flushInput(FloatFormat::F64, X, M));
    };
    double R = computeOnHost<Op>(In(A), In(B), In(C));
    if (LLVM_LIKELY(!std::isnan(R)))
      return flushOutput(FloatFormat::F64, bit_cast<uint64_t>(R), M);
  }
  return computeInAnyMode(Op, F, A, B, C, M);
}
} // namespace detail

/// The exact value of \p A.
inline double toDouble(FloatFormat F, uint64_t A) {
  if (F == FloatFormat::F32)
    return bit_cast<float>(uint32_t(A));
  return F == FloatFormat::F64 ? bit_cast<double>(A)
                               : detail::decodeNarrow(F, A);
}

/// What becomes of a value that is too large for its format.
enum class Overflow : uint8_t {
  /// As the rounding mode says. NaN stands in for an infinity that the format
  /// lacks, and the largest value if it lacks both.
  ToInfinity,
  /// The largest finite value, though an infinite operand stays infinite.
  ClampFinite,
  /// The largest finite value, for an infinite operand too.
  ClampAll,
};

/// Rounds \p Value to \p F.
uint64_t fromDouble(FloatFormat F, double Value, FloatMode M = {},
                    Overflow O = Overflow::ToInfinity);

inline uint64_t floatAdd(FloatFormat F, uint64_t A, uint64_t B, FloatMode M) {
  return detail::compute<detail::FloatOp::Add>(F, A, B, 0, M);
}
inline uint64_t floatSub(FloatFormat F, uint64_t A, uint64_t B, FloatMode M) {
  return floatAdd(F, A, isNaN(F, B) ? B : floatNeg(F, B), M);
}
inline uint64_t floatMul(FloatFormat F, uint64_t A, uint64_t B, FloatMode M) {
  return detail::compute<detail::FloatOp::Mul>(F, A, B, 0, M);
}
inline uint64_t floatFma(FloatFormat F, uint64_t A, uint64_t B, uint64_t C,
                         FloatMode M) {
  return detail::compute<detail::FloatOp::Fma>(F, A, B, C, M);
}
inline uint64_t floatDiv(FloatFormat F, uint64_t A, uint64_t B, FloatMode M) {
  return detail::compute<detail::FloatOp::Div>(F, A, B, 0, M);
}
inline uint64_t floatSqrt(FloatFormat F, uint64_t A, FloatMode M) {
  return detail::compute<detail::FloatOp::Sqrt>(F, A, 0, 0, M);
}

/// A * 2^Exponent.
uint64_t floatScale(FloatFormat F, uint64_t A, int64_t Exponent, FloatMode M);

/// Rounds to an integral value in the direction \p Direction.
uint64_t floatRoundToIntegral(FloatFormat F, uint64_t A, Rounding Direction,
                              FloatMode M);

/// Clamps to [+0, 1]. A NaN becomes +0.
uint64_t floatSaturate(FloatFormat F, uint64_t A);

/// What hardware only approximates. Here each is the host's double-precision
/// result, rounded once: within the hardware's error bound, not its exact bits.
enum class Approximation : uint8_t {
  Reciprocal,
  ReciprocalSqrt,
  Exp2,
  Log2,
  Sin,
  Cos,
  /// Of an angle in whole turns.
  SinTurns,
  CosTurns,
  Tanh,
};
uint64_t floatApproximate(Approximation Function, FloatFormat F, uint64_t A,
                          FloatMode M);

/// How a minimum or maximum treats NaN. All of them order -0 below +0.
enum class MinMaxNaN : uint8_t {
  /// Any NaN loses to a number (minimumNumber of IEEE 754-2019).
  Ignore,
  /// A quiet NaN loses and a signaling one wins (minNum of IEEE 754-2008).
  IgnoreQuiet,
  /// Any NaN wins (minimum of IEEE 754-2019).
  Propagate,
};
uint64_t floatMin(FloatFormat F, uint64_t A, uint64_t B, MinMaxNaN Flavor,
                  FloatMode M);
uint64_t floatMax(FloatFormat F, uint64_t A, uint64_t B, MinMaxNaN Flavor,
                  FloatMode M);

/// The outcome of a comparison. A predicate is a mask of the outcomes for which
/// it holds; the masks equal the low bits of AMDGPU's v_cmp opcodes.
enum Ordering : uint8_t {
  OrderLess = 1,
  OrderEqual = 2,
  OrderGreater = 4,
  OrderUnordered = 8,
};

template <typename T> constexpr Ordering orderOf(T A, T B) {
  return Ordering((A < B) * OrderLess | (A == B) * OrderEqual |
                  (A > B) * OrderGreater | !(A <= B || A > B) * OrderUnordered);
}

inline Ordering floatCompare(FloatFormat F, uint64_t A, uint64_t B,
                             FloatMode M) {
  return orderOf(toDouble(F, flushInput(F, A, M)),
                 toDouble(F, flushInput(F, B, M)));
}

/// M.FlushInputs applies to \p From and M.FlushOutputs to \p To.
uint64_t floatConvert(FloatFormat To, FloatFormat From, uint64_t A, FloatMode M,
                      Overflow O = Overflow::ToInfinity);

/// Rounds by M.Round and saturates to an integer of \p Bits bits, extended to
/// 64 bits as its signedness says. A NaN becomes 0.
uint64_t floatToInt(FloatFormat F, uint64_t A, unsigned Bits, bool Signed,
                    FloatMode M);

/// \p Value is already extended to 64 bits.
uint64_t intToFloat(FloatFormat F, uint64_t Value, bool Signed, FloatMode M);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_FLOAT_H
