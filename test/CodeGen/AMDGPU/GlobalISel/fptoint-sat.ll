; The 32-bit conversions saturate by themselves.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: signed:
; CHECK: v_cvt_i32_f32_e32 v0, v0
; CHECK-NEXT: s_setpc_b64
define i32 @signed(float %a) {
  %r = call i32 @llvm.fptosi.sat(float %a)
  ret i32 %r
}

; CHECK-LABEL: unsigned_double:
; CHECK: v_cvt_u32_f64_e32 v0, v[0:1]
; CHECK-NEXT: s_setpc_b64
define i32 @unsigned_double(double %a) {
  %r = call i32 @llvm.fptoui.sat(double %a)
  ret i32 %r
}

; CHECK-LABEL: narrow:
; CHECK: v_cvt_f32_f16
; CHECK: v_cvt_i32_f32
; CHECK: v_{{med3|min|minmax}}_i32
define i8 @narrow(half %a) {
  %r = call i8 @llvm.fptosi.sat(half %a)
  ret i8 %r
}

; CHECK-LABEL: vector:
; CHECK-COUNT-2: v_cvt_u32_f32
define <2 x i32> @vector(<2 x float> %a) {
  %r = call <2 x i32> @llvm.fptoui.sat(<2 x float> %a)
  ret <2 x i32> %r
}

; CHECK-LABEL: wide:
; CHECK: v_cmp_{{u|o}}_f32
define i64 @wide(float %a) {
  %r = call i64 @llvm.fptosi.sat(float %a)
  ret i64 %r
}
