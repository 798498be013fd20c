; The bytes that an arithmetic shift brings in are not zero.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x85000000,0x112233 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0xffffff85

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load volatile i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load volatile i32, ptr addrspace(1) %p1, align 4
  %s = ashr i32 %a, 24
  %h = shl i32 %b, 8
  %r = or i32 %s, %h
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
