; scmp and ucmp become two compares.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: signed:
; CHECK-DAG: v_cmp_gt_i32
; CHECK-DAG: v_cmp_lt_i32
define i32 @signed(i32 %a, i32 %b) {
  %r = call i32 @llvm.scmp(i32 %a, i32 %b)
  ret i32 %r
}

; CHECK-LABEL: unsigned_wide:
; CHECK-DAG: v_cmp_gt_u64
; CHECK-DAG: v_cmp_lt_u64
define i8 @unsigned_wide(i64 %a, i64 %b) {
  %r = call i8 @llvm.ucmp(i64 %a, i64 %b)
  ret i8 %r
}

; CHECK-LABEL: vector:
; CHECK-COUNT-4: v_cmp_{{gt|lt}}_i32
define <2 x i32> @vector(<2 x i32> %a, <2 x i32> %b) {
  %r = call <2 x i32> @llvm.scmp(<2 x i32> %a, <2 x i32> %b)
  ret <2 x i32> %r
}
