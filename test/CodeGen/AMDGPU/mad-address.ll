; A 64-bit base plus a scaled 32-bit index.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: signed:
; CHECK: v_mad_i64_i32 v[{{.*}}], null, v0, 4, v[1:2]
define void @signed(i32 %i, ptr addrspace(1) %p0) {
  %x = sext i32 %i to i64
  %a0 = getelementptr i32, ptr addrspace(1) %p0, i64 %x
  store volatile i32 1, ptr addrspace(1) %a0
  ret void
}

; CHECK-LABEL: unsigned:
; CHECK: v_mad_u64_u32 v[{{.*}}], null, v0, 4, v[1:2]
define void @unsigned(i32 %i, ptr addrspace(1) %p0) {
  %x = zext i32 %i to i64
  %a0 = getelementptr i32, ptr addrspace(1) %p0, i64 %x
  store volatile i32 1, ptr addrspace(1) %a0
  ret void
}

; CHECK-LABEL: extended_in_another_block:
; CHECK: v_mad_i64_i32
define void @extended_in_another_block(i32 %i, ptr addrspace(1) %p0, i1 %c) {
  %x = sext i32 %i to i64
  store volatile i64 %x, ptr addrspace(1) %p0
  br i1 %c, label %then, label %exit
then:
  %a = getelementptr i32, ptr addrspace(1) %p0, i64 %x
  store i32 1, ptr addrspace(1) %a
  br label %exit
exit:
  ret void
}

; CHECK-LABEL: shift_shared_by_three:
; CHECK-NOT: v_mad
; CHECK: s_setpc
define void @shift_shared_by_three(i32 %i, ptr addrspace(1) %p0, ptr addrspace(1) %p1, ptr addrspace(1) %p2) {
  %x = sext i32 %i to i64
  %a0 = getelementptr i32, ptr addrspace(1) %p0, i64 %x
  store volatile i32 1, ptr addrspace(1) %a0
  %a1 = getelementptr i32, ptr addrspace(1) %p1, i64 %x
  store volatile i32 1, ptr addrspace(1) %a1
  %a2 = getelementptr i32, ptr addrspace(1) %p2, i64 %x
  store volatile i32 1, ptr addrspace(1) %a2
  ret void
}

; CHECK-LABEL: wide_index:
; CHECK-NOT: v_mad
; CHECK: s_setpc
define void @wide_index(i64 %i, ptr addrspace(1) %p0) {
  %a = getelementptr i32, ptr addrspace(1) %p0, i64 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: scale_of_2_to_the_31:
; CHECK-NOT: v_mad
; CHECK: s_setpc
define void @scale_of_2_to_the_31(i32 %i, ptr addrspace(1) %p0) {
  %x = sext i32 %i to i64
  %a0 = getelementptr [2147483648 x i8], ptr addrspace(1) %p0, i64 %x
  store volatile i32 1, ptr addrspace(1) %a0
  ret void
}
