; pow(-2, 2) is 4.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0xc0000000,0x40000000 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx942 -global-isel) %{launch} | FileCheck %s
; CHECK: 0x40800000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %x = bitcast i32 %a to float
  %y = bitcast i32 %b to float
  %r = call float @llvm.pow.f32(float %x, float %y)
  %dst = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %dst, align 4
  ret void
}
