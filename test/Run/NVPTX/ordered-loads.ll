; A volatile load sees the store before it.

; DEFINE: %{launch} = --block=64 --arg=zeros:512 --arg=random:512
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  store volatile i32 %b, ptr addrspace(1) %pa
  %r0 = load volatile i32, ptr addrspace(1) %pa
  %r1 = load atomic i32, ptr addrspace(1) %pa acquire, align 4

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}
