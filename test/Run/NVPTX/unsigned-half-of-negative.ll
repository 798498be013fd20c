; As 32 unsigned bits, a negative byte is too large for half. As 16 bits it would fit.

; RUN: %compare --opt --gpu=sm_80,sm_100 --arg=zeros:8 --arg=bytes:c0fe0000

define ptx_kernel void @k(ptr %out, <4 x i8> %bytes) {
  %odd = and <4 x i8> %bytes, splat (i8 1)
  %others = sub <4 x i8> splat (i8 -74), %odd
  %a = extractelement <4 x i8> %bytes, i32 0
  %b = extractelement <4 x i8> %others, i32 1
  %wide_a = sext i8 %a to i32
  %wide_b = sext i8 %b to i32
  %half_a = uitofp i32 %wide_a to half
  %half_b = uitofp i32 %wide_b to half
  %first = insertelement <4 x half> zeroinitializer, half %half_a, i32 0
  %both = insertelement <4 x half> %first, half %half_b, i32 1
  store <4 x half> %both, ptr %out, align 8
  ret void
}
