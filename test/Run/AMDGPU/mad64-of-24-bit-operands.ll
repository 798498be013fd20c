; A 32-bit multiply-add reads the bits that a 24-bit multiply ignores.

; DEFINE: %{launch} = --block=1 --arg=zeros:8 --arg=words:0x1000003,0x2,0xa --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x00000010 0x00000000

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %p2 = getelementptr i32, ptr addrspace(1) %src, i32 2
  %c = load i32, ptr addrspace(1) %p2, align 4
  %xm = and i32 %a, 16777215
  %ym = and i32 %b, 16777215
  %u = zext i32 %xm to i64
  %v = zext i32 %ym to i64
  %m = mul i64 %u, %v
  %w = zext i32 %c to i64
  %r = add i64 %m, %w
  %dst = getelementptr i64, ptr addrspace(1) %out, i32 %id
  store i64 %r, ptr addrspace(1) %dst, align 4
  ret void
}
