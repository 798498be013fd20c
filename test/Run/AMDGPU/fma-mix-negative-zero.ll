; -1 * +0 is -0, also when a mixed-precision FMA computes it.

; RUN: %compare --gpu=gfx942,gfx1030,gfx1100,gfx1201 --block=1 --arg=zeros:4 --arg=words:0xbc00,0

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %h = load half, ptr addrspace(1) %in
  %p = getelementptr i32, ptr addrspace(1) %in, i32 1
  %f = load float, ptr addrspace(1) %p
  %e = fpext half %h to float
  %m = fmul float %e, %f
  %r = fptrunc float %m to half
  store half %r, ptr addrspace(1) %out
  ret void
}
