; With the compare inverted, both selects are short and issue together.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -lanewise-disable=cndmask-invert < %s | FileCheck %s --check-prefix=OFF
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -pass-remarks=lanewise-cndmask-invert -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=REMARK

; REMARK: inverted a compare to shorten 2 of its selects
; OFF-COUNT-2: v_cndmask_b32_e64
; CHECK: v_cmp_ge_u32_e32 vcc_lo, v2, v3
; CHECK-NEXT: v_dual_cndmask_b32 v0, 0, v0 :: v_dual_cndmask_b32 v1, 0, v1
define <2 x float> @cndmask_invert(float %x, float %y, i32 %a, i32 %b) {
  %c = icmp ult i32 %a, %b
  %s0 = select i1 %c, float 0.0, float %x
  %s1 = select i1 %c, float 0.0, float %y
  %r0 = insertelement <2 x float> poison, float %s0, i32 0
  %r1 = insertelement <2 x float> %r0, float %s1, i32 1
  ret <2 x float> %r1
}
