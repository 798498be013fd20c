; Operations on which stock falls back, crashes or hangs.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: exchange_pointer:
; CHECK: global_atomic_swap_{{x2|b64}}
define ptr @exchange_pointer(ptr addrspace(1) %p, ptr %v) {
  %r = atomicrmw xchg ptr addrspace(1) %p, ptr %v syncscope("agent") monotonic
  ret ptr %r
}

; CHECK-LABEL: add_bfloat:
; CHECK-NOT: _f16
; CHECK: v_add_f32
; CHECK-NOT: _f16
define bfloat @add_bfloat(bfloat %a, bfloat %b) {
  %r = fadd bfloat %a, %b
  ret bfloat %r
}

; CHECK-LABEL: nearest:
; CHECK: v_rndne_f64
define double @nearest(double %a) {
  %r = call double @llvm.nearbyint(double %a)
  ret double %r
}

; CHECK-LABEL: both_waves:
; CHECK-DAG: v_sin_f32
; CHECK-DAG: v_cos_f32
define {float, float} @both_waves(float %a) {
  %r = call {float, float} @llvm.sincos(float %a)
  ret {float, float} %r
}

; CHECK-LABEL: subtract_pairs:
; CHECK-COUNT-2: v_pk_add_f16
define <4 x half> @subtract_pairs(<4 x half> %a, <4 x half> %b) {
  %r = fsub <4 x half> %a, %b
  ret <4 x half> %r
}

; CHECK-LABEL: copy_sign:
; CHECK: v_{{bfi|bitop3}}_b32
; CHECK-NEXT: s_setpc
define double @copy_sign(double %a, double %b) {
  %r = call double @llvm.copysign(double %a, double %b)
  ret double %r
}

; CHECK-LABEL: five_bytes:
; CHECK: {{buffer|scratch}}_load
define i33 @five_bytes(ptr addrspace(5) %p) {
  %r = load i33, ptr addrspace(5) %p
  ret i33 %r
}

; CHECK-LABEL: mask_pointers:
; CHECK-COUNT-4: v_and_b32
define <2 x ptr> @mask_pointers(<2 x ptr> %a, <2 x i64> %b) {
  %r = call <2 x ptr> @llvm.ptrmask(<2 x ptr> %a, <2 x i64> %b)
  ret <2 x ptr> %r
}

; CHECK-LABEL: divide_by_eleven:
; CHECK-NOT: v_rcp
; CHECK: v_mad_u64_u32
; CHECK-NOT: v_rcp
define i64 @divide_by_eleven(i64 %a) {
  %r = sdiv i64 %a, 11
  ret i64 %r
}

; CHECK-LABEL: wide_load:
; CHECK: global_load_{{dwordx2|b64}}
define i128 @wide_load(ptr addrspace(1) %p) {
  %x = load i64, ptr addrspace(1) %p
  %r = sext i64 %x to i128
  ret i128 %r
}

; CHECK-LABEL: compare_bytes:
; CHECK: v_cmp_eq
define i64 @compare_bytes(i8 %a, i8 %b) {
  %r = call i64 @llvm.amdgcn.icmp.i64.i8(i8 %a, i8 %b, i32 32)
  ret i64 %r
}

; CHECK-LABEL: uniform_boolean_phi:
; CHECK-COUNT-2: global_store
define amdgpu_kernel void @uniform_boolean_phi(ptr addrspace(1) %p, float %x, i1 %test) {
entry:
  br i1 %test, label %compare, label %join
compare:
  store volatile i32 7, ptr addrspace(1) %p
  %low = fcmp olt float %x, 4.0
  br label %join
join:
  %go = phi i1 [ %low, %compare ], [ false, %entry ]
  %flag = zext i1 %go to i32
  store volatile i32 %flag, ptr addrspace(1) %p
  ret void
}
