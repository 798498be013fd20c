//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The hardware's conversions to 32-bit integers round toward zero, clamp to the
/// result's range and turn NaN into zero, which is the definition of
/// llvm.fptosi.sat and llvm.fptoui.sat.
///
//===----------------------------------------------------------------------===//

class SaturatingConversionPat<SDNode Op, ValueType VT, Instruction Inst>
    : GCNPat<(i32 (Op (VT (VOP3Mods VT:$src, i32:$mods)))), (Inst $mods, $src)>;

def : SaturatingConversionPat<fp_to_sint_sat_gi, f32, V_CVT_I32_F32_e64>;
def : SaturatingConversionPat<fp_to_uint_sat_gi, f32, V_CVT_U32_F32_e64>;
def : SaturatingConversionPat<fp_to_sint_sat_gi, f64, V_CVT_I32_F64_e64>;
def : SaturatingConversionPat<fp_to_uint_sat_gi, f64, V_CVT_U32_F64_e64>;
