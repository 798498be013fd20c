; Short divergent branches become selects, unless a side must not run for every lane.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-late-codegenprepare -S %s | FileCheck %s

; CHECK-LABEL: triangle(
; CHECK: select i1 %c, i32 %y, i32 %x
define i32 @triangle(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = shl i32 %x, 8
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: nested(
; CHECK: [[INNER:%.*]] = select i1 %d, i32 %y, i32 %z
; CHECK: select i1 %c, i32 [[INNER]], i32 %x
define i32 @nested(i1 %c, i1 %d, i32 %x) {
entry:
  br i1 %c, label %inner, label %join
inner:
  br i1 %d, label %left, label %right
left:
  %y = shl i32 %x, 8
  br label %join
right:
  %z = shl i32 %x, 16
  br label %join
join:
  %r = phi i32 [ %y, %left ], [ %z, %right ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: uniform(
; CHECK: br i1 %c
define i32 @uniform(i1 inreg %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = shl i32 %x, 8
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: load(
; CHECK: br i1 %c
define i32 @load(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = load i32, ptr addrspace(1) %p
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: store(
; CHECK: br i1 %c
define i32 @store(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = shl i32 %x, 8
  store i32 %y, ptr addrspace(1) %p
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: division(
; CHECK: br i1 %c
define i32 @division(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = udiv i32 7, %x
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: other_lanes(
; CHECK: br i1 %c
define i32 @other_lanes(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %y = call i32 @llvm.amdgcn.readfirstlane(i32 %x)
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: long(
; CHECK: br i1 %c
define i32 @long(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join
then:
  %s0 = xor i32 %x, 1
  %s1 = xor i32 %s0, 2
  %s2 = xor i32 %s1, 3
  %s3 = xor i32 %s2, 4
  %s4 = xor i32 %s3, 5
  %s5 = xor i32 %s4, 6
  %s6 = xor i32 %s5, 7
  %s7 = xor i32 %s6, 8
  %y = xor i32 %s7, 9
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: unlikely(
; CHECK: br i1 %c
define i32 @unlikely(i1 %c, i32 %x, ptr addrspace(1) %p) {
entry:
  br i1 %c, label %then, label %join, !prof !0
then:
  %y = shl i32 %x, 8
  br label %join
join:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r
}

!0 = !{!"branch_weights", i32 1, i32 2000}
