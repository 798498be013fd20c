; In unreachable code, a buffer pointer may be an offset from itself.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -S \
; RUN:   -passes=amdgpu-lower-buffer-fat-pointers %s | FileCheck %s

; CHECK: define void @f
; CHECK-NOT: loop:
; CHECK: ret void
define void @f() {
  ret void

loop:
  %next = getelementptr i8, ptr addrspace(7) %next, i32 4
  store i32 0, ptr addrspace(7) %next
  br label %loop
}
