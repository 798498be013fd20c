; minnum ignores a quiet NaN, and a median does not.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 -O0 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x = uitofp i32 %id to float
  %above = call float @llvm.maxnum(float %x, float 2.0)
  %result = call float @llvm.minnum(float %above, float 0x7FF8000000000000)
  store float %result, ptr addrspace(1) %to
  ret void
}
