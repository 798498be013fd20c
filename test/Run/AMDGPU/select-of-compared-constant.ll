; An unordered test also holds for NaN, which is not the constant.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x7fc00000,0x3f800000 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x42150000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %x = bitcast i32 %a to float
  %y = bitcast i32 %b to float
  %t = fcmp ueq float %x, 37.25
  %r = select i1 %t, float 37.25, float %y
  %dst = getelementptr float, ptr addrspace(1) %out, i32 %id
  store float %r, ptr addrspace(1) %dst, align 4
  ret void
}
