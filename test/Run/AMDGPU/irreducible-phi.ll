; The edge from %b to %c bypasses the new loop header, and keeps its value.

; RUN: %compare --gpu=gfx942,gfx1100 -O0 -O2 --block=2 --arg=zeros:8 --arg=words:7

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %a = load i32, ptr addrspace(1) %ins
  %odd = trunc i32 %id to i1
  br i1 %odd, label %c, label %a1
a1:
  br label %b
b:
  %z = icmp eq i32 %a, 0
  br i1 %z, label %a1, label %c
c:
  %v = phi i32 [ %a, %entry ], [ 0, %b ]
  %again = icmp sle i32 %v, -2
  br i1 %again, label %b, label %exit
exit:
  store i32 %v, ptr addrspace(1) %out
  ret void
}
