; A carry needs no hint and no long encoding. A result of the other half still does.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -lanewise-disable=mask-in-vcc %s -o - \
; RUN:   | FileCheck %s --check-prefix=LONG
; LONG: v_add_co_u32
; LONG-NEXT: v_add_co_ci_u32_e64

; CHECK-LABEL: sum:
; CHECK: v_add_co_u32 v0, vcc_lo
; CHECK-NEXT: v_add_co_ci_u32_e32
define i64 @sum(i64 %a, i64 %b) {
  %r = add i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: product_of_halves:
; CHECK: v_add_co_ci_u32
; CHECK-NEXT: s_delay_alu
define i32 @product_of_halves(i64 %a, i64 %b) {
  %s = add i64 %a, %b
  %h = lshr i64 %s, 32
  %t = trunc i64 %h to i32
  %r = mul i32 %t, %t
  ret i32 %r
}
