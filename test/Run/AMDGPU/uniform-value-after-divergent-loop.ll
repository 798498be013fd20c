; Lanes leave a loop in different iterations, each with the value of its own.

; RUN: %compare --gpu=gfx942,gfx1100 -O0 -O2 --selector=dag --selector=gisel --block=8 --arg=zeros:256 --arg=random:256

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %scaled = mul i32 %next, 77
  %more = icmp ult i32 %i, %id
  br i1 %more, label %loop, label %exit
exit:
  store i32 %scaled, ptr addrspace(1) %to
  ret void
}
