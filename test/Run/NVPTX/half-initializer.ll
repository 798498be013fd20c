; A half variable is initialized with its bits.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x0 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; CHECK: 0x00004500

@gain = addrspace(1) global half 0xH4500, align 2

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %x = load i16, ptr addrspace(1) @gain, align 2
  %r = zext i16 %x to i32
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
