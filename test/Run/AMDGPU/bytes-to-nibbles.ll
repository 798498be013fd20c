; The nibbles are kept in lanes that are wider than the bytes'. With assertions,
; stock stops at a truncation to a wider type.

; RUN: %compare --gpu=gfx942,gfx1030 -O0 -O2 --arg=zeros:12 --arg=bytes:1ef79300 --arg=i32:1

define amdgpu_kernel void @k(ptr addrspace(1) %out, <4 x i8> %four, i32 %n) {
entry:
  %bytes = shufflevector <4 x i8> %four, <4 x i8> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %skip = icmp eq i32 %n, 0
  br i1 %skip, label %join, label %narrow

narrow:
  %nibbles = trunc <3 x i8> %bytes to <3 x i4>
  br label %join

join:
  %merged = phi <3 x i4> [ zeroinitializer, %entry ], [ %nibbles, %narrow ]
  %words = sext <3 x i4> %merged to <3 x i32>
  store <3 x i32> %words, ptr addrspace(1) %out
  ret void
}
