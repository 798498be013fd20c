; Words of bytes and halves are built as a whole.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=64 --arg=zeros:47104 --arg=random:12288
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx88 -lanewise-disable=clamp-pack < %s | not grep cvt.pack
; RUN: llc -mtriple=nvptx64 -mcpu=sm_70 -mattr=+ptx88 < %s | not grep cvt.pack

; CHECK-LABEL: permute(
; CHECK: prmt.b32
; CHECK-NOT: prmt
define <4 x i8> @permute(<4 x i8> %a, <4 x i8> %b) {
  %r = shufflevector <4 x i8> %a, <4 x i8> %b, <4 x i32> <i32 7, i32 0, i32 5, i32 2>
  ret <4 x i8> %r
}

; CHECK-LABEL: wrapping_add(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @wrapping_add(<4 x i8> %a, <4 x i8> %b) {
  %r = add <4 x i8> %a, %b
  ret <4 x i8> %r
}

; CHECK-LABEL: wrapping_sub(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @wrapping_sub(<4 x i8> %a, <4 x i8> %b) {
  %r = sub <4 x i8> %a, %b
  ret <4 x i8> %r
}

; CHECK-LABEL: uadd_sat(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @uadd_sat(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.uadd.sat(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: usub_sat(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @usub_sat(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.usub.sat(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: sadd_sat(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @sadd_sat(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.sadd.sat(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: ssub_sat(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @ssub_sat(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.ssub.sat(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: least_unsigned(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @least_unsigned(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.umin(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: most_unsigned(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @most_unsigned(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.umax(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: least_signed(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @least_signed(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.smin(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: most_signed(
; CHECK-NOT: {{\.[su]16}}
define <4 x i8> @most_signed(<4 x i8> %a, <4 x i8> %b) {
  %r = call <4 x i8> @llvm.smax(<4 x i8> %a, <4 x i8> %b)
  ret <4 x i8> %r
}

; CHECK-LABEL: product(
; CHECK: mul.lo.s16
define <4 x i8> @product(<4 x i8> %a, <4 x i8> %b) {
  %r = mul <4 x i8> %a, %b
  ret <4 x i8> %r
}

; CHECK-LABEL: pack_s8(
; CHECK-COUNT-2: cvt.pack.sat.s8
define <4 x i8> @pack_s8(<4 x i32> %a) {
  %x = ashr <4 x i32> %a, splat (i32 22)
  %l = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> splat (i32 -128))
  %h = call <4 x i32> @llvm.smin(<4 x i32> %l, <4 x i32> splat (i32 127))
  %r = trunc <4 x i32> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: pack_u8(
; CHECK-COUNT-2: cvt.pack.sat.u8
define <4 x i8> @pack_u8(<4 x i32> %a) {
  %x = ashr <4 x i32> %a, splat (i32 22)
  %l = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> splat (i32 0))
  %h = call <4 x i32> @llvm.smin(<4 x i32> %l, <4 x i32> splat (i32 255))
  %r = trunc <4 x i32> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: pack_s16(
; CHECK: cvt.pack.sat.s16
define <2 x i16> @pack_s16(<2 x i32> %a) {
  %x = ashr <2 x i32> %a, splat (i32 14)
  %l = call <2 x i32> @llvm.smax(<2 x i32> %x, <2 x i32> splat (i32 -32768))
  %h = call <2 x i32> @llvm.smin(<2 x i32> %l, <2 x i32> splat (i32 32767))
  %r = trunc <2 x i32> %h to <2 x i16>
  ret <2 x i16> %r
}

; CHECK-LABEL: other_floor(
; CHECK-NOT: cvt.pack
define <4 x i8> @other_floor(<4 x i32> %a) {
  %x = ashr <4 x i32> %a, splat (i32 22)
  %l = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> splat (i32 -127))
  %h = call <4 x i32> @llvm.smin(<4 x i32> %l, <4 x i32> splat (i32 127))
  %r = trunc <4 x i32> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: other_ceiling(
; CHECK-NOT: cvt.pack
define <4 x i8> @other_ceiling(<4 x i32> %a) {
  %x = ashr <4 x i32> %a, splat (i32 22)
  %l = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> splat (i32 0))
  %h = call <4 x i32> @llvm.smin(<4 x i32> %l, <4 x i32> splat (i32 254))
  %r = trunc <4 x i32> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: unsigned_ceiling_of_negative(
; CHECK-NOT: cvt.pack
define <4 x i8> @unsigned_ceiling_of_negative(<4 x i32> %a) {
  %x = ashr <4 x i32> %a, splat (i32 22)
  %l = call <4 x i32> @llvm.smax(<4 x i32> %x, <4 x i32> splat (i32 -128))
  %h = call <4 x i32> @llvm.umin(<4 x i32> %l, <4 x i32> splat (i32 127))
  %r = trunc <4 x i32> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: wide_source(
; CHECK-NOT: cvt.pack
define <4 x i8> @wide_source(<4 x i64> %a) {
  %x = ashr <4 x i64> %a, splat (i64 54)
  %l = call <4 x i64> @llvm.smax(<4 x i64> %x, <4 x i64> splat (i64 0))
  %h = call <4 x i64> @llvm.smin(<4 x i64> %l, <4 x i64> splat (i64 255))
  %r = trunc <4 x i64> %h to <4 x i8>
  ret <4 x i8> %r
}

; CHECK-LABEL: signed_to_half(
; CHECK-COUNT-2: sub.rn.f16x2
define <4 x half> @signed_to_half(<4 x i8> %a) {
  %r = sitofp <4 x i8> %a to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: unsigned_to_half(
; CHECK-COUNT-2: sub.rn.f16x2
define <4 x half> @unsigned_to_half(<4 x i8> %a) {
  %r = uitofp <4 x i8> %a to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: sign_fill_to_half(
; CHECK-NOT: sub.rn.f16x2
define <4 x half> @sign_fill_to_half(<4 x i8> %a) {
  %x = sext <4 x i8> %a to <4 x i16>
  %r = uitofp <4 x i16> %x to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: seven_bits_to_half(
; CHECK-NOT: sub.rn.f16x2
define <4 x half> @seven_bits_to_half(<4 x i8> %a) {
  %x = trunc <4 x i8> %a to <4 x i7>
  %r = sitofp <4 x i7> %x to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: short_to_half(
; CHECK-NOT: sub.rn.f16x2
define <4 x half> @short_to_half(<4 x i16> %a) {
  %r = sitofp <4 x i16> %a to <4 x half>
  ret <4 x half> %r
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [736 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %in1 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %permute.0 = load <4 x i8>, ptr addrspace(1) %in0
  %permute.1 = load <4 x i8>, ptr addrspace(1) %in1
  %permute = call <4 x i8> @permute(<4 x i8> %permute.0, <4 x i8> %permute.1)
  %permute.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  store <4 x i8> %permute, ptr addrspace(1) %permute.out
  %wrapping_add.0 = load <4 x i8>, ptr addrspace(1) %in0
  %wrapping_add.1 = load <4 x i8>, ptr addrspace(1) %in1
  %wrapping_add = call <4 x i8> @wrapping_add(<4 x i8> %wrapping_add.0, <4 x i8> %wrapping_add.1)
  %wrapping_add.out = getelementptr i8, ptr addrspace(1) %to, i32 32
  store <4 x i8> %wrapping_add, ptr addrspace(1) %wrapping_add.out
  %wrapping_sub.0 = load <4 x i8>, ptr addrspace(1) %in0
  %wrapping_sub.1 = load <4 x i8>, ptr addrspace(1) %in1
  %wrapping_sub = call <4 x i8> @wrapping_sub(<4 x i8> %wrapping_sub.0, <4 x i8> %wrapping_sub.1)
  %wrapping_sub.out = getelementptr i8, ptr addrspace(1) %to, i32 64
  store <4 x i8> %wrapping_sub, ptr addrspace(1) %wrapping_sub.out
  %uadd_sat.0 = load <4 x i8>, ptr addrspace(1) %in0
  %uadd_sat.1 = load <4 x i8>, ptr addrspace(1) %in1
  %uadd_sat = call <4 x i8> @uadd_sat(<4 x i8> %uadd_sat.0, <4 x i8> %uadd_sat.1)
  %uadd_sat.out = getelementptr i8, ptr addrspace(1) %to, i32 96
  store <4 x i8> %uadd_sat, ptr addrspace(1) %uadd_sat.out
  %usub_sat.0 = load <4 x i8>, ptr addrspace(1) %in0
  %usub_sat.1 = load <4 x i8>, ptr addrspace(1) %in1
  %usub_sat = call <4 x i8> @usub_sat(<4 x i8> %usub_sat.0, <4 x i8> %usub_sat.1)
  %usub_sat.out = getelementptr i8, ptr addrspace(1) %to, i32 128
  store <4 x i8> %usub_sat, ptr addrspace(1) %usub_sat.out
  %sadd_sat.0 = load <4 x i8>, ptr addrspace(1) %in0
  %sadd_sat.1 = load <4 x i8>, ptr addrspace(1) %in1
  %sadd_sat = call <4 x i8> @sadd_sat(<4 x i8> %sadd_sat.0, <4 x i8> %sadd_sat.1)
  %sadd_sat.out = getelementptr i8, ptr addrspace(1) %to, i32 160
  store <4 x i8> %sadd_sat, ptr addrspace(1) %sadd_sat.out
  %ssub_sat.0 = load <4 x i8>, ptr addrspace(1) %in0
  %ssub_sat.1 = load <4 x i8>, ptr addrspace(1) %in1
  %ssub_sat = call <4 x i8> @ssub_sat(<4 x i8> %ssub_sat.0, <4 x i8> %ssub_sat.1)
  %ssub_sat.out = getelementptr i8, ptr addrspace(1) %to, i32 192
  store <4 x i8> %ssub_sat, ptr addrspace(1) %ssub_sat.out
  %least_unsigned.0 = load <4 x i8>, ptr addrspace(1) %in0
  %least_unsigned.1 = load <4 x i8>, ptr addrspace(1) %in1
  %least_unsigned = call <4 x i8> @least_unsigned(<4 x i8> %least_unsigned.0, <4 x i8> %least_unsigned.1)
  %least_unsigned.out = getelementptr i8, ptr addrspace(1) %to, i32 224
  store <4 x i8> %least_unsigned, ptr addrspace(1) %least_unsigned.out
  %most_unsigned.0 = load <4 x i8>, ptr addrspace(1) %in0
  %most_unsigned.1 = load <4 x i8>, ptr addrspace(1) %in1
  %most_unsigned = call <4 x i8> @most_unsigned(<4 x i8> %most_unsigned.0, <4 x i8> %most_unsigned.1)
  %most_unsigned.out = getelementptr i8, ptr addrspace(1) %to, i32 256
  store <4 x i8> %most_unsigned, ptr addrspace(1) %most_unsigned.out
  %least_signed.0 = load <4 x i8>, ptr addrspace(1) %in0
  %least_signed.1 = load <4 x i8>, ptr addrspace(1) %in1
  %least_signed = call <4 x i8> @least_signed(<4 x i8> %least_signed.0, <4 x i8> %least_signed.1)
  %least_signed.out = getelementptr i8, ptr addrspace(1) %to, i32 288
  store <4 x i8> %least_signed, ptr addrspace(1) %least_signed.out
  %most_signed.0 = load <4 x i8>, ptr addrspace(1) %in0
  %most_signed.1 = load <4 x i8>, ptr addrspace(1) %in1
  %most_signed = call <4 x i8> @most_signed(<4 x i8> %most_signed.0, <4 x i8> %most_signed.1)
  %most_signed.out = getelementptr i8, ptr addrspace(1) %to, i32 320
  store <4 x i8> %most_signed, ptr addrspace(1) %most_signed.out
  %product.0 = load <4 x i8>, ptr addrspace(1) %in0
  %product.1 = load <4 x i8>, ptr addrspace(1) %in1
  %product = call <4 x i8> @product(<4 x i8> %product.0, <4 x i8> %product.1)
  %product.out = getelementptr i8, ptr addrspace(1) %to, i32 352
  store <4 x i8> %product, ptr addrspace(1) %product.out
  %pack_s8.0 = load <4 x i32>, ptr addrspace(1) %in0
  %pack_s8 = call <4 x i8> @pack_s8(<4 x i32> %pack_s8.0)
  %pack_s8.out = getelementptr i8, ptr addrspace(1) %to, i32 384
  store <4 x i8> %pack_s8, ptr addrspace(1) %pack_s8.out
  %pack_u8.0 = load <4 x i32>, ptr addrspace(1) %in0
  %pack_u8 = call <4 x i8> @pack_u8(<4 x i32> %pack_u8.0)
  %pack_u8.out = getelementptr i8, ptr addrspace(1) %to, i32 416
  store <4 x i8> %pack_u8, ptr addrspace(1) %pack_u8.out
  %pack_s16.0 = load <2 x i32>, ptr addrspace(1) %in0
  %pack_s16 = call <2 x i16> @pack_s16(<2 x i32> %pack_s16.0)
  %pack_s16.out = getelementptr i8, ptr addrspace(1) %to, i32 448
  store <2 x i16> %pack_s16, ptr addrspace(1) %pack_s16.out
  %other_floor.0 = load <4 x i32>, ptr addrspace(1) %in0
  %other_floor = call <4 x i8> @other_floor(<4 x i32> %other_floor.0)
  %other_floor.out = getelementptr i8, ptr addrspace(1) %to, i32 480
  store <4 x i8> %other_floor, ptr addrspace(1) %other_floor.out
  %other_ceiling.0 = load <4 x i32>, ptr addrspace(1) %in0
  %other_ceiling = call <4 x i8> @other_ceiling(<4 x i32> %other_ceiling.0)
  %other_ceiling.out = getelementptr i8, ptr addrspace(1) %to, i32 512
  store <4 x i8> %other_ceiling, ptr addrspace(1) %other_ceiling.out
  %unsigned_ceiling_of_negative.0 = load <4 x i32>, ptr addrspace(1) %in0
  %unsigned_ceiling_of_negative = call <4 x i8> @unsigned_ceiling_of_negative(<4 x i32> %unsigned_ceiling_of_negative.0)
  %unsigned_ceiling_of_negative.out = getelementptr i8, ptr addrspace(1) %to, i32 544
  store <4 x i8> %unsigned_ceiling_of_negative, ptr addrspace(1) %unsigned_ceiling_of_negative.out
  %wide_source.0 = load <4 x i64>, ptr addrspace(1) %in0
  %wide_source = call <4 x i8> @wide_source(<4 x i64> %wide_source.0)
  %wide_source.out = getelementptr i8, ptr addrspace(1) %to, i32 576
  store <4 x i8> %wide_source, ptr addrspace(1) %wide_source.out
  %signed_to_half.0 = load <4 x i8>, ptr addrspace(1) %in0
  %signed_to_half = call <4 x half> @signed_to_half(<4 x i8> %signed_to_half.0)
  %signed_to_half.out = getelementptr i8, ptr addrspace(1) %to, i32 608
  store <4 x half> %signed_to_half, ptr addrspace(1) %signed_to_half.out
  %unsigned_to_half.0 = load <4 x i8>, ptr addrspace(1) %in0
  %unsigned_to_half = call <4 x half> @unsigned_to_half(<4 x i8> %unsigned_to_half.0)
  %unsigned_to_half.out = getelementptr i8, ptr addrspace(1) %to, i32 640
  store <4 x half> %unsigned_to_half, ptr addrspace(1) %unsigned_to_half.out
  %sign_fill_to_half.0 = load <4 x i8>, ptr addrspace(1) %in0
  %sign_fill_to_half = call <4 x half> @sign_fill_to_half(<4 x i8> %sign_fill_to_half.0)
  %sign_fill_to_half.out = getelementptr i8, ptr addrspace(1) %to, i32 672
  store <4 x half> %sign_fill_to_half, ptr addrspace(1) %sign_fill_to_half.out
  %short_to_half.0 = load <4 x i16>, ptr addrspace(1) %in0
  %short_to_half = call <4 x half> @short_to_half(<4 x i16> %short_to_half.0)
  %short_to_half.out = getelementptr i8, ptr addrspace(1) %to, i32 704
  store <4 x half> %short_to_half, ptr addrspace(1) %short_to_half.out
  ret void
}
