; +0 - +0 is +0, so the subtraction is not a negation.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x0,0x40400000 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx942 -global-isel) %{launch} | FileCheck %s
; CHECK: 0x00000000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %x = bitcast i32 %a to float
  %y = bitcast i32 %b to float
  %n = fsub float 0.0, %x
  %r = fmul float %n, %y
  %dst = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %dst, align 4
  ret void
}
