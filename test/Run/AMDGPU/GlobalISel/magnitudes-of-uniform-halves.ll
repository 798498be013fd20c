; Before gfx10, an instruction reads only one SGPR, with or without modifiers.

; RUN: %compare %{gisel} --gpu=gfx90a,gfx942 --arg=zeros:4 --arg=f16:-2 --arg=f16:-3

define amdgpu_kernel void @k(ptr addrspace(1) %out, half %x, half %y) {
  %a = call half @llvm.fabs(half %x)
  %b = call half @llvm.fabs(half %y)
  %result = call half @llvm.fma(half %a, half 2.0, half %b)
  store half %result, ptr addrspace(1) %out
  ret void
}
