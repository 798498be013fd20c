; v_div_fmas rounds its scaled result once.

; RUN: %compare --gpu=gfx942,gfx1100 --block=1 --arg=zeros:32 --arg=words:0x07ffffff

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %x = load float, ptr addrspace(1) %from
  %r = fdiv float -1.0, %x
  store float %r, ptr addrspace(1) %to
  ret void
}
