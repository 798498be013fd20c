//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The floating-point operations of both ALUs, except for the steps of a
/// division. Operation.h explains the table.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

constexpr FloatFormat F16 = FloatFormat::F16, F32 = FloatFormat::F32;

static FloatMode withRounding(FloatMode M, Rounding Round) {
  M.Round = Round;
  return M;
}

static double valueOf(FloatFormat F, uint64_t A, FloatMode M) {
  return toDouble(F, flushInput(F, A, M));
}

/// v_mad rounds twice and has no denormals.
static uint64_t multiplyThenAdd(FloatFormat F, uint64_t A, uint64_t B,
                                uint64_t C, FloatMode M) {
  M.FlushInputs = M.FlushOutputs = true;
  return floatAdd(F, floatMul(F, A, B, M), C, M);
}

/// By Direct3D 9's rules, zero times anything is zero.
static bool hasZeroFactor(uint64_t A, uint64_t B, FloatMode M) {
  return valueOf(F32, A, M) == 0 || valueOf(F32, B, M) == 0;
}

static MinMaxNaN nanRule(const LaneBlock &X) {
  return X.W.Mode.isIEEE() ? MinMaxNaN::IgnoreQuiet : MinMaxNaN::Ignore;
}
static uint64_t minNum(const LaneBlock &X, uint64_t A, uint64_t B) {
  return floatMin(X.F, A, B, nanRule(X), X.M);
}
static uint64_t maxNum(const LaneBlock &X, uint64_t A, uint64_t B) {
  return floatMax(X.F, A, B, nanRule(X), X.M);
}
static uint64_t minimum(const LaneBlock &X, uint64_t A, uint64_t B) {
  return floatMin(X.F, A, B, MinMaxNaN::Propagate, X.M);
}
static uint64_t maximum(const LaneBlock &X, uint64_t A, uint64_t B) {
  return floatMax(X.F, A, B, MinMaxNaN::Propagate, X.M);
}

static uint64_t median(const LaneBlock &X, uint64_t A, uint64_t B, uint64_t C) {
  if (isNaN(X.F, A) || isNaN(X.F, B) || isNaN(X.F, C))
    return minNum(X, minNum(X, A, B), C);
  return maxNum(X, minNum(X, A, B), minNum(X, maxNum(X, A, B), C));
}

/// Never rounds up to 1.
static uint64_t fraction(FloatFormat F, uint64_t A, FloatMode M) {
  uint64_t Result =
      floatSub(F, A, floatRoundToIntegral(F, A, Rounding::Down, M), M);
  return Result == floatOne(F) ? Result - 1 : Result;
}

static uint64_t mantissaOf(FloatFormat F, uint64_t A, FloatMode M) {
  int Unused;
  return isNaN(F, A) ? resultNaN(F, M, A)
                     : fromDouble(F, std::frexp(valueOf(F, A, M), &Unused));
}

static int64_t exponentOf(FloatFormat F, uint64_t A, FloatMode M) {
  double Value = valueOf(F, A, M);
  return std::isfinite(Value) && Value != 0 ? std::ilogb(Value) + 1 : 0;
}

static uint64_t toInteger(const LaneBlock &X, uint64_t A, IntType To,
                          Rounding Round = Rounding::TowardZero) {
  return floatToInt(X.F, A, To.Bits, To.Signed, withRounding(X.M, Round));
}

static uint64_t toShortPair(const LaneBlock &X, uint64_t A, uint64_t B,
                            bool Signed) {
  return (toInteger(X, A, {16, Signed}) & 0xffff) |
         (toInteger(X, B, {16, Signed}) & 0xffff) << 16;
}

/// Maps [-1, 1] or [0, 1] onto the 16-bit integers.
static uint64_t normalize(const LaneBlock &X, uint64_t A, bool Signed) {
  double Scaled = std::clamp(valueOf(X.F, A, X.M), -1.0, 1.0) *
                  (Signed ? INT16_MAX : UINT16_MAX);
  return floatToInt(FloatFormat::F64, bit_cast<uint64_t>(Scaled), 16, Signed,
                    FloatMode()) &
         0xffff;
}

static uint64_t convertPair(FloatFormat To, uint64_t A, uint64_t B,
                            FloatMode M) {
  return floatConvert(To, F32, A, M) | floatConvert(To, F32, B, M)
                                           << bitWidth(To);
}

static FloatFormat fp8(const LaneBlock &X) {
  return X.W.GPU.hasUnsignedZeroFP8() ? FloatFormat::E4M3FNUZ
                                      : FloatFormat::E4M3;
}
static FloatFormat bf8(const LaneBlock &X) {
  return X.W.GPU.hasUnsignedZeroFP8() ? FloatFormat::E5M2FNUZ
                                      : FloatFormat::E5M2;
}

/// Element \p Index of \p Packed, exactly.
static uint64_t widen(FloatFormat From, uint64_t Packed, unsigned Index = 0) {
  unsigned Bits = bitWidth(From);
  return floatConvert(F32, From, Packed >> Index * Bits & lowMask(Bits), {});
}

static uint64_t widenPair(FloatFormat From, uint64_t Packed) {
  return Make_64(widen(From, Packed, 1), widen(From, Packed, 0));
}

/// Adds the products of 32 bits of elements to the single-precision \p Sum.
static uint64_t dot(FloatFormat FormatA, uint64_t A, FloatFormat FormatB,
                    uint64_t B, uint64_t Sum) {
  for (unsigned Index = 0; Index != 32 / bitWidth(FormatA); ++Index)
    Sum = floatFma(F32, widen(FormatA, A, Index), widen(FormatB, B, Index), Sum,
                   {});
  return Sum;
}

/// Each source is single precision or, with op_sel_hi, half precision.
static uint64_t mixedFma(const LaneBlock &X, uint64_t A, uint64_t B,
                         uint64_t C) {
  FloatMode Half = X.W.Mode.of(F16), Single = X.W.Mode.of(F32);
  auto Read = [&](unsigned Index, uint64_t Bits) {
    return X.I.Src[Index].OpSelHi ? widen(F16, flushInput(F16, Bits, Half))
                                  : Bits;
  };
  uint64_t Result = floatFma(F32, Read(0, A), Read(1, B), Read(2, C), Single);
  return X.To == F32 ? Result : floatConvert(F16, F32, Result, Half);
}

/// LANEWISE for the commonest operations. It repeats the loop with a constant
/// format and mode, for which the compiler reduces it to the host's
/// instruction.
#define SPECIALIZED(...)                                                       \
  [](LaneBlock &X) {                                                           \
    bool IsDefault = X.M.Round == Rounding::NearestEven && !X.M.FlushInputs && \
                     !X.M.FlushOutputs;                                        \
    if (constexpr FloatMode M; IsDefault && X.F == F32) {                      \
      constexpr FloatFormat F = F32;                                           \
      FOR_EACH_LANE(__VA_ARGS__)                                               \
    } else if (IsDefault && X.F == FloatFormat::F64) {                         \
      constexpr FloatFormat F = FloatFormat::F64;                              \
      FOR_EACH_LANE(__VA_ARGS__)                                               \
    } else {                                                                   \
      LANEWISE(__VA_ARGS__)(X);                                                \
    }                                                                          \
  }

constexpr const char *Floats = "f16 f32 f64";
constexpr uint8_t Approximate = Transcendental | FlushesF32;

// clang-format off
static const OperationRow Rows[] = {
    // Arithmetic.
    {"v_add_# s_add_#", Floats, "# # #", SPECIALIZED(floatAdd(F, A, B, M))},
    {"v_sub_# s_sub_#", Floats, "# # #", SPECIALIZED(floatSub(F, A, B, M))},
    {"v_subrev_#", Floats, "# # #", SPECIALIZED(floatSub(F, B, A, M))},
    {"v_mul_# s_mul_#", Floats, "# # #", SPECIALIZED(floatMul(F, A, B, M))},
    {"v_fma_# v_fmac_# v_fmaak_# v_fmamk_# s_fmac_# s_fmaak_# s_fmamk_#",
     Floats, "# # # #", SPECIALIZED(floatFma(F, A, B, C, M))},
    {"v_fma_legacy_#", "f16", "# # # #", LANEWISE(floatFma(F, A, B, C, M))},
    {"v_mad_# v_mac_# v_madak_# v_madmk_# v_mad_legacy_f16", "f16 f32",
     "# # # #", LANEWISE(multiplyThenAdd(F, A, B, C, M))},
    {"v_mul_legacy_# v_mul_dx9_zero_#", "f32", "# # #",
     LANEWISE(hasZeroFactor(A, B, M) ? 0 : floatMul(F, A, B, M))},
    {"v_fma_legacy_# v_fmac_legacy_# v_fma_dx9_zero_# v_fmac_dx9_zero_#", "f32",
     "# # # #", LANEWISE(hasZeroFactor(A, B, M) ? floatAdd(F, 0, C, M)
                                                : floatFma(F, A, B, C, M))},
    {"v_fma_mix_# v_fma_mixlo_# v_fma_mixhi_#", "f16 f32", "# f32 f32 f32",
     LANEWISE(mixedFma(X, A, B, C))},
    {"v_ldexp_#", "f16", "# # i16", LANEWISE(floatScale(F, A, B, M))},
    {"v_ldexp_#", "f32 f64", "# # i32", LANEWISE(floatScale(F, A, B, M))},
    {"v_frexp_mant_#", Floats, "# #", LANEWISE(mantissaOf(F, A, M))},
    {"v_frexp_exp_i16_#", "f16", "i16 #", LANEWISE(exponentOf(F, A, M))},
    {"v_frexp_exp_i32_#", "f32 f64", "i32 #", LANEWISE(exponentOf(F, A, M))},

    // Dot products.
    {"v_dot2_f32_f16 v_dot2c_f32_f16 v_dot2acc_f32_f16", "",
     "f32 2f16 2f16 f32", LANEWISE(dot(F, A, F, B, C))},
    {"v_dot2_f32_bf16 v_dot2c_f32_bf16 v_dot2acc_f32_bf16", "",
     "f32 2bf16 2bf16 f32", LANEWISE(dot(F, A, F, B, C))},
    {"v_dot2_f16_f16", "", "f16 2f16 2f16 f16",
     LANEWISE(floatConvert(F, F32, dot(F, A, F, B, widen(F, C)), {}))},
    {"v_dot2_bf16_bf16", "", "bf16 2bf16 2bf16 bf16",
     LANEWISE(floatConvert(F, F32, dot(F, A, F, B, widen(F, C)), {}))},
    {"v_dot4_#_fp8_fp8", "f32", "# b32 b32 #",
     LANEWISE(dot(fp8(X), A, fp8(X), B, C))},
    {"v_dot4_#_fp8_bf8", "f32", "# b32 b32 #",
     LANEWISE(dot(fp8(X), A, bf8(X), B, C))},
    {"v_dot4_#_bf8_fp8", "f32", "# b32 b32 #",
     LANEWISE(dot(bf8(X), A, fp8(X), B, C))},
    {"v_dot4_#_bf8_bf8", "f32", "# b32 b32 #",
     LANEWISE(dot(bf8(X), A, bf8(X), B, C))},

    // Transcendental functions.
    {"v_rcp_# v_rcp_iflag_# v_s_rcp_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::Reciprocal, F, A, M)),
     Approximate},
    {"v_rsq_# v_s_rsq_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::ReciprocalSqrt, F, A, M)),
     Approximate},
    {"v_sqrt_# v_s_sqrt_#", Floats, "# #", LANEWISE(floatSqrt(F, A, M)),
     Approximate},
    {"v_exp_# v_s_exp_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::Exp2, F, A, M)), Approximate},
    {"v_log_# v_s_log_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::Log2, F, A, M)), Approximate},
    {"v_sin_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::SinTurns, F, A, M)),
     Transcendental},
    {"v_cos_#", Floats, "# #",
     LANEWISE(floatApproximate(Approximation::CosTurns, F, A, M)),
     Transcendental},

    // Order.
    {"v_cmp_#", Floats, "- # #",
     SPECIALIZED(X.withFlag(L, X.I.Immediate & floatCompare(F, A, B, M))),
     WritesFlag},
    {"v_cmp_class_#", Floats, "- # u16",
     LANEWISE(X.withFlag(L, B & floatClass(F, A))), WritesFlag},
    {"v_min_# v_min_num_# s_min_num_#", Floats, "# # #",
     LANEWISE(minNum(X, A, B))},
    {"v_max_# v_max_num_# s_max_num_#", Floats, "# # #",
     LANEWISE(maxNum(X, A, B))},
    {"v_min3_# v_min3_num_#", Floats, "# # # #",
     LANEWISE(minNum(X, minNum(X, A, B), C))},
    {"v_max3_# v_max3_num_#", Floats, "# # # #",
     LANEWISE(maxNum(X, maxNum(X, A, B), C))},
    {"v_minmax_# v_minmax_num_#", Floats, "# # # #",
     LANEWISE(maxNum(X, minNum(X, A, B), C))},
    {"v_maxmin_# v_maxmin_num_#", Floats, "# # # #",
     LANEWISE(minNum(X, maxNum(X, A, B), C))},
    {"v_med3_# v_med3_num_#", Floats, "# # # #", LANEWISE(median(X, A, B, C))},
    {"v_minimum_# s_minimum_#", Floats, "# # #", LANEWISE(minimum(X, A, B))},
    {"v_maximum_# s_maximum_#", Floats, "# # #", LANEWISE(maximum(X, A, B))},
    {"v_minimum3_#", Floats, "# # # #",
     LANEWISE(minimum(X, minimum(X, A, B), C))},
    {"v_maximum3_#", Floats, "# # # #",
     LANEWISE(maximum(X, maximum(X, A, B), C))},
    {"v_minimummaximum_#", Floats, "# # # #",
     LANEWISE(maximum(X, minimum(X, A, B), C))},
    {"v_maximumminimum_#", Floats, "# # # #",
     LANEWISE(minimum(X, maximum(X, A, B), C))},

    // Rounding to an integral value.
    {"v_trunc_# s_trunc_#", Floats, "# #",
     LANEWISE(floatRoundToIntegral(F, A, Rounding::TowardZero, M))},
    {"v_ceil_# s_ceil_#", Floats, "# #",
     LANEWISE(floatRoundToIntegral(F, A, Rounding::Up, M))},
    {"v_floor_# s_floor_#", Floats, "# #",
     LANEWISE(floatRoundToIntegral(F, A, Rounding::Down, M))},
    {"v_rndne_# s_rndne_#", Floats, "# #",
     LANEWISE(floatRoundToIntegral(F, A, Rounding::NearestEven, M))},
    {"v_fract_#", Floats, "# #", LANEWISE(fraction(F, A, M))},

    // Conversions between float formats.
    {"v_cvt_f32_# s_cvt_f32_#", "f16 bf16 f64", "f32 #",
     LANEWISE(floatConvert(F32, F, A, M))},
    {"v_cvt_#_f32 s_cvt_#_f32", "f16 f64", "# f32",
     LANEWISE(floatConvert(X.To, F, A, M))},
    {"s_cvt_hi_f32_f16", "", "f32 2f16",
     LANEWISE(floatConvert(F32, F, A >> 16, M))},
    {"v_pack_b32_#", "f16", "2f16 # #",
     LANEWISE(flushInput(F, A, M) | flushInput(F, B, M) << 16)},
    {"v_cvt_pkrtz_f16_# v_cvt_pk_rtz_f16_# s_cvt_pk_rtz_f16_#", "f32",
     "2f16 # #",
     LANEWISE(convertPair(F16, A, B, withRounding(M, Rounding::TowardZero)))},
    {"v_cvt_pk_f16_#", "f32", "2f16 # #", LANEWISE(convertPair(F16, A, B, M))},
    {"v_cvt_pk_bf16_#", "f32", "2bf16 # #",
     LANEWISE(convertPair(X.To, A, B, {}))},
    {"v_cvt_pk_fp8_#", "f32", "b16 # #",
     LANEWISE(convertPair(fp8(X), A, B, {}))},
    {"v_cvt_pk_bf8_#", "f32", "b16 # #",
     LANEWISE(convertPair(bf8(X), A, B, {}))},
    {"v_cvt_#_fp8", "f32", "# b32", LANEWISE(widen(fp8(X), A))},
    {"v_cvt_#_bf8", "f32", "# b32", LANEWISE(widen(bf8(X), A))},
    {"v_cvt_pk_f32_fp8", "", "b64 b16", LANEWISE(widenPair(fp8(X), A))},
    {"v_cvt_pk_f32_bf8", "", "b64 b16", LANEWISE(widenPair(bf8(X), A))},

    // Conversions from integers.
    {"v_cvt_f16_#", "u16 i16", "f16 #", LANEWISE(intToFloat(F16, A, true, M))},
    {"v_cvt_f32_# s_cvt_f32_#", "u32 i32", "f32 #",
     LANEWISE(intToFloat(F32, A, true, M))},
    {"v_cvt_f64_#", "u32 i32", "f64 #", LANEWISE(intToFloat(X.To, A, true, M))},
    {"v_cvt_#_ubyte0", "f32", "# b32", LANEWISE(fromDouble(F32, A & 0xff))},
    {"v_cvt_#_ubyte1", "f32", "# b32",
     LANEWISE(fromDouble(F32, A >> 8 & 0xff))},
    {"v_cvt_#_ubyte2", "f32", "# b32",
     LANEWISE(fromDouble(F32, A >> 16 & 0xff))},
    {"v_cvt_#_ubyte3", "f32", "# b32", LANEWISE(fromDouble(F32, A >> 24))},
    {"v_cvt_off_#_i4", "f32", "# i32",
     LANEWISE(fromDouble(F32, SignExtend64<4>(A) / 16.0))},

    // Conversions to integers.
    {"v_cvt_#_f16", "u16 i16", "# f16",
     LANEWISE(toInteger(X, A, X.I.Op->Result.Int))},
    {"v_cvt_#_f32 s_cvt_#_f32", "u32 i32", "# f32",
     LANEWISE(toInteger(X, A, X.I.Op->Result.Int))},
    {"v_cvt_#_f64", "u32 i32", "# f64",
     LANEWISE(toInteger(X, A, X.I.Op->Result.Int))},
    {"v_cvt_flr_#_f32 v_cvt_floor_#_f32", "i32", "# f32",
     LANEWISE(toInteger(X, A, {32, true}, Rounding::Down))},
    {"v_cvt_rpi_#_f32 v_cvt_nearest_#_f32", "i32", "# f32",
     LANEWISE(toInteger(X, floatAdd(F, A, fromDouble(F, 0.5), M), {32, true},
                        Rounding::Down))},
    {"v_cvt_pk_u16_#", "f32", "b32 # #", LANEWISE(toShortPair(X, A, B, false))},
    {"v_cvt_pk_i16_#", "f32", "b32 # #", LANEWISE(toShortPair(X, A, B, true))},
    {"v_cvt_pk_u8_#", "f32", "b32 # u32 b32",
     LANEWISE(bitFieldInsert(C, toInteger(X, A, {8, false}, M.Round),
                             B % 4 * 8, 8))},
    {"v_cvt_norm_u16_#", "f16", "b16 #", LANEWISE(normalize(X, A, false))},
    {"v_cvt_norm_i16_#", "f16", "b16 #", LANEWISE(normalize(X, A, true))},
    {"v_cvt_pknorm_u16_# v_cvt_pk_norm_u16_#", "f16 f32", "b32 # #",
     LANEWISE(normalize(X, A, false) | normalize(X, B, false) << 16)},
    {"v_cvt_pknorm_i16_# v_cvt_pk_norm_i16_#", "f16 f32", "b32 # #",
     LANEWISE(normalize(X, A, true) | normalize(X, B, true) << 16)},
};
// clang-format on

ArrayRef<OperationRow> amdgpu::floatOperations() { return Rows; }
