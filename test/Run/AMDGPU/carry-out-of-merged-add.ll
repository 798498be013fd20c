; A wrap of the first add is not a carry out of the second.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0xfffffff0,0x20,0x1,0x2 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x00000010

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %p2 = getelementptr i32, ptr addrspace(1) %src, i32 2
  %c = load i32, ptr addrspace(1) %p2, align 4
  %p3 = getelementptr i32, ptr addrspace(1) %src, i32 3
  %d = load i32, ptr addrspace(1) %p3, align 4
  %lo = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %c, i32 %d)
  %cin = extractvalue { i32, i1 } %lo, 1
  %w = zext i1 %cin to i32
  %s = add i32 %a, %b
  %hi = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %s, i32 %w)
  %cout = extractvalue { i32, i1 } %hi, 1
  %v = extractvalue { i32, i1 } %hi, 0
  %r = select i1 %cout, i32 -1, i32 %v
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
