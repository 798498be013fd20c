; What GlobalISel folds, each beside the nearest case in which it must not.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs -global-isel -global-isel-abort=1 < %s | FileCheck %s

; CHECK-LABEL: scaled_index:
; CHECK: v_mad_i64_i32 {{.*}}, 8, v
define i64 @scaled_index(i64 %base, i32 %i) {
  %w = sext i32 %i to i64
  %t = shl i64 %w, 3
  %r = add i64 %base, %t
  ret i64 %r
}

; CHECK-LABEL: scale_needs_literal:
; CHECK-NOT: v_mad_
; CHECK: v_lshl_add_u64
define i64 @scale_needs_literal(i64 %base, i32 %i) {
  %w = sext i32 %i to i64
  %t = shl i64 %w, 7
  %r = add i64 %base, %t
  ret i64 %r
}

; CHECK-LABEL: shift_and_add:
; CHECK: v_lshl_add_u64 {{.*}}, 4, v
define i64 @shift_and_add(i64 %base, i64 %i) {
  %t = shl i64 %i, 4
  %r = add i64 %base, %t
  ret i64 %r
}

; CHECK-LABEL: shift_too_far:
; CHECK: v_lshlrev_b64
; CHECK: v_lshl_add_u64 {{.*}}, 0, v
define i64 @shift_too_far(i64 %base, i64 %i) {
  %t = shl i64 %i, 5
  %r = add i64 %base, %t
  ret i64 %r
}

; CHECK-LABEL: product_and_add:
; CHECK: v_mad_u64_u32 {{.*}}, v[0:1]
; CHECK-NEXT: s_setpc
define i64 @product_and_add(i64 %base, i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %t = mul i64 %x, %y
  %r = add i64 %base, %t
  ret i64 %r
}

; CHECK-LABEL: mask_shifted_out:
; CHECK-NOT: v_and
; CHECK: v_lshlrev_b32
define i32 @mask_shifted_out(i32 %a) {
  %m = and i32 %a, 4095
  %r = shl i32 %m, 20
  ret i32 %r
}

; CHECK-LABEL: mask_needed:
; CHECK: v_and_b32
define i32 @mask_needed(i32 %a) {
  %m = and i32 %a, 4095
  %r = shl i32 %m, 19
  ret i32 %r
}

; CHECK-LABEL: one_lane_twice:
; CHECK-NOT: v_mov
; CHECK: v_pk_mul_f32 {{.*}} op_sel:[0,1]
define <2 x float> @one_lane_twice(<2 x float> %a, ptr addrspace(1) %p) {
  %b = load volatile <4 x float>, ptr addrspace(1) %p
  %s = shufflevector <4 x float> %b, <4 x float> poison, <2 x i32> <i32 3, i32 3>
  %r = fmul <2 x float> %a, %s
  ret <2 x float> %r
}

; CHECK-LABEL: lanes_of_two_pairs:
; CHECK: v_mov_b32
; CHECK: v_pk_mul_f32
define <2 x float> @lanes_of_two_pairs(<2 x float> %a, ptr addrspace(1) %p) {
  %b = load <4 x float>, ptr addrspace(1) %p
  %s = shufflevector <4 x float> %b, <4 x float> poison, <2 x i32> <i32 0, i32 3>
  %r = fmul <2 x float> %a, %s
  ret <2 x float> %r
}

; CHECK-LABEL: fixed_address:
; CHECK: ds_read_b32 {{.*}} offset:400
define i32 @fixed_address() {
  %r = load i32, ptr addrspace(3) inttoptr (i32 400 to ptr addrspace(3))
  ret i32 %r
}

; CHECK-LABEL: address_past_offset:
; CHECK: v_mov_b32{{.*}} 0x10000
; CHECK-NOT: offset:
define i32 @address_past_offset() {
  %r = load i32, ptr addrspace(3) inttoptr (i32 65536 to ptr addrspace(3))
  ret i32 %r
}

; CHECK-LABEL: scalar_counter:
; CHECK: s_add_i32
; CHECK: s_cbranch_scc
define amdgpu_kernel void @scalar_counter(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 0, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: uniform_float_is_vector:
; CHECK-NOT: v_readfirstlane
; CHECK: v_add_f32
; CHECK-NOT: v_readfirstlane
define amdgpu_kernel void @uniform_float_is_vector(ptr addrspace(1) %p, float %n) {
entry:
  br label %loop
loop:
  %x = phi float [ 0.0, %entry ], [ %next, %loop ]
  store volatile float %x, ptr addrspace(1) %p
  %next = fadd float %x, 1.0
  %more = fcmp olt float %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
