; A vector truncated to 1-bit lanes is stored packed, also where v2i32 is legal.

; RUN: %compare --block=1 --arg=zeros:4 --arg=words:0x6,0x7 --gpu=sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %words = load <2 x i32>, ptr addrspace(1) %in
  %bits = trunc <2 x i32> %words to <2 x i1>
  store <2 x i1> %bits, ptr addrspace(1) %out
  ret void
}
