; llvm.maximum is NaN if its second operand is, even where the first cannot be.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1030 --arg=zeros:4 --arg=f32:nan

define amdgpu_kernel void @k(ptr addrspace(1) %out, float %x) {
  %square = fmul float %x, %x
  %number = call float @llvm.maxnum.f32(float %square, float 1.0)
  %larger = call float @llvm.maximum.f32(float %number, float %x)
  %is.nan = call i1 @llvm.is.fpclass.f32(float %larger, i32 3)
  %result = zext i1 %is.nan to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
