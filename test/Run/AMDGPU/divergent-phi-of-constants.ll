; Constants that arrive on divergent edges differ between lanes.

; RUN: %compare --gpu=gfx942,gfx1100 -O0 -O2 --selector=dag --selector=gisel --block=2 --arg=zeros:8 --arg=words:1,0

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %a = load i8, ptr addrspace(1) %in
  %c = icmp ne i8 %a, 0
  br i1 %c, label %join, label %if
if:
  br label %join
join:
  %r = phi i32 [0, %if], [1, %entry]
  store i32 %r, ptr addrspace(1) %out
  ret void
}
