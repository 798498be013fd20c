; ldexp of a half is right across the whole range of exponents.

; DEFINE: %{launch} = --block=24 --arg=zeros:96 --arg=words:0x1,0xffffff9c,0x1,0xffffffd9,0x1,0xffffffec,0x1,0xfffffff5,0x1,0x3,0x1,0x14,0x1,0x27,0x1,0x64,0x3c01,0xffffff9c,0x3c01,0xffffffd9,0x3c01,0xffffffec,0x3c01,0xfffffff5,0x3c01,0x3,0x3c01,0x14,0x3c01,0x27,0x3c01,0x64,0xfbff,0xffffff9c,0xfbff,0xffffffd9,0xfbff,0xffffffec,0xfbff,0xfffffff5,0xfbff,0x3,0xfbff,0x14,0xfbff,0x27,0xfbff,0x64
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %bits = trunc i32 %a to i16
  %x = bitcast i16 %bits to half
  %scaled = call half @llvm.ldexp(half %x, i32 %b)
  %result = bitcast half %scaled to i16
  %r0 = zext i16 %result to i32

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}
