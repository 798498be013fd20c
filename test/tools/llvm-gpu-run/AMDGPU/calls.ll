; Recursion on a dynamic stack, a divergent call through a relocated table, and
; a global that each launch finds in its initial state.
; RUN: echo --block=4 --arg=zeros:16 --print=0 > %t.launches
; RUN: echo --block=4 --arg=zeros:16 --print=0 >> %t.launches
; DEFINE: %{launch} = --launches=%t.launches | FileCheck %s
; RUN: %run(gfx90a -O0) %{launch}
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx1030) %{launch}
; RUN: %run(gfx1100 -global-isel) %{launch}
; RUN: %run(gfx1201 -mattr=+wavefrontsize64) %{launch}

; The sum up to 10, twice 11, the sum up to 12, and twice 13.
; CHECK-COUNT-2: {{0x0*37 0x0*16 0x0*4e 0x0*1a$}}

@table = addrspace(1) global [2 x ptr] [ptr @sum, ptr @twice]
@first = addrspace(1) global i32 10

define i32 @sum(i32 %n) {
entry:
  %slot = alloca i32, addrspace(5)
  store volatile i32 %n, ptr addrspace(5) %slot
  %done = icmp eq i32 %n, 0
  br i1 %done, label %zero, label %recurse
zero:
  ret i32 0
recurse:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %saved = load volatile i32, ptr addrspace(5) %slot
  %result = add i32 %rest, %saved
  ret i32 %result
}

define internal i32 @twice(i32 %n) {
  %result = shl i32 %n, 1
  ret i32 %result
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %n = atomicrmw add ptr addrspace(1) @first, i32 1 monotonic
  %odd = and i32 %id, 1
  %entry = getelementptr ptr, ptr addrspace(1) @table, i32 %odd
  %callee = load ptr, ptr addrspace(1) %entry
  %result = call i32 %callee(i32 %n)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %slot
  ret void
}
