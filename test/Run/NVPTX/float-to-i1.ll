; 1.5 truncates to true.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x3fc00000 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; RUN: %run(sm_90) %{launch} | FileCheck %s
; CHECK: 0x00000046

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load i32, ptr addrspace(1) %in, align 4
  %x = bitcast i32 %a to float
  %t = fptoui float %x to i1
  %r = select i1 %t, i32 70, i32 30
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
