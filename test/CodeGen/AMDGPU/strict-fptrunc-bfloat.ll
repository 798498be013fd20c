; A strict conversion to bfloat needs no library call.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s

; CHECK: v_cvt_f32_f64
; CHECK-NOT: s_swappc
; CHECK: global_store_short
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) strictfp {
entry:
  %x = load double, ptr addrspace(1) %in
  %r = call bfloat @llvm.experimental.constrained.fptrunc.bf16.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  store bfloat %r, ptr addrspace(1) %out, align 4
  ret void
}
