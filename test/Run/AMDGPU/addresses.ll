; Addresses with negative, wrapping, far and stepping parts reach the same bytes.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=64 --arg=zeros:2560 --arg=random:65536 --arg=i32:-40 --arg=i64:-8589914592
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O3 -verify-machineinstrs %s -o %t.s \
; RUN:   -pass-remarks-output=- | FileCheck %s
; CHECK-DAG: lanewise-scalar-base
; CHECK-DAG: lanewise-shared-anchor
; CHECK-DAG: lanewise-mad-address
; CHECK-DAG: lanewise-local-address

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n, i64 %far) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %middle = getelementptr i8, ptr addrspace(1) %in, i32 4096
  %back = sub nsw i32 %n, %id
  %p0 = getelementptr i32, ptr addrspace(1) %middle, i32 %back
  %v0 = load i32, ptr addrspace(1) %p0

  %byte = trunc i32 %id to i8
  %wrapped = add i8 %byte, 100
  %p1 = getelementptr i32, ptr addrspace(1) %middle, i8 %wrapped
  %v1 = load i32, ptr addrspace(1) %p1

  %below = getelementptr i8, ptr addrspace(1) %in, i64 %far
  %lane = getelementptr i32, ptr addrspace(1) %below, i32 %id
  %p2 = getelementptr i8, ptr addrspace(1) %lane, i64 8589934592
  %v2 = load i32, ptr addrspace(1) %p2

  %any = add i32 %id, %n
  %wide = sext i32 %any to i64
  %p3 = getelementptr i32, ptr addrspace(1) %middle, i64 %wide
  %near = getelementptr i8, ptr addrspace(1) %p3, i32 20000
  %next = getelementptr i8, ptr addrspace(1) %p3, i32 22000
  %x = load i32, ptr addrspace(1) %near
  %y = load i32, ptr addrspace(1) %next
  %v3 = xor i32 %x, %y
  %first = getelementptr i32, ptr addrspace(1) %middle, i32 %id
  br label %loop
loop:
  %p4 = phi ptr addrspace(1) [ %first, %entry ], [ %moved, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %v4, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %word = load i32, ptr addrspace(1) %p4
  %v4 = add i32 %sum, %word
  %moved = getelementptr i8, ptr addrspace(1) %p4, i32 %n
  %more = add i32 %count, 9
  %again = icmp ult i32 %more, %id
  br i1 %again, label %loop, label %exit
exit:
  %late = getelementptr i64, ptr addrspace(1) %middle, i64 %wide
  %z = load i32, ptr addrspace(1) %late
  %last = xor i32 %v4, %z
  %slot0 = getelementptr [5 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %v0, ptr addrspace(1) %slot0
  %slot1 = getelementptr [5 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %v1, ptr addrspace(1) %slot1
  %slot2 = getelementptr [5 x i64], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %v2, ptr addrspace(1) %slot2
  %slot3 = getelementptr [5 x i64], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %v3, ptr addrspace(1) %slot3
  %slot4 = getelementptr [5 x i64], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %last, ptr addrspace(1) %slot4
  ret void
}
