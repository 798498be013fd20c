; A mask from a 128-bit shift can have a low half of all ones, and so carry.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define ptx_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %x = load i128, ptr addrspace(1) %from
  %amount = or i128 %x, 64
  %bounded = and i128 %amount, 127
  %kept = shl i128 -1, %bounded
  %dropped = xor i128 %kept, -1
  %low = and i128 %x, %dropped
  %sum = add i128 %low, %dropped
  store i128 %sum, ptr addrspace(1) %to
  ret void
}
