; Vectors with packed lanes stay within their parameters, in both directions.

; RUN: %compare --gpu=sm_90 -O0 -O2 --block=1 --arg=random:64 --arg=bytes:a5

define <3 x i1> @bools(<8 x i1> %v) noinline {
  %r = shufflevector <8 x i1> %v, <8 x i1> poison, <3 x i32> <i32 7, i32 1, i32 2>
  ret <3 x i1> %r
}

define <2 x i24> @triples(<2 x i24> %v, <4 x i4> %n) noinline {
  %nibble = extractelement <4 x i4> %n, i32 3
  %wide = zext i4 %nibble to i24
  %r = insertelement <2 x i24> %v, i24 %wide, i32 0
  ret <2 x i24> %r
}

define <5 x i33> @wide(<3 x i33> %v) noinline {
  %r = shufflevector <3 x i33> %v, <3 x i33> poison, <5 x i32> <i32 2, i32 0, i32 1, i32 0, i32 2>
  ret <5 x i33> %r
}

define { i4, i4 } @nibbles() noinline {
  ret { i4, i4 } { i4 5, i4 6 }
}

define ptx_kernel void @k(ptr addrspace(1) %p, <8 x i1> %flags) {
  %some = call <3 x i1> @bools(<8 x i1> %flags)
  %bytes = zext <3 x i1> %some to <3 x i8>
  store <3 x i8> %bytes, ptr addrspace(1) %p

  %p8 = getelementptr i8, ptr addrspace(1) %p, i32 8
  %words = load <2 x i32>, ptr addrspace(1) %p8
  %narrow = trunc <2 x i32> %words to <2 x i24>
  %mixed = call <2 x i24> @triples(<2 x i24> %narrow, <4 x i4> <i4 1, i4 2, i4 3, i4 9>)
  %back = zext <2 x i24> %mixed to <2 x i32>
  store <2 x i32> %back, ptr addrspace(1) %p8

  %pair = call { i4, i4 } @nibbles()
  %second = extractvalue { i4, i4 } %pair, 1
  %byte = zext i4 %second to i8
  %p16 = getelementptr i8, ptr addrspace(1) %p, i32 16
  store i8 %byte, ptr addrspace(1) %p16

  %p24 = getelementptr i8, ptr addrspace(1) %p, i32 24
  %three = load <3 x i64>, ptr addrspace(1) %p24, align 8
  %cut = trunc <3 x i64> %three to <3 x i33>
  %five = call <5 x i33> @wide(<3 x i33> %cut)
  %extended = sext <5 x i33> %five to <5 x i64>
  store <5 x i64> %extended, ptr addrspace(1) %p24, align 8
  ret void
}
