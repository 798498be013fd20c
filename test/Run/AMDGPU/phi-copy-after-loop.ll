; The copy that a phi becomes runs after EXEC is restored at the exit of a loop.

; RUN: %compare --gpu=gfx942,gfx1100 -O0 -O2 --selector=dag --selector=gisel --block=8 --arg=zeros:256 --arg=words:1,0,0,0

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  br label %outer
outer:
  %round = phi i32 [ 1, %entry ], [ %zero, %latch ]
  br label %inner
inner:
  %kept = phi i32 [ %round, %outer ], [ 0, %latch ]
  %first = icmp sgt i32 %round, 0
  br i1 %first, label %latch, label %exit
latch:
  %zero = add i32 0, 0
  %flat = addrspacecast ptr addrspace(1) %in to ptr
  %byte = load i8, ptr %flat
  %leave = trunc i8 %byte to i1
  br i1 %leave, label %outer, label %inner
exit:
  store i32 %kept, ptr addrspace(1) %to
  ret void
}
