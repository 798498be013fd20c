; A chain of shifts and adds on per-lane values stays off the scalar unit.

; DEFINE: %{launch} = --block=2 --arg=zeros:8 --arg=words:0x1,0x2 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x000054d3 0x000094d3

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %u = load i32, ptr addrspace(1) %in, align 4
  %s0 = shl i32 %a, 2
  %x0 = add i32 %s0, %u
  %s1 = shl i32 %x0, 2
  %x1 = add i32 %s1, %u
  %s2 = shl i32 %x1, 3
  %x2 = add i32 %s2, %u
  %s3 = shl i32 %x2, 1
  %x3 = add i32 %s3, %u
  %s4 = shl i32 %x3, 2
  %x4 = add i32 %s4, %u
  %s5 = shl i32 %x4, 3
  %x5 = add i32 %s5, %u
  %s6 = shl i32 %x5, 1
  %x6 = add i32 %s6, %u
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %x6, ptr addrspace(1) %dst, align 4
  ret void
}
