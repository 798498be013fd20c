; An unsigned absolute difference can have its top bit set.

; RUN: %compare --gpu=sm_90,sm_100 -O3 \
; RUN:   --block=8 --arg=zeros:128 --arg=random:128

define ptx_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %own
  %bits = and <4 x i32> %words, splat (i32 1)
  %high = call <4 x i32> @llvm.umax(<4 x i32> %bits, <4 x i32> splat (i32 -1000))
  %low = call <4 x i32> @llvm.umin(<4 x i32> %bits, <4 x i32> splat (i32 -1000))
  %distance = sub <4 x i32> %high, %low
  %slot = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %id
  store <4 x i32> %distance, ptr addrspace(1) %slot
  ret void
}
