; v_cmpx takes 4 bytes unless an operand needs the long encoding.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -mattr=+wavefrontsize64 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -lanewise-disable=cmpx-short < %s | FileCheck %s --check-prefix=OFF
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -pass-remarks=lanewise-cmpx-short -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=REMARK

; REMARK: shortened v_cmpx
; OFF: v_cmpx_lt_u32_e64 v2, v3
; CHECK-LABEL: cmpx_short:
; CHECK: v_cmpx_lt_u32_e32 v2, v3
define void @cmpx_short(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %c = icmp ult i32 %a, %b
  br i1 %c, label %t, label %e
t:
  store i32 %a, ptr addrspace(1) %p
  br label %e
e:
  ret void
}

; CHECK-LABEL: source_modifier:
; CHECK: v_cmpx_lt_f32_e64 |v2|, v3
define void @source_modifier(ptr addrspace(1) %p, float %a, float %b) {
  %abs = call float @llvm.fabs.f32(float %a)
  %c = fcmp olt float %abs, %b
  br i1 %c, label %t, label %e
t:
  store i32 1, ptr addrspace(1) %p
  br label %e
e:
  ret void
}
