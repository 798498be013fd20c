; Products of values wider than a byte, and 64-bit sums, are not byte dot products.

; DEFINE: %{launch} = --block=64 --arg=zeros:256 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %pd = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 3
  %d = load volatile i32, ptr addrspace(1) %pd

  %a0 = and i32 %a, 4095
  %b0 = and i32 %b, 255
  %m0 = mul i32 %a0, %b0
  %c0 = and i32 %c, 16711935
  %d0 = and i32 %d, 255
  %m1 = mul i32 %c0, %d0
  %s = add i32 %m0, %d
  %r0 = add i32 %s, %m1

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}
