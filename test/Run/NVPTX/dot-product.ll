; Sums of products of narrow lanes become dp4a and dp2a.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=64 --arg=zeros:24576 --arg=random:12288
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx88 -lanewise-disable=dot-product < %s | not grep 'dp[24]a'
; RUN: llc -mtriple=nvptx64 -mcpu=sm_60 -mattr=+ptx88 < %s | not grep 'dp[24]a'

; CHECK-LABEL: signed(
; CHECK: dp4a.s32.s32
define i32 @signed(<4 x i8> %a, <4 x i8> %b) {
  %x = sext <4 x i8> %a to <4 x i32>
  %y = sext <4 x i8> %b to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: unsigned(
; CHECK: dp4a.u32.u32
define i32 @unsigned(<4 x i8> %a, <4 x i8> %b) {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: mixed(
; CHECK: dp4a.{{s32.u32|u32.s32}}
define i32 @mixed(<4 x i8> %a, <4 x i8> %b) {
  %x = sext <4 x i8> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: halves(
; CHECK: dp2a.lo.s32.u32
; CHECK: dp2a.hi.s32.u32
define i32 @halves(<4 x i16> %a, <4 x i8> %b) {
  %x = sext <4 x i16> %a to <4 x i32>
  %y = zext <4 x i8> %b to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: biased(
; CHECK-COUNT-2: dp4a
define i32 @biased(<4 x i8> %a, <4 x i8> %b) {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = sext <4 x i8> %b to <4 x i32>
  %c = add <4 x i32> %x, splat (i32 -8)
  %p = mul <4 x i32> %c, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: exact_narrow_product(
; CHECK: dp4a.s32.s32
define i32 @exact_narrow_product(<4 x i8> %a, <4 x i8> %b) {
  %x = sext <4 x i8> %a to <4 x i16>
  %y = sext <4 x i8> %b to <4 x i16>
  %p = mul nsw <4 x i16> %x, %y
  %q = sext <4 x i16> %p to <4 x i32>
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %q)
  ret i32 %r
}

; CHECK-LABEL: shifted_fields(
; CHECK: dp4a.u32.u32
define i32 @shifted_fields(i32 %a) {
  %r = and i32 %a, 255
  %g0 = lshr i32 %a, 8
  %g = and i32 %g0, 255
  %b0 = lshr i32 %a, 16
  %b = and i32 %b0, 255
  %x = mul i32 %r, 77
  %y = mul i32 %g, 150
  %z = mul i32 %b, 29
  %s = add i32 %x, %y
  %t = add i32 %s, %z
  ret i32 %t
}

; CHECK-LABEL: filter(
; CHECK: dp4a.u32.s32
; CHECK-NOT: dp4a
define i32 @filter(<4 x i8> %a) {
  %wide = zext <4 x i8> %a to <4 x i32>
  %x0 = extractelement <4 x i32> %wide, i32 0
  %x1 = extractelement <4 x i32> %wide, i32 1
  %x2 = extractelement <4 x i32> %wide, i32 2
  %x3 = extractelement <4 x i32> %wide, i32 3
  %inner = add i32 %x1, %x2
  %outer = add i32 %x0, %x3
  %scaled = mul i32 %inner, 9
  %r = sub i32 %scaled, %outer
  ret i32 %r
}

; CHECK-LABEL: bias_too_large(
; CHECK-NOT: dp4a
define i32 @bias_too_large(<4 x i8> %a, <4 x i8> %b) {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = sext <4 x i8> %b to <4 x i32>
  %c = add <4 x i32> %x, splat (i32 -300)
  %p = mul <4 x i32> %c, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: product_wraps(
; CHECK-NOT: dp4a
define i32 @product_wraps(<4 x i8> %a, <4 x i8> %b) {
  %x = zext <4 x i8> %a to <4 x i16>
  %y = zext <4 x i8> %b to <4 x i16>
  %p = mul <4 x i16> %x, %y
  %q = sext <4 x i16> %p to <4 x i32>
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %q)
  ret i32 %r
}

; CHECK-LABEL: negative_product_made_unsigned(
; CHECK-NOT: dp4a
define i32 @negative_product_made_unsigned(<4 x i8> %a, <4 x i8> %b) {
  %x = sext <4 x i8> %a to <4 x i16>
  %y = sext <4 x i8> %b to <4 x i16>
  %p = mul nsw <4 x i16> %x, %y
  %q = zext <4 x i16> %p to <4 x i32>
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %q)
  ret i32 %r
}

; CHECK-LABEL: both_wide(
; CHECK-NOT: dp2a
define i32 @both_wide(<4 x i16> %a, <4 x i16> %b) {
  %x = sext <4 x i16> %a to <4 x i32>
  %y = sext <4 x i16> %b to <4 x i32>
  %p = mul <4 x i32> %x, %y
  %r = call i32 @llvm.vector.reduce.add(<4 x i32> %p)
  ret i32 %r
}

; CHECK-LABEL: sum_of_64_bits(
; CHECK-NOT: dp4a
define i64 @sum_of_64_bits(<4 x i8> %a, <4 x i8> %b) {
  %x = sext <4 x i8> %a to <4 x i64>
  %y = sext <4 x i8> %b to <4 x i64>
  %p = mul <4 x i64> %x, %y
  %r = call i64 @llvm.vector.reduce.add(<4 x i64> %p)
  ret i64 %r
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [384 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %in1 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %signed.0 = load <4 x i8>, ptr addrspace(1) %in0
  %signed.1 = load <4 x i8>, ptr addrspace(1) %in1
  %signed = call i32 @signed(<4 x i8> %signed.0, <4 x i8> %signed.1)
  %signed.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %signed, ptr addrspace(1) %signed.out
  %unsigned.0 = load <4 x i8>, ptr addrspace(1) %in0
  %unsigned.1 = load <4 x i8>, ptr addrspace(1) %in1
  %unsigned = call i32 @unsigned(<4 x i8> %unsigned.0, <4 x i8> %unsigned.1)
  %unsigned.out = getelementptr i8, ptr addrspace(1) %to, i32 32
  store i32 %unsigned, ptr addrspace(1) %unsigned.out
  %mixed.0 = load <4 x i8>, ptr addrspace(1) %in0
  %mixed.1 = load <4 x i8>, ptr addrspace(1) %in1
  %mixed = call i32 @mixed(<4 x i8> %mixed.0, <4 x i8> %mixed.1)
  %mixed.out = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i32 %mixed, ptr addrspace(1) %mixed.out
  %halves.0 = load <4 x i16>, ptr addrspace(1) %in0
  %halves.1 = load <4 x i8>, ptr addrspace(1) %in1
  %halves = call i32 @halves(<4 x i16> %halves.0, <4 x i8> %halves.1)
  %halves.out = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i32 %halves, ptr addrspace(1) %halves.out
  %biased.0 = load <4 x i8>, ptr addrspace(1) %in0
  %biased.1 = load <4 x i8>, ptr addrspace(1) %in1
  %biased = call i32 @biased(<4 x i8> %biased.0, <4 x i8> %biased.1)
  %biased.out = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i32 %biased, ptr addrspace(1) %biased.out
  %exact_narrow_product.0 = load <4 x i8>, ptr addrspace(1) %in0
  %exact_narrow_product.1 = load <4 x i8>, ptr addrspace(1) %in1
  %exact_narrow_product = call i32 @exact_narrow_product(<4 x i8> %exact_narrow_product.0, <4 x i8> %exact_narrow_product.1)
  %exact_narrow_product.out = getelementptr i8, ptr addrspace(1) %to, i32 160
  store i32 %exact_narrow_product, ptr addrspace(1) %exact_narrow_product.out
  %filter.0 = load <4 x i8>, ptr addrspace(1) %in0
  %filter = call i32 @filter(<4 x i8> %filter.0)
  %filter.out = getelementptr i8, ptr addrspace(1) %to, i32 4
  store i32 %filter, ptr addrspace(1) %filter.out
  %shifted_fields.0 = load i32, ptr addrspace(1) %in0
  %shifted_fields = call i32 @shifted_fields(i32 %shifted_fields.0)
  %shifted_fields.out = getelementptr i8, ptr addrspace(1) %to, i32 192
  store i32 %shifted_fields, ptr addrspace(1) %shifted_fields.out
  %bias_too_large.0 = load <4 x i8>, ptr addrspace(1) %in0
  %bias_too_large.1 = load <4 x i8>, ptr addrspace(1) %in1
  %bias_too_large = call i32 @bias_too_large(<4 x i8> %bias_too_large.0, <4 x i8> %bias_too_large.1)
  %bias_too_large.out = getelementptr i8, ptr addrspace(1) %to, i32 224
  store i32 %bias_too_large, ptr addrspace(1) %bias_too_large.out
  %product_wraps.0 = load <4 x i8>, ptr addrspace(1) %in0
  %product_wraps.1 = load <4 x i8>, ptr addrspace(1) %in1
  %product_wraps = call i32 @product_wraps(<4 x i8> %product_wraps.0, <4 x i8> %product_wraps.1)
  %product_wraps.out = getelementptr i8, ptr addrspace(1) %to, i32 256
  store i32 %product_wraps, ptr addrspace(1) %product_wraps.out
  %negative_product_made_unsigned.0 = load <4 x i8>, ptr addrspace(1) %in0
  %negative_product_made_unsigned.1 = load <4 x i8>, ptr addrspace(1) %in1
  %negative_product_made_unsigned = call i32 @negative_product_made_unsigned(<4 x i8> %negative_product_made_unsigned.0, <4 x i8> %negative_product_made_unsigned.1)
  %negative_product_made_unsigned.out = getelementptr i8, ptr addrspace(1) %to, i32 288
  store i32 %negative_product_made_unsigned, ptr addrspace(1) %negative_product_made_unsigned.out
  %both_wide.0 = load <4 x i16>, ptr addrspace(1) %in0
  %both_wide.1 = load <4 x i16>, ptr addrspace(1) %in1
  %both_wide = call i32 @both_wide(<4 x i16> %both_wide.0, <4 x i16> %both_wide.1)
  %both_wide.out = getelementptr i8, ptr addrspace(1) %to, i32 320
  store i32 %both_wide, ptr addrspace(1) %both_wide.out
  %sum_of_64_bits.0 = load <4 x i8>, ptr addrspace(1) %in0
  %sum_of_64_bits.1 = load <4 x i8>, ptr addrspace(1) %in1
  %sum_of_64_bits = call i64 @sum_of_64_bits(<4 x i8> %sum_of_64_bits.0, <4 x i8> %sum_of_64_bits.1)
  %sum_of_64_bits.out = getelementptr i8, ptr addrspace(1) %to, i32 352
  store i64 %sum_of_64_bits, ptr addrspace(1) %sum_of_64_bits.out
  ret void
}
