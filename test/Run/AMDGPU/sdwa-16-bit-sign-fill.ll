; A 16-bit arithmetic shift leaves the upper half zero.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x9c00,0x5 --print=0
; RUN: %run(gfx90a) %{launch} | FileCheck %s
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1030) %{launch} | FileCheck %s
; CHECK: 0x0000ffa1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load volatile i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load volatile i32, ptr addrspace(1) %p1, align 4
  %t = trunc i32 %a to i16
  %s = ashr i16 %t, 8
  %z = zext i16 %s to i32
  %r = add i32 %z, %b
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
