; A quotient estimated in float can be too large.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0xfffffe00,0x300 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx942 -global-isel) %{launch} | FileCheck %s
; CHECK: 0x00000002

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %x = lshr i32 %a, 8
  %y = lshr i32 %b, 8
  %r = urem i32 %x, %y
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
