; Atomic loads and stores of vectors and of 128 bits.

; DEFINE: %{launch} = --block=64 --arg=zeros:256 --arg=random:1024
; RUN: %compare %{launch} --gpu=sm_90,sm_100 --llc-flag=-mattr=+ptx88

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %pd = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 3
  %d = load volatile i32, ptr addrspace(1) %pd

  %pair = load atomic <2 x float>, ptr addrspace(1) %pa acquire, align 8
  store atomic <2 x float> %pair, ptr addrspace(1) %pc release, align 8
  %all = load atomic i128, ptr addrspace(1) %pa seq_cst, align 16
  %turned = call i128 @llvm.fshl(i128 %all, i128 %all, i128 32)
  store atomic i128 %turned, ptr addrspace(1) %pa seq_cst, align 16
  %r0 = load volatile i32, ptr addrspace(1) %pc

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}
