; A truncated address leaves the next element alone.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x1 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; CHECK: 0x00067932

@cell = addrspace(1) global i32 5, align 4
@tab = addrspace(1) global [2 x i32] [i32 ptrtoint (ptr addrspace(1) @cell to i32), i32 424242], align 8

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load i32, ptr addrspace(1) %in, align 4
  %q = getelementptr i32, ptr addrspace(1) @tab, i32 %a
  %r = load i32, ptr addrspace(1) %q, align 4
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
