; Legalizing this freezes a frozen value again.

; RUN: %compare --gpu=gfx1030 -O0 --arg=zeros:4 \
; RUN:   --arg=bytes:07000000000000000500000000000000 --arg=bytes:0301010101010101

define amdgpu_kernel void @k(ptr addrspace(1) %out, <2 x i64> %pair, <8 x i8> %bytes) {
  %least = call i64 @llvm.vector.reduce.umin(<2 x i64> %pair)
  %frozen = freeze i64 %least
  %low = trunc i64 %frozen to i32
  %byte = extractelement <8 x i8> %bytes, i64 0
  %factor = zext i8 %byte to i32
  %product = mul i32 %low, %factor
  store i32 %product, ptr addrspace(1) %out
  ret void
}
