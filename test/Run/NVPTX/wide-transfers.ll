; Copies and fills use the widest accesses that their alignment allows.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=4 --arg=zeros:41088 --arg=random:4608
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-LABEL: with_tail(
; CHECK-COUNT-5: ld.global.v{{4.b32|2.b64}}
; CHECK: ld.global.b32
; CHECK: ld.global.b16
; CHECK: ld.global.b8
define void @with_tail(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, i64 87, i1 false)
  ret void
}

; CHECK-LABEL: word_aligned(
; CHECK-NOT: ld.global.v
; CHECK-COUNT-20: ld.global.b32
define void @word_aligned(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 4 %out, ptr addrspace(1) align 4 %in, i64 80, i1 false)
  ret void
}

; CHECK-LABEL: long_copy(
; CHECK: ld.global.v{{4.b32|2.b64}}
; CHECK: bra
define void @long_copy(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, i64 1211, i1 false)
  ret void
}

; CHECK-LABEL: any_length(
; CHECK: ld.global.{{v2.b32|b64}}
; CHECK: ld.global.b8
define void @any_length(ptr addrspace(1) %out, ptr addrspace(1) %in, i8 %a) {
  %n = zext i8 %a to i64
  call void @llvm.memcpy(ptr addrspace(1) align 8 %out, ptr addrspace(1) align 8 %in, i64 %n, i1 false)
  ret void
}

; CHECK-LABEL: fill(
; CHECK-COUNT-6: st.global.v{{4.b32|2.b64}}
define void @fill(ptr addrspace(1) %out, ptr addrspace(1) %in, i8 %a) {
  call void @llvm.memset(ptr addrspace(1) align 16 %out, i8 %a, i64 96, i1 false)
  ret void
}

; CHECK-LABEL: short_overlap(
define void @short_overlap(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, i64 128, i1 false)
  %up = getelementptr i8, ptr addrspace(1) %out, i64 16
  call void @llvm.memmove(ptr addrspace(1) align 16 %up, ptr addrspace(1) align 16 %out, i64 96, i1 false)
  ret void
}

; CHECK-LABEL: long_overlap(
define void @long_overlap(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, i64 544, i1 false)
  %up = getelementptr i8, ptr addrspace(1) %out, i64 16
  call void @llvm.memmove(ptr addrspace(1) align 16 %up, ptr addrspace(1) align 16 %out, i64 528, i1 false)
  ret void
}

; CHECK-LABEL: volatile_copy(
; CHECK: ld.volatile
define void @volatile_copy(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  call void @llvm.memcpy(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, i64 16, i1 true)
  ret void
}

; CHECK-LABEL: offsets_that_may_wrap(
; CHECK: ld.global.{{v2.b32|b64}}
define i32 @offsets_that_may_wrap(ptr addrspace(1) %in) {
  %p = getelementptr i8, ptr addrspace(1) %in, i64 8
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4
  %x = load i32, ptr addrspace(1) %p, align 8
  %y = load i32, ptr addrspace(1) %q
  %r = add i32 %x, %y
  ret i32 %r
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [10272 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %in2 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 2
  %with_tail.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  call void @with_tail(ptr addrspace(1) %with_tail.out, ptr addrspace(1) %in0)
  %word_aligned.out = getelementptr i8, ptr addrspace(1) %to, i32 1280
  call void @word_aligned(ptr addrspace(1) %word_aligned.out, ptr addrspace(1) %in0)
  %long_copy.out = getelementptr i8, ptr addrspace(1) %to, i32 2560
  call void @long_copy(ptr addrspace(1) %long_copy.out, ptr addrspace(1) %in0)
  %any_length.out = getelementptr i8, ptr addrspace(1) %to, i32 3840
  %any_length.2 = load i8, ptr addrspace(1) %in2
  call void @any_length(ptr addrspace(1) %any_length.out, ptr addrspace(1) %in0, i8 %any_length.2)
  %fill.out = getelementptr i8, ptr addrspace(1) %to, i32 5120
  %fill.2 = load i8, ptr addrspace(1) %in2
  call void @fill(ptr addrspace(1) %fill.out, ptr addrspace(1) %in0, i8 %fill.2)
  %short_overlap.out = getelementptr i8, ptr addrspace(1) %to, i32 6400
  call void @short_overlap(ptr addrspace(1) %short_overlap.out, ptr addrspace(1) %in0)
  %long_overlap.out = getelementptr i8, ptr addrspace(1) %to, i32 7680
  call void @long_overlap(ptr addrspace(1) %long_overlap.out, ptr addrspace(1) %in0)
  %volatile_copy.out = getelementptr i8, ptr addrspace(1) %to, i32 8960
  call void @volatile_copy(ptr addrspace(1) %volatile_copy.out, ptr addrspace(1) %in0)
  %offsets_that_may_wrap = call i32 @offsets_that_may_wrap(ptr addrspace(1) %in0)
  %offsets_that_may_wrap.out = getelementptr i8, ptr addrspace(1) %to, i32 10240
  store i32 %offsets_that_may_wrap, ptr addrspace(1) %offsets_that_may_wrap.out
  ret void
}
