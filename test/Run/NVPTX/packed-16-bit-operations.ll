; frexp and canonicalize of packed 16-bit floats.

; DEFINE: %{launch} = --block=3 --arg=zeros:36 --arg=words:0x13c00,0xc5000000,0x7bff03ff
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %h = bitcast i32 %a to <2 x half>
  %parts = call { <2 x half>, <2 x i32> } @llvm.frexp(<2 x half> %h)
  %fraction = extractvalue { <2 x half>, <2 x i32> } %parts, 0
  %exponents = extractvalue { <2 x half>, <2 x i32> } %parts, 1
  %r0 = bitcast <2 x half> %fraction to i32
  %r1 = extractelement <2 x i32> %exponents, i32 1
  %bf = bitcast i32 %a to <2 x bfloat>
  %same = call <2 x bfloat> @llvm.canonicalize(<2 x bfloat> %bf)
  %r2 = bitcast <2 x bfloat> %same to i32

  %o0 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  ret void
}
