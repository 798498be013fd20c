; The truth table has to allow for an inner value with two uses.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0xf0f0f0f0,0xcccccccc,0xaaaaaaaa --print=0
; RUN: %run(gfx950) %{launch} | FileCheck %s
; RUN: %run(gfx950 -global-isel) %{launch} | FileCheck %s
; CHECK: 0x20202020

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %p2 = getelementptr i32, ptr addrspace(1) %src, i32 2
  %c = load i32, ptr addrspace(1) %p2, align 4
  %m = xor i32 %c, %b
  %n = and i32 %a, %m
  %o = xor i32 %n, %b
  %r = and i32 %o, %n
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
