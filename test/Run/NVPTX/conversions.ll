; The short forms of conversions give the same values.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=64 --arg=zeros:28672 --arg=random:12288
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-LABEL: float_to_i32(
; CHECK: cvt.rzi.s32.f32
; CHECK-NOT: selp
define i32 @float_to_i32(float %a) {
  %r = call i32 @llvm.fptosi.sat.i32(float %a)
  ret i32 %r
}

; CHECK-LABEL: float_to_u32(
; CHECK: cvt.rzi.u32.f32
; CHECK-NOT: selp
define i32 @float_to_u32(float %a) {
  %r = call i32 @llvm.fptoui.sat.i32(float %a)
  ret i32 %r
}

; CHECK-LABEL: half_to_u8(
; CHECK: cvt.rzi.s32.f32
; CHECK-NOT: selp
define i8 @half_to_u8(half %a) {
  %r = call i8 @llvm.fptoui.sat.i8(half %a)
  ret i8 %r
}

; CHECK-LABEL: double_to_i64(
; CHECK: cvt.rzi.s64.f64
; CHECK: selp
define i64 @double_to_i64(double %a) {
  %r = call i64 @llvm.fptosi.sat.i64(double %a)
  ret i64 %r
}

; CHECK-LABEL: float_to_i40(
; CHECK: selp
define i40 @float_to_i40(float %a) {
  %r = call i40 @llvm.fptosi.sat.i40(float %a)
  ret i40 %r
}

; CHECK-LABEL: nan_of_float(
define i32 @nan_of_float(i32 %a) {
  %b = trunc i32 %a to i1
  %x = select i1 %b, float 0x7FF8000000000000, float -2.5
  %r = call i32 @llvm.fptosi.sat.i32(float %x)
  ret i32 %r
}

; CHECK-LABEL: nan_of_double(
define i32 @nan_of_double(i32 %a) {
  %b = trunc i32 %a to i1
  %x = select i1 %b, double 0x7FF8000000000000, double -2.5
  %r = call i32 @llvm.fptosi.sat.i32(double %x)
  ret i32 %r
}

; CHECK-LABEL: nan_to_i64(
define i64 @nan_to_i64(i32 %a) {
  %b = trunc i32 %a to i1
  %x = select i1 %b, float 0x7FF8000000000000, float -2.5
  %r = call i64 @llvm.fptosi.sat.i64(float %x)
  ret i64 %r
}

; CHECK-LABEL: widen_bfloat(
; CHECK-NOT: cvt.f32.bf16
define <2 x float> @widen_bfloat(i32 %a) {
  %finite = and i32 %a, u0xBFFFBFFF
  %normal = or i32 %finite, u0x01000100
  %x = bitcast i32 %normal to <2 x bfloat>
  %r = fpext <2 x bfloat> %x to <2 x float>
  ret <2 x float> %r
}

; CHECK-LABEL: widen_bfloat_flushed(
; CHECK: cvt.ftz.f32.bf16
define <2 x float> @widen_bfloat_flushed(i32 %a) #0 {
  %finite = and i32 %a, u0xBFFFBFFF
  %normal = or i32 %finite, u0x01000100
  %x = bitcast i32 %normal to <2 x bfloat>
  %r = fpext <2 x bfloat> %x to <2 x float>
  ret <2 x float> %r
}

; CHECK-LABEL: biased_byte(
; CHECK-NOT: cvt.rn.f32
define float @biased_byte(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 2
  %y = zext i8 %x to i32
  %s = add i32 %y, -128
  %r = sitofp i32 %s to float
  ret float %r
}

; CHECK-LABEL: signed_byte(
; CHECK: cvt.rn.f32
define float @signed_byte(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 2
  %y = sext i8 %x to i32
  %s = add i32 %y, -8
  %r = sitofp i32 %s to float
  ret float %r
}

; CHECK-LABEL: large_bias(
; CHECK: cvt.rn.f32
define float @large_bias(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 2
  %y = zext i8 %x to i32
  %s = add i32 %y, 16777217
  %r = sitofp i32 %s to float
  ret float %r
}

; CHECK-LABEL: wrapping_bias(
; CHECK: cvt.rn.f32
define float @wrapping_bias(<4 x i8> %a) {
  %x = extractelement <4 x i8> %a, i32 2
  %s = add i8 %x, 100
  %r = sitofp i8 %s to float
  ret float %r
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [448 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %float_to_i32.0 = load float, ptr addrspace(1) %in0
  %float_to_i32 = call i32 @float_to_i32(float %float_to_i32.0)
  %float_to_i32.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %float_to_i32, ptr addrspace(1) %float_to_i32.out
  %float_to_u32.0 = load float, ptr addrspace(1) %in0
  %float_to_u32 = call i32 @float_to_u32(float %float_to_u32.0)
  %float_to_u32.out = getelementptr i8, ptr addrspace(1) %to, i32 32
  store i32 %float_to_u32, ptr addrspace(1) %float_to_u32.out
  %half_to_u8.0 = load half, ptr addrspace(1) %in0
  %half_to_u8 = call i8 @half_to_u8(half %half_to_u8.0)
  %half_to_u8.out = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i8 %half_to_u8, ptr addrspace(1) %half_to_u8.out
  %double_to_i64.0 = load double, ptr addrspace(1) %in0
  %double_to_i64 = call i64 @double_to_i64(double %double_to_i64.0)
  %double_to_i64.out = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i64 %double_to_i64, ptr addrspace(1) %double_to_i64.out
  %float_to_i40.0 = load float, ptr addrspace(1) %in0
  %float_to_i40 = call i40 @float_to_i40(float %float_to_i40.0)
  %float_to_i40.out = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i40 %float_to_i40, ptr addrspace(1) %float_to_i40.out
  %nan_of_float.0 = load i32, ptr addrspace(1) %in0
  %nan_of_float = call i32 @nan_of_float(i32 %nan_of_float.0)
  %nan_of_float.out = getelementptr i8, ptr addrspace(1) %to, i32 160
  store i32 %nan_of_float, ptr addrspace(1) %nan_of_float.out
  %nan_of_double.0 = load i32, ptr addrspace(1) %in0
  %nan_of_double = call i32 @nan_of_double(i32 %nan_of_double.0)
  %nan_of_double.out = getelementptr i8, ptr addrspace(1) %to, i32 192
  store i32 %nan_of_double, ptr addrspace(1) %nan_of_double.out
  %nan_to_i64.0 = load i32, ptr addrspace(1) %in0
  %nan_to_i64 = call i64 @nan_to_i64(i32 %nan_to_i64.0)
  %nan_to_i64.out = getelementptr i8, ptr addrspace(1) %to, i32 224
  store i64 %nan_to_i64, ptr addrspace(1) %nan_to_i64.out
  %widen_bfloat.0 = load i32, ptr addrspace(1) %in0
  %widen_bfloat = call <2 x float> @widen_bfloat(i32 %widen_bfloat.0)
  %widen_bfloat.out = getelementptr i8, ptr addrspace(1) %to, i32 256
  store <2 x float> %widen_bfloat, ptr addrspace(1) %widen_bfloat.out
  %widen_bfloat_flushed.0 = load i32, ptr addrspace(1) %in0
  %widen_bfloat_flushed = call <2 x float> @widen_bfloat_flushed(i32 %widen_bfloat_flushed.0)
  %widen_bfloat_flushed.out = getelementptr i8, ptr addrspace(1) %to, i32 288
  store <2 x float> %widen_bfloat_flushed, ptr addrspace(1) %widen_bfloat_flushed.out
  %biased_byte.0 = load <4 x i8>, ptr addrspace(1) %in0
  %biased_byte = call float @biased_byte(<4 x i8> %biased_byte.0)
  %biased_byte.out = getelementptr i8, ptr addrspace(1) %to, i32 320
  store float %biased_byte, ptr addrspace(1) %biased_byte.out
  %signed_byte.0 = load <4 x i8>, ptr addrspace(1) %in0
  %signed_byte = call float @signed_byte(<4 x i8> %signed_byte.0)
  %signed_byte.out = getelementptr i8, ptr addrspace(1) %to, i32 352
  store float %signed_byte, ptr addrspace(1) %signed_byte.out
  %large_bias.0 = load <4 x i8>, ptr addrspace(1) %in0
  %large_bias = call float @large_bias(<4 x i8> %large_bias.0)
  %large_bias.out = getelementptr i8, ptr addrspace(1) %to, i32 384
  store float %large_bias, ptr addrspace(1) %large_bias.out
  %wrapping_bias.0 = load <4 x i8>, ptr addrspace(1) %in0
  %wrapping_bias = call float @wrapping_bias(<4 x i8> %wrapping_bias.0)
  %wrapping_bias.out = getelementptr i8, ptr addrspace(1) %to, i32 416
  store float %wrapping_bias, ptr addrspace(1) %wrapping_bias.out
  ret void
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
