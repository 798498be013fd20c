; The sign of an i33 is in the high half.

; RUN: %compare --gpu=gfx942,gfx1100 --selector=dag --selector=gisel --block=1 --arg=zeros:8 --arg=words:0,1

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %a = load i64, ptr addrspace(1) %in, align 4
  %x = trunc i64 %a to i33
  %r = sext i33 %x to i64
  store i64 %r, ptr addrspace(1) %out, align 4
  ret void
}
