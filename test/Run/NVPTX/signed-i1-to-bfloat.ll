; As a signed integer, true is -1.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x1 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; RUN: %run(sm_90) %{launch} | FileCheck %s
; CHECK: 0x0000bf80

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load i32, ptr addrspace(1) %in, align 4
  %t = trunc i32 %a to i1
  %x = sitofp i1 %t to bfloat
  %y = bitcast bfloat %x to i16
  %r = zext i16 %y to i32
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
