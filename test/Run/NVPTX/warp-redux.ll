; Only a butterfly over the whole warp becomes redux.sync.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=64 --arg=zeros:18432 --arg=random:12288
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -mattr=+ptx88 -lanewise-disable=warp-redux < %s | not grep redux
; RUN: llc -mtriple=nvptx64 -mcpu=sm_75 -mattr=+ptx88 < %s | not grep redux

; CHECK-LABEL: sum(
; CHECK: redux.sync.add.s32
; CHECK-NOT: shfl
define i32 @sum(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = add i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = add i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = add i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = add i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 31)
  %x4 = add i32 %x3, %s4
  ret i32 %x4
}

; CHECK-LABEL: least(
; CHECK: redux.sync.min.u32
define i32 @least(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 1, i32 31)
  %x0 = call i32 @llvm.umin(i32 %a, i32 %s0)
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 2, i32 31)
  %x1 = call i32 @llvm.umin(i32 %x0, i32 %s1)
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = call i32 @llvm.umin(i32 %x1, i32 %s2)
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 8, i32 31)
  %x3 = call i32 @llvm.umin(i32 %x2, i32 %s3)
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 16, i32 31)
  %x4 = call i32 @llvm.umin(i32 %x3, i32 %s4)
  ret i32 %x4
}

; CHECK-LABEL: most(
; CHECK: redux.sync.max.s32
define i32 @most(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = call i32 @llvm.smax(i32 %a, i32 %s0)
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = call i32 @llvm.smax(i32 %x0, i32 %s1)
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = call i32 @llvm.smax(i32 %x1, i32 %s2)
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = call i32 @llvm.smax(i32 %x2, i32 %s3)
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 31)
  %x4 = call i32 @llvm.smax(i32 %x3, i32 %s4)
  ret i32 %x4
}

; CHECK-LABEL: parity(
; CHECK: redux.sync.xor.b32
define i32 @parity(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = xor i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = xor i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = xor i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = xor i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 31)
  %x4 = xor i32 %x3, %s4
  ret i32 %x4
}

; CHECK-LABEL: half_a_warp(
; CHECK-NOT: redux
define i32 @half_a_warp(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 8, i32 31)
  %x0 = add i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 4, i32 31)
  %x1 = add i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 2, i32 31)
  %x2 = add i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 1, i32 31)
  %x3 = add i32 %x2, %s3
  ret i32 %x3
}

; CHECK-LABEL: repeated_distance(
; CHECK-NOT: redux
define i32 @repeated_distance(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = add i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = add i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = add i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = add i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 2, i32 31)
  %x4 = add i32 %x3, %s4
  %s5 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x4, i32 1, i32 31)
  %x5 = add i32 %x4, %s5
  ret i32 %x5
}

; CHECK-LABEL: segments(
; CHECK-NOT: redux
define i32 @segments(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 4127)
  %x0 = add i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 4127)
  %x1 = add i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 4127)
  %x2 = add i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 4127)
  %x3 = add i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 4127)
  %x4 = add i32 %x3, %s4
  ret i32 %x4
}

; CHECK-LABEL: partial_sum_used(
; CHECK-NOT: redux
define i32 @partial_sum_used(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = add i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = add i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = add i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = add i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 31)
  %x4 = add i32 %x3, %s4
  %r = sub i32 %x4, %x2
  ret i32 %r
}

; CHECK-LABEL: product(
; CHECK-NOT: redux
define i32 @product(i32 %a) #0 {
  %s0 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %a, i32 16, i32 31)
  %x0 = mul i32 %a, %s0
  %s1 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x0, i32 8, i32 31)
  %x1 = mul i32 %x0, %s1
  %s2 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x1, i32 4, i32 31)
  %x2 = mul i32 %x1, %s2
  %s3 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x2, i32 2, i32 31)
  %x3 = mul i32 %x2, %s3
  %s4 = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %x3, i32 1, i32 31)
  %x4 = mul i32 %x3, %s4
  ret i32 %x4
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [288 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %sum.0 = load i32, ptr addrspace(1) %in0
  %sum = call i32 @sum(i32 %sum.0)
  %sum.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %sum, ptr addrspace(1) %sum.out
  %least.0 = load i32, ptr addrspace(1) %in0
  %least = call i32 @least(i32 %least.0)
  %least.out = getelementptr i8, ptr addrspace(1) %to, i32 32
  store i32 %least, ptr addrspace(1) %least.out
  %most.0 = load i32, ptr addrspace(1) %in0
  %most = call i32 @most(i32 %most.0)
  %most.out = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i32 %most, ptr addrspace(1) %most.out
  %parity.0 = load i32, ptr addrspace(1) %in0
  %parity = call i32 @parity(i32 %parity.0)
  %parity.out = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i32 %parity, ptr addrspace(1) %parity.out
  %half_a_warp.0 = load i32, ptr addrspace(1) %in0
  %half_a_warp = call i32 @half_a_warp(i32 %half_a_warp.0)
  %half_a_warp.out = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i32 %half_a_warp, ptr addrspace(1) %half_a_warp.out
  %repeated_distance.0 = load i32, ptr addrspace(1) %in0
  %repeated_distance = call i32 @repeated_distance(i32 %repeated_distance.0)
  %repeated_distance.out = getelementptr i8, ptr addrspace(1) %to, i32 160
  store i32 %repeated_distance, ptr addrspace(1) %repeated_distance.out
  %segments.0 = load i32, ptr addrspace(1) %in0
  %segments = call i32 @segments(i32 %segments.0)
  %segments.out = getelementptr i8, ptr addrspace(1) %to, i32 192
  store i32 %segments, ptr addrspace(1) %segments.out
  %partial_sum_used.0 = load i32, ptr addrspace(1) %in0
  %partial_sum_used = call i32 @partial_sum_used(i32 %partial_sum_used.0)
  %partial_sum_used.out = getelementptr i8, ptr addrspace(1) %to, i32 224
  store i32 %partial_sum_used, ptr addrspace(1) %partial_sum_used.out
  %product.0 = load i32, ptr addrspace(1) %in0
  %product = call i32 @product(i32 %product.0)
  %product.out = getelementptr i8, ptr addrspace(1) %to, i32 256
  store i32 %product, ptr addrspace(1) %product.out
  ret void
}

attributes #0 = { convergent }
