; Each late rewrite of the IR, followed by what it must leave.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-late-codegenprepare -S %s | FileCheck %s

; CHECK-LABEL: mask_select(
; CHECK: freeze i1 %a
; CHECK: freeze i1 %b
; CHECK-NOT: select
; CHECK: ret
define i1 @mask_select(i1 %c, i1 %a, i1 %b) {
  %r = select i1 %c, i1 %a, i1 %b
  ret i1 %r
}

; CHECK-LABEL: uniform_select(
; CHECK: select i1 %c
define i1 @uniform_select(i1 inreg %c, i1 inreg %a, i1 inreg %b) {
  %r = select i1 %c, i1 %a, i1 %b
  ret i1 %r
}

; CHECK-LABEL: rotate(
; CHECK-COUNT-2: @llvm.fshr.i32({{.*}}, i32 19)
define i64 @rotate(i64 %x) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 13)
  ret i64 %r
}

; CHECK-LABEL: variable_rotate(
; CHECK: @llvm.fshl.i64
define i64 @variable_rotate(i64 %x, i64 %n) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %n)
  ret i64 %r
}

; CHECK-LABEL: shift_by_the_width(
; CHECK: @llvm.fshl.i64
define i64 @shift_by_the_width(i64 %x, i64 %y) {
  %r = call i64 @llvm.fshl.i64(i64 %x, i64 %y, i64 64)
  ret i64 %r
}

; CHECK-LABEL: logic64(
; CHECK-COUNT-4: xor i32
define i64 @logic64(i64 %a, i64 %b, i64 %c) {
  %t = xor i64 %a, %b
  %r = xor i64 %t, %c
  ret i64 %r
}

; CHECK-LABEL: lone_logic64(
; CHECK: xor i64
define i64 @lone_logic64(i64 %a, i64 %b) {
  %r = xor i64 %a, %b
  ret i64 %r
}

; CHECK-LABEL: majority(
; CHECK: [[T:%.*]] = xor i32 %c, %a
; CHECK: [[U:%.*]] = and i32 %differ, [[T]]
; CHECK: xor i32 %a, [[U]]
define i32 @majority(i32 %a, i32 %b, i32 %c) {
  %differ = xor i32 %a, %b
  %tie = and i32 %differ, %c
  %both = and i32 %a, %b
  %r = or i32 %tie, %both
  ret i32 %r
}

; CHECK-LABEL: not_a_majority(
; CHECK: or i32 %tie, %both
define i32 @not_a_majority(i32 %a, i32 %b, i32 %c) {
  %differ = xor i32 %a, %c
  %tie = and i32 %differ, %c
  %both = and i32 %a, %b
  %r = or i32 %tie, %both
  ret i32 %r
}

; CHECK-LABEL: other_extreme(
; CHECK: @llvm.smax.i32(i32 %x, i32 0)
define i32 @other_extreme(i32 %x) {
  %m = call i32 @llvm.smin.i32(i32 %x, i32 0)
  %r = xor i32 %m, %x
  ret i32 %r
}

; CHECK-LABEL: minimum_with_one(
; CHECK: xor i32 %m, %x
define i32 @minimum_with_one(i32 %x) {
  %m = call i32 @llvm.smin.i32(i32 %x, i32 1)
  %r = xor i32 %m, %x
  ret i32 %r
}

; CHECK-LABEL: repeated_add(
; CHECK: [[P:%.*]] = mul i32 %step, 5
; CHECK: add i32 %s0, [[P]]
define i32 @repeated_add(i32 %s0, i32 %step) {
  %s1 = add i32 %s0, %step
  %s2 = add i32 %s1, %step
  %s3 = add i32 %s2, %step
  %s4 = add i32 %s3, %step
  %r = add i32 %step, %s4
  ret i32 %r
}

; CHECK-LABEL: partial_sum_is_used(
; CHECK-NOT: mul
; CHECK: ret
define i32 @partial_sum_is_used(i32 %s0, i32 %step) {
  %s1 = add i32 %s0, %step
  %s2 = add i32 %s1, %step
  %s3 = add i32 %s2, %step
  %s4 = add i32 %s3, %step
  store i32 %s2, ptr addrspace(3) null
  %r = add i32 %step, %s4
  ret i32 %r
}

; CHECK-LABEL: narrow_load(
; CHECK: [[A:%.*]] = getelementptr inbounds i32, ptr addrspace(1) %p, i32 1
; CHECK: load i32, ptr addrspace(1) [[A]], align 4
define i32 @narrow_load(ptr addrspace(1) %p) {
  %v = load <4 x i32>, ptr addrspace(1) %p, align 16
  %r = extractelement <4 x i32> %v, i32 1
  ret i32 %r
}

; CHECK-LABEL: volatile_load(
; CHECK: load volatile <4 x i32>
define i32 @volatile_load(ptr addrspace(1) %p) {
  %v = load volatile <4 x i32>, ptr addrspace(1) %p, align 16
  %r = extractelement <4 x i32> %v, i32 1
  ret i32 %r
}

; CHECK-LABEL: variable_element(
; CHECK: load <4 x i32>
define i32 @variable_element(ptr addrspace(1) %p, i32 %i) {
  %v = load <4 x i32>, ptr addrspace(1) %p, align 16
  %r = extractelement <4 x i32> %v, i32 %i
  ret i32 %r
}

; CHECK-LABEL: vector_used_whole(
; CHECK: load <4 x i32>
define i32 @vector_used_whole(ptr addrspace(1) %p) {
  %v = load <4 x i32>, ptr addrspace(1) %p, align 16
  store <4 x i32> %v, ptr addrspace(3) null
  %r = extractelement <4 x i32> %v, i32 1
  ret i32 %r
}
