; A call redefines the register that would be the temporary of a swap.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x1,0x2 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; RUN: %run(gfx1201) %{launch} | FileCheck %s
; CHECK: 0x000000c9

define internal i32 @step(i32 %v) noinline {
  %w = add i32 %v, 100
  ret i32 %w
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %z, %loop ]
  %z = call i32 @step(i32 %x)
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, 3
  br i1 %more, label %loop, label %done
done:
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %z, ptr addrspace(1) %dst, align 4
  ret void
}
