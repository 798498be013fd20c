; frem of bfloat needs no library.

; RUN: %compare --gpu=gfx942,gfx1030 --block=1 --arg=zeros:4 --arg=words:0x4120

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %a = load bfloat, ptr addrspace(1) %in
  %r = frem bfloat %a, 3.0
  store bfloat %r, ptr addrspace(1) %out
  ret void
}
