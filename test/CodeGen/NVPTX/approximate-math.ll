; With afn, exp and log are a scaling and one instruction.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK: mul.rn.f32 {{.*}} 0f3FB8AA3B
; CHECK: ex2.approx.f32
; CHECK: lg2.approx.f32
; CHECK: mul.rn.f32 {{.*}} 0f3E9A209B
define float @f(float %x) {
  %e = call afn float @llvm.exp.f32(float %x)
  %s = fadd float %e, 1.0
  %l = call afn float @llvm.log10.f32(float %s)
  ret float %l
}

; CHECK-LABEL: fast_forms(
; CHECK-NOT: {{bra|f64}}
; CHECK: div.approx.f32
; CHECK-NOT: {{bra|f64}}
; CHECK: ret;
define float @fast_forms(float %x, float %y, i32 %n) {
  %pow = call afn float @llvm.pow.f32(float %x, float %y)
  %powi = call afn float @llvm.powi.f32.i32(float %pow, i32 %n)
  %rem = frem afn float %powi, %y
  ret float %rem
}
