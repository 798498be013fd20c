; The field after a <3 x i32> starts at byte 16.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x4 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; CHECK: 0x00000063

@tab = addrspace(1) global { <3 x i32>, i32 } { <3 x i32> <i32 11, i32 12, i32 13>, i32 99 }, align 16

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load i32, ptr addrspace(1) %in, align 4
  %q = getelementptr i32, ptr addrspace(1) @tab, i32 %a
  %r = load i32, ptr addrspace(1) %q, align 4
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
