; A guard on a 64-bit amount sees all of it, and 2^31 is no signed multiplier.

; DEFINE: %{launch} = --block=2 --arg=zeros:16 --arg=words:0x0,0x0,0x1,0x0
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %lo = zext i32 %a to i64
  %amount = shl i64 %lo, 32
  %big = icmp ugt i64 %amount, 63
  %shifted = lshr i64 77, %amount
  %guarded = select i1 %big, i64 0, i64 %shifted
  %r0 = trunc i64 %guarded to i32
  %negative = sub i32 0, %a
  %top = shl nsw i32 %negative, 31
  %wide = sext i32 %top to i64
  %wide.p = getelementptr i64, ptr addrspace(1) %in, i32 %id
  store volatile i64 %wide, ptr addrspace(1) %wide.p
  %r1 = load volatile i32, ptr addrspace(1) %pb

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}
