; Callers and callees get the default rounding mode.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s

; CHECK-LABEL: {{^}}f:
; CHECK: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 3, 1), 1
; CHECK: v_cvt_f16_f32
; CHECK: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 0
; CHECK: s_setpc_b64
define half @f(float %a) {
  %r = call half @llvm.fptrunc.round.f16.f32(float %a, metadata !"round.downward")
  ret half %r
}

declare void @callee(half)

; CHECK-LABEL: {{^}}before_call:
; CHECK: v_cvt_f16_f32
; CHECK: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 0
; CHECK: s_swappc_b64
define void @before_call(float %a) {
  %r = call half @llvm.fptrunc.round.f16.f32(float %a, metadata !"round.downward")
  call void @callee(half %r)
  ret void
}

; A mode that the program sets on purpose stays.
; CHECK-LABEL: {{^}}on_purpose:
; CHECK: s_setreg_imm32_b32
; CHECK-NOT: s_setreg
; CHECK: s_setpc_b64
define void @on_purpose() {
  call void @llvm.set.rounding(i32 0)
  ret void
}
