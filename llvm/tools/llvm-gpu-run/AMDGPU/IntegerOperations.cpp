//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The integer and bit operations of both ALUs. Operation.h explains the table.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

constexpr IntType U8 = {8, false}, I8 = {8, true};
constexpr IntType U16 = {16, false}, I16 = {16, true};
constexpr IntType U24 = {24, false}, I24 = {24, true};

/// Shifts and bit indices ignore the bits above the operand's width.
static unsigned wrapCount(IntType T, uint64_t Count) {
  return Count & (T.Bits - 1);
}

/// Sets the flag if \p Exact is outside the range of \p T.
static uint64_t withOverflow(LaneBlock &X, unsigned Lane, uint64_t Exact) {
  return X.withFlag(Lane, X.T.extend(Exact) != Exact, Exact);
}

static uint64_t multiplyAddWide(LaneBlock &X, unsigned Lane, uint64_t A,
                                uint64_t B, uint64_t C) {
  IntType Wide = {64, X.T.Signed};
  WideInt Exact = Wide.value(A * B) + Wide.value(C);
  return X.withFlag(Lane, Exact >> 64 & 1,
                    X.I.Clamp ? Wide.saturate(Exact) : uint64_t(Exact));
}

static uint64_t pack(unsigned Bits, uint64_t Low, uint64_t High) {
  return (Low & lowMask(Bits)) | High << Bits;
}

static uint64_t packSaturated(IntType To, int64_t Low, int64_t High) {
  return pack(To.Bits, To.saturate(Low), To.saturate(High));
}

static uint64_t lowestSetBit(uint64_t A) { return A ? countr_zero(A) : -1; }

static uint64_t permuteBytes(uint64_t Bytes, uint32_t Selectors) {
  uint32_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8) {
    unsigned Selector = Selectors >> Shift & 0xff;
    uint32_t Byte = Selector == 12 ? 0 : 0xff;
    if (Selector < 8)
      Byte = selectByte(Bytes, Selector, /*SignFill=*/false);
    else if (Selector < 12)
      Byte = selectByte(Bytes, 2 * (Selector - 8) + 1, /*SignFill=*/true);
    Result |= Byte << Shift;
  }
  return Result;
}

/// With \p SkipZeros, elements for which \p B is zero do not count.
static uint64_t sumOfDifferences(IntType Element, uint64_t A, uint64_t B,
                                 bool SkipZeros = false) {
  uint64_t Sum = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += Element.Bits)
    if (!SkipZeros || Element.extend(B >> Shift))
      Sum += absoluteDifference(Element, A >> Shift, B >> Shift);
  return Sum;
}

static uint64_t averageBytes(uint64_t A, uint64_t B, uint64_t RoundUp) {
  uint64_t Result = 0;
  for (unsigned Shift = 0; Shift != 32; Shift += 8)
    Result |= (U8.extend(A >> Shift) + U8.extend(B >> Shift) +
               (RoundUp >> Shift & 1)) /
                  2
              << Shift;
  return Result;
}

/// Turns each group of \p InBits bits into \p OutBits copies of their or.
static uint64_t regroupBits(uint64_t A, unsigned InBits, unsigned OutBits) {
  uint64_t Result = 0;
  for (unsigned Group = 0; Group != 64 / std::max(InBits, OutBits); ++Group)
    if (A >> Group * InBits & lowMask(InBits))
      Result |= bitFieldMask(Group * OutBits, OutBits);
  return Result;
}

/// A dot product of 32 bits of elements that are signed as the addend is.
static uint64_t dot(const LaneBlock &X, uint8_t Bits, uint64_t A, uint64_t B) {
  IntType Element = {Bits, X.I.Op->Result.Int.Signed};
  return dotProduct(Element, A, Element, B, 32 / Bits);
}

/// Here the neg modifier of each source says whether it is signed.
static uint64_t mixedSignDot(const LaneBlock &X, uint8_t Bits, uint64_t A,
                             uint64_t B) {
  return dotProduct({Bits, X.I.Src[0].Neg}, A, {Bits, X.I.Src[1].Neg}, B,
                    32 / Bits);
}

static uint64_t compare(LaneBlock &X, unsigned Lane, Ordering Outcome) {
  return X.withFlag(Lane, X.I.Immediate & Outcome);
}

constexpr const char *Ints = "u16 i16 u32 i32", *Bits = "b16 b32 b64";

// clang-format off
static const OperationRow Rows[] = {
    // Moves and selections.
    {"v_mov_# s_mov_#", Bits, "# #", LANEWISE(A)},
    {"v_accvgpr_read_# v_accvgpr_write_# v_accvgpr_mov_#", "b32", "# #",
     LANEWISE(A)},
    {"s_movk_i32 s_sext_i32_i16 v_cvt_i32_i16", "", "i32 i16", LANEWISE(A)},
    {"s_sext_i32_i8", "", "i32 i8", LANEWISE(A)},
    {"v_cvt_u32_u16", "", "u32 u16", LANEWISE(A)},
    {"v_cndmask_#", Bits, "# # #", LANEWISE(X.flag(L) ? B : A), ReadsFlag},
    {"s_cselect_# s_cmov_#", Bits, "# # #", LANEWISE(X.flag(L) ? A : B),
     ReadsFlag},
    {"s_cmovk_i32", "", "i32 i16 i32", LANEWISE(X.flag(L) ? A : B), ReadsFlag},
    {"v_pk_mov_b32", "", "b64 b64 b64",
     LANEWISE(pack(32, A >> 32 * X.I.Src[0].OpSel,
                   B >> 32 * X.I.Src[1].OpSel))},

    // Addition.
    {"v_add_# v_add_nc_#", Ints, "# # #", LANEWISE(A + B)},
    {"v_sub_# v_sub_nc_#", Ints, "# # #", LANEWISE(A - B)},
    {"v_subrev_# v_subrev_nc_#", Ints, "# # #", LANEWISE(B - A)},
    {"s_add_nc_#", "u64", "# # #", LANEWISE(A + B)},
    {"s_sub_nc_#", "u64", "# # #", LANEWISE(A - B)},
    {"v_add_co_# s_add_# s_add_co_#", "u32 i32", "# # #",
     LANEWISE(withOverflow(X, L, A + B)), WritesFlag},
    {"s_addk_# s_addk_co_#", "i32", "# # i16",
     LANEWISE(withOverflow(X, L, A + B)), WritesFlag},
    {"v_sub_co_# s_sub_# s_sub_co_#", "u32 i32", "# # #",
     LANEWISE(withOverflow(X, L, A - B)), WritesFlag},
    {"v_subrev_co_#", "u32", "# # #", LANEWISE(withOverflow(X, L, B - A)),
     WritesFlag},
    {"v_addc_co_# v_add_co_ci_# s_addc_# s_add_co_ci_#", "u32", "# # #",
     LANEWISE(withOverflow(X, L, A + B + X.flag(L))), ReadsFlag | WritesFlag},
    {"v_subb_co_# v_sub_co_ci_# s_subb_# s_sub_co_ci_#", "u32", "# # #",
     LANEWISE(withOverflow(X, L, A - B - X.flag(L))), ReadsFlag | WritesFlag},
    {"v_subbrev_co_# v_subrev_co_ci_#", "u32", "# # #",
     LANEWISE(withOverflow(X, L, B - A - X.flag(L))), ReadsFlag | WritesFlag},
    {"v_add3_#", "u32", "# # # #", LANEWISE(A + B + C)},
    {"v_xad_#", "u32", "# # # #", LANEWISE((A ^ B) + C)},
    {"v_add_lshl_#", "u32", "# # # #", LANEWISE((A + B) << wrapCount(T, C))},
    {"v_lshl_add_#", "u32", "# # # #", LANEWISE((A << wrapCount(T, B)) + C)},
    {"v_lshl_add_#", "u64", "# # u32 #", LANEWISE((A << (B & 7)) + C)},
    {"s_lshl1_add_#", "u32", "# # #", LANEWISE(withOverflow(X, L, 2 * A + B)),
     WritesFlag},
    {"s_lshl2_add_#", "u32", "# # #", LANEWISE(withOverflow(X, L, 4 * A + B)),
     WritesFlag},
    {"s_lshl3_add_#", "u32", "# # #", LANEWISE(withOverflow(X, L, 8 * A + B)),
     WritesFlag},
    {"s_lshl4_add_#", "u32", "# # #", LANEWISE(withOverflow(X, L, 16 * A + B)),
     WritesFlag},
    {"s_abs_#", "i32", "# #", LANEWISE(absoluteDifference(T, A, 0)),
     TestsResult},
    {"s_absdiff_#", "i32", "# # #", LANEWISE(absoluteDifference(T, A - B, 0)),
     TestsResult},

    // Multiplication.
    {"v_mul_lo_# s_mul_#", "u16 u32 i32 u64", "# # #", LANEWISE(A * B)},
    {"s_mulk_#", "i32", "# # i16", LANEWISE(A * B)},
    {"v_mul_hi_# s_mul_hi_#", "u32 i32", "# # #", LANEWISE(A * B >> 32)},
    {"v_mul_#_u24", "u32", "# # #", LANEWISE(mulWide(U24, A, B))},
    {"v_mul_#_i24", "i32", "# # #", LANEWISE(mulWide(I24, A, B))},
    {"v_mul_hi_#_u24", "u32", "# # #", LANEWISE(mulWide(U24, A, B) >> 32)},
    {"v_mul_hi_#_i24", "i32", "# # #", LANEWISE(mulWide(I24, A, B) >> 32)},
    {"v_mad_#_u24", "u32", "# # # #", LANEWISE(mulWide(U24, A, B) + C)},
    {"v_mad_#_i24", "i32", "# # # #", LANEWISE(mulWide(I24, A, B) + C)},
    {"v_mad_# v_mad_legacy_#", "u16 i16", "# # # #", LANEWISE(A * B + C)},
    {"v_mad_#_u16", "u32", "# u16 u16 #", LANEWISE(A * B + C)},
    {"v_mad_#_i16", "i32", "# i16 i16 #", LANEWISE(A * B + C)},
    {"v_mad_#_u32 v_mad_co_#_u32", "u64", "# u32 u32 #",
     LANEWISE(multiplyAddWide(X, L, A, B, C)), WritesFlag},
    {"v_mad_#_i32 v_mad_co_#_i32", "i64", "# i32 i32 #",
     LANEWISE(multiplyAddWide(X, L, A, B, C)), WritesFlag},

    // Dot products and other sums over elements.
    {"v_dot2_#_u16", "u32", "# 2u16 2u16 #", LANEWISE(dot(X, 16, A, B) + C)},
    {"v_dot2_#_i16 v_dot2c_#_i16", "i32", "# 2i16 2i16 #",
     LANEWISE(dot(X, 16, A, B) + C)},
    {"v_dot4_#_u8 v_dot4_#_i8 v_dot4c_#_i8", "u32 i32", "# # # #",
     LANEWISE(dot(X, 8, A, B) + C)},
    {"v_dot8_#_u4 v_dot8_#_i4 v_dot8c_#_i4", "u32 i32", "# # # #",
     LANEWISE(dot(X, 4, A, B) + C)},
    {"v_dot4_#_iu8", "i32", "# # # #", LANEWISE(mixedSignDot(X, 8, A, B) + C)},
    {"v_dot8_#_iu4", "i32", "# # # #", LANEWISE(mixedSignDot(X, 4, A, B) + C)},
    {"v_sad_u8", "u32", "# # # #", LANEWISE(sumOfDifferences(U8, A, B) + C)},
    {"v_sad_hi_u8", "u32", "# # # #",
     LANEWISE((sumOfDifferences(U8, A, B) << 16) + C)},
    {"v_sad_u16", "u32", "# # # #", LANEWISE(sumOfDifferences(U16, A, B) + C)},
    {"v_sad_#", "u32", "# # # #", LANEWISE(absoluteDifference(T, A, B) + C)},
    {"v_msad_u8", "u32", "# # # #",
     LANEWISE(sumOfDifferences(U8, A, B, /*SkipZeros=*/true) + C)},
    {"v_lerp_u8", "u32", "# # # #", LANEWISE(averageBytes(A, B, C))},

    // Order.
    {"v_cmp_#", "u16 u32 u64", "- # #", LANEWISE(compare(X, L, orderOf(A, B))),
     WritesFlag},
    {"v_cmp_#", "i16 i32 i64", "- # #",
     LANEWISE(compare(X, L, orderOf<int64_t>(A, B))), WritesFlag},
    {"v_min_#", Ints, "# # #", LANEWISE(intMin(T, A, B))},
    {"v_max_#", Ints, "# # #", LANEWISE(intMax(T, A, B))},
    {"s_min_#", Ints, "# # #",
     LANEWISE(X.withFlag(L, intLess(T, A, B), intMin(T, A, B))), WritesFlag},
    {"s_max_#", Ints, "# # #",
     LANEWISE(X.withFlag(L, intLess(T, B, A), intMax(T, A, B))), WritesFlag},
    {"v_min3_#", Ints, "# # # #", LANEWISE(intMin(T, intMin(T, A, B), C))},
    {"v_max3_#", Ints, "# # # #", LANEWISE(intMax(T, intMax(T, A, B), C))},
    {"v_minmax_#", Ints, "# # # #", LANEWISE(intMax(T, intMin(T, A, B), C))},
    {"v_maxmin_#", Ints, "# # # #", LANEWISE(intMin(T, intMax(T, A, B), C))},
    {"v_med3_#", Ints, "# # # #", LANEWISE(intMedian(T, A, B, C))},

    // Logic.
    {"v_not_# s_not_#", Bits, "# #", LANEWISE(~A), TestsResult},
    {"v_and_# s_and_#", Bits, "# # #", LANEWISE(A & B), TestsResult},
    {"v_or_# s_or_#", Bits, "# # #", LANEWISE(A | B), TestsResult},
    {"v_xor_# s_xor_#", Bits, "# # #", LANEWISE(A ^ B), TestsResult},
    {"v_xnor_# s_xnor_#", Bits, "# # #", LANEWISE(~(A ^ B)), TestsResult},
    {"s_nand_#", Bits, "# # #", LANEWISE(~(A & B)), TestsResult},
    {"s_nor_#", Bits, "# # #", LANEWISE(~(A | B)), TestsResult},
    {"s_andn1_# s_and_not0_#", Bits, "# # #", LANEWISE(~A & B), TestsResult},
    {"s_andn2_# s_and_not1_#", Bits, "# # #", LANEWISE(A & ~B), TestsResult},
    {"s_orn1_# s_or_not0_#", Bits, "# # #", LANEWISE(~A | B), TestsResult},
    {"s_orn2_# s_or_not1_#", Bits, "# # #", LANEWISE(A | ~B), TestsResult},
    {"v_or3_#", "b32", "# # # #", LANEWISE(A | B | C)},
    {"v_xor3_#", "b32", "# # # #", LANEWISE(A ^ B ^ C)},
    {"v_and_or_#", "b32", "# # # #", LANEWISE((A & B) | C)},
    {"v_lshl_or_#", "b32", "# # # #", LANEWISE(A << wrapCount(T, B) | C)},
    {"v_bfi_#", "b32", "# # # #", LANEWISE(bitSelect(A, B, C))},
    {"v_bitop3_#", Bits, "# # # #",
     LANEWISE(ternaryLogic(X.I.Immediate, A, B, C))},

    // Shifts and bit fields.
    {"v_lshlrev_#", "b16 b32", "# # #", LANEWISE(B << wrapCount(T, A))},
    {"v_lshrrev_# v_ashrrev_#", "b16 b32 i16 i32", "# # #",
     LANEWISE(int64_t(B) >> wrapCount(T, A))},
    {"v_lshlrev_#", "b64", "# u32 #", LANEWISE(B << A % 64)},
    {"v_lshrrev_# v_ashrrev_#", "b64 i64", "# u32 #",
     LANEWISE(shiftRight(X.I.Op->Result.Int, B, A % 64))},
    {"s_lshl_#", Bits, "# # u32", LANEWISE(A << wrapCount(T, B)), TestsResult},
    {"s_lshr_# s_ashr_#", "b32 b64 i32 i64", "# # u32",
     LANEWISE(shiftRight(T, A, wrapCount(T, B))), TestsResult},
    {"v_alignbit_#", "b32", "# # # u16",
     LANEWISE(funnelShiftRight(A, B, C % 32))},
    {"v_alignbyte_#", "b32", "# # # u16",
     LANEWISE(funnelShiftRight(A, B, C % 4 * 8))},
    {"v_perm_#", "b32", "# # # #", LANEWISE(permuteBytes(Make_64(A, B), C))},
    {"v_bfe_#", "u32 i32", "# # # #",
     LANEWISE(bitFieldExtract(T, A, B % 32, C % 32))},
    {"s_bfe_#", "u32 i32 u64 i64", "# # u32",
     LANEWISE(bitFieldExtract(T, A, wrapCount(T, B), B >> 16 & 0x7f)),
     TestsResult},
    {"v_bfm_# s_bfm_#", "b32", "# # #", LANEWISE(bitFieldMask(B % 32, A % 32))},
    {"s_bfm_#", "b64", "# u32 u32", LANEWISE(bitFieldMask(B % 64, A % 64))},
    {"v_bfrev_# s_brev_#", Bits, "# #", LANEWISE(bitReverse(T.Bits, A))},
    {"s_bitset0_#", Bits, "# u32 #",
     LANEWISE(bitFieldInsert(B, 0, wrapCount(X.I.Op->Result.Int, A), 1))},
    {"s_bitset1_#", Bits, "# u32 #",
     LANEWISE(bitFieldInsert(B, 1, wrapCount(X.I.Op->Result.Int, A), 1))},
    {"s_bitcmp0_#", Bits, "- # u32",
     LANEWISE(X.withFlag(L, ~A >> wrapCount(T, B) & 1)), WritesFlag},
    {"s_bitcmp1_#", Bits, "- # u32",
     LANEWISE(X.withFlag(L, A >> wrapCount(T, B) & 1)), WritesFlag},
    {"s_wqm_#", Bits, "# #", LANEWISE(regroupBits(A, 4, 4)), TestsResult},
    {"s_quadmask_#", Bits, "# #", LANEWISE(regroupBits(A, 4, 1)), TestsResult},
    {"s_bitreplicate_b64_#", "b32", "b64 #", LANEWISE(regroupBits(A, 1, 2))},

    // Counting bits.
    {"v_bcnt_u32_#", "b32", "# # #", LANEWISE(popcount(A) + B)},
    {"s_bcnt0_i32_#", Bits, "u32 #", LANEWISE(T.Bits - popcount(A)),
     TestsResult},
    {"s_bcnt1_i32_#", Bits, "u32 #", LANEWISE(popcount(A)), TestsResult},
    {"v_mbcnt_lo_u32_#", "b32", "# # #",
     LANEWISE(popcount(A & lowMask(L)) + B)},
    {"v_mbcnt_hi_u32_#", "b32", "# # #",
     LANEWISE(popcount(A & lowMask(L) >> 32) + B)},
    {"v_ffbl_# v_ctz_i32_# s_ff1_i32_# s_ctz_i32_#", Bits, "i32 #",
     LANEWISE(lowestSetBit(A))},
    {"s_ff0_i32_#", Bits, "i32 #", LANEWISE(lowestSetBit(T.extend(~A)))},
    {"v_ffbh_# v_clz_i32_# s_flbit_i32_# s_clz_i32_# s_cls_i32_#",
     "u32 u64 b32 b64 i64", "i32 #",
     LANEWISE(highestSignificantBitFromTop(T, A))},
    {"v_ffbh_# v_cls_# s_flbit_# s_cls_#", "i32", "# #",
     LANEWISE(highestSignificantBitFromTop(T, A))},

    // Packing.
    {"s_pack_ll_#_b16", "b32", "# # #", LANEWISE(pack(16, A, B))},
    {"s_pack_lh_#_b16", "b32", "# # #", LANEWISE(pack(16, A, B >> 16))},
    {"s_pack_hl_#_b16", "b32", "# # #", LANEWISE(pack(16, A >> 16, B))},
    {"s_pack_hh_#_b16", "b32", "# # #", LANEWISE(pack(16, A >> 16, B >> 16))},
    {"v_cvt_pk_u16_# v_cvt_pk_i16_#", "u32 i32", "b32 # #",
     LANEWISE(packSaturated({16, T.Signed}, A, B))},
    {"v_sat_pk_u8_i16", "", "b16 b32",
     LANEWISE(packSaturated(U8, I16.extend(A), I16.extend(A >> 16)))},
    {"v_ashr_pk_u8_#", "i32", "b16 # # #",
     LANEWISE(packSaturated(U8, int64_t(A) >> C % 32, int64_t(B) >> C % 32))},
    {"v_ashr_pk_i8_#", "i32", "b16 # # #",
     LANEWISE(packSaturated(I8, int64_t(A) >> C % 32, int64_t(B) >> C % 32))},
};
// clang-format on

ArrayRef<OperationRow> amdgpu::integerOperations() { return Rows; }
