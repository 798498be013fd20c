; minimumnum ignores a signaling NaN, also when two of them merge.

; RUN: %compare --gpu=gfx942,gfx1030,gfx1100,gfx1201 --block=1 --arg=zeros:4 --arg=words:0x7f800001,0x40000000

define amdgpu_kernel void @k(ptr addrspace(1) %outs, ptr addrspace(1) %ins) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %in = getelementptr i32, ptr addrspace(1) %ins, i32 %id
  %out = getelementptr i32, ptr addrspace(1) %outs, i32 %id
  %p = getelementptr i32, ptr addrspace(1) %in, i32 1
  %a = load float, ptr addrspace(1) %in
  %b = load float, ptr addrspace(1) %p
  %m = call float @llvm.minimumnum.f32(float 0.0, float %a)
  %r = call float @llvm.minimumnum.f32(float %m, float %b)
  store float %r, ptr addrspace(1) %out
  ret void
}
