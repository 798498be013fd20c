; x | -1 is -1.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x10000000,0x100 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x10000ff1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %u = insertelement <2 x i32> <i32 poison, i32 -1>, i32 %a, i32 0
  %v = insertelement <2 x i32> <i32 4080, i32 poison>, i32 %b, i32 1
  %o = or <2 x i32> %u, %v
  %x = extractelement <2 x i32> %o, i32 0
  %y = extractelement <2 x i32> %o, i32 1
  %r = sub i32 %x, %y
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
