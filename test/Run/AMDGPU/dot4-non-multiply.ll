; Only a chain of adds is a dot product.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x3,0x8 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x00000018

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load volatile i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load volatile i32, ptr addrspace(1) %p1, align 4
  %x = and i32 %a, 255
  %y = and i32 %b, 255
  %m = mul i32 %x, %y
  %l = and i32 %m, 6
  %r = add i32 %l, %m
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
