; A 64-bit byte swap keeps whole dwords on GPUs with 16-bit registers.

; DEFINE: %{launch} = --block=64 --arg=zeros:512 --arg=random:512
; RUN: %compare %{launch} --gpu=gfx1100,gfx1201 -O0 -O2

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %x = load i64, ptr addrspace(1) %pa
  %swapped = call i64 @llvm.bswap(i64 %x)
  %s.0 = lshr i64 %swapped, 0
  %r0 = trunc i64 %s.0 to i32
  %s.1 = lshr i64 %swapped, 32
  %r1 = trunc i64 %s.1 to i32

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}
