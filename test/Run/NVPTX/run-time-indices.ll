; Small arrays and vectors stay in registers, and wide indices are added term by term.

; RUN: %compare --gpu=sm_80,sm_90,sm_100 --block=64 --arg=zeros:20480 --arg=random:12288
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-LABEL: small_array(
; CHECK-NOT: .local
define i32 @small_array(<8 x i32> %a, i32 %i, i32 %j) {
  %array = alloca [8 x i32], align 32
  store <8 x i32> %a, ptr %array
  %from = and i32 %i, 7
  %to = and i32 %j, 7
  %p = getelementptr i32, ptr %array, i32 %to
  store i32 7, ptr %p, align 4
  %q = getelementptr i32, ptr %array, i32 %from
  %r = load i32, ptr %q, align 4
  ret i32 %r
}

; CHECK-LABEL: large_array(
; CHECK: .local
define i32 @large_array(<8 x i32> %a, i32 %i, i32 %j) {
  %array = alloca [16 x i32], align 32
  store <8 x i32> %a, ptr %array
  %from = and i32 %i, 3
  %to = and i32 %j, 3
  %p = getelementptr i32, ptr %array, i32 %to
  store i32 7, ptr %p, align 4
  %q = getelementptr i32, ptr %array, i32 %from
  %r = load i32, ptr %q, align 4
  ret i32 %r
}

; CHECK-LABEL: straddling(
; CHECK: .local
define i32 @straddling(<8 x i32> %a, i32 %i, i32 %j) {
  %array = alloca [8 x i32], align 32
  store <8 x i32> %a, ptr %array
  %from = and i32 %i, 3
  %to = and i32 %j, 3
  %p = getelementptr i16, ptr %array, i32 %to
  store i32 7, ptr %p, align 2
  %q = getelementptr i16, ptr %array, i32 %from
  %r = load i32, ptr %q, align 2
  ret i32 %r
}

; CHECK-LABEL: volatile_store(
; CHECK: .local
define i32 @volatile_store(<8 x i32> %a, i32 %i, i32 %j) {
  %array = alloca [8 x i32], align 32
  store <8 x i32> %a, ptr %array
  %from = and i32 %i, 3
  %to = and i32 %j, 3
  %p = getelementptr i32, ptr %array, i32 %to
  store volatile i32 7, ptr %p, align 4
  %q = getelementptr i32, ptr %array, i32 %from
  %r = load i32, ptr %q, align 4
  ret i32 %r
}

; CHECK-LABEL: address_escapes(
; CHECK: .local
define i32 @address_escapes(<8 x i32> %a, i32 %i, i32 %j) {
  %array = alloca [8 x i32], align 32
  store <8 x i32> %a, ptr %array
  store ptr %array, ptr addrspace(3) @escaped
  %from = and i32 %i, 3
  %to = and i32 %j, 3
  %p = getelementptr i32, ptr %array, i32 %to
  store i32 7, ptr %p, align 4
  %q = getelementptr i32, ptr %array, i32 %from
  %r = load i32, ptr %q, align 4
  ret i32 %r
}

; CHECK-LABEL: lane(
; CHECK-NOT: .local
define i32 @lane(<8 x i32> %a, i32 %i, i32 %j) {
  %from = and i32 %i, 7
  %to = and i32 %j, 7
  %v = insertelement <8 x i32> %a, i32 7, i32 %to
  %r = extractelement <8 x i32> %v, i32 %from
  ret i32 %r
}

; CHECK-LABEL: many_lanes(
; CHECK: .local
define i8 @many_lanes(<32 x i8> %a, i32 %i) {
  %from = and i32 %i, 31
  %r = extractelement <32 x i8> %a, i32 %from
  ret i8 %r
}

; CHECK-LABEL: sum_of_terms(
; CHECK-COUNT-2: .wide.
define i32 @sum_of_terms(ptr addrspace(1) %in, i32 %a, i32 %b) {
  %i = ashr i32 %a, 28
  %j = lshr i32 %b, 28
  %x = sext i32 %i to i64
  %y = zext i32 %j to i64
  %k = add i64 %x, %y
  %middle = getelementptr i32, ptr addrspace(1) %in, i64 64
  %p = getelementptr i32, ptr addrspace(1) %middle, i64 %k
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: difference_of_terms(
; CHECK-COUNT-2: .wide.
define i32 @difference_of_terms(ptr addrspace(1) %in, i32 %a, i32 %b) {
  %i = ashr i32 %a, 28
  %j = lshr i32 %b, 28
  %x = sext i32 %i to i64
  %y = sext i32 %j to i64
  %k = sub i64 %x, %y
  %middle = getelementptr i32, ptr addrspace(1) %in, i64 64
  %p = getelementptr i32, ptr addrspace(1) %middle, i64 %k
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: unsigned_term_subtracted(
; CHECK: sub.s64
define i32 @unsigned_term_subtracted(ptr addrspace(1) %in, i32 %a, i32 %b) {
  %i = ashr i32 %a, 28
  %j = lshr i32 %b, 28
  %x = sext i32 %i to i64
  %y = zext i32 %j to i64
  %k = sub i64 %x, %y
  %middle = getelementptr i32, ptr addrspace(1) %in, i64 64
  %p = getelementptr i32, ptr addrspace(1) %middle, i64 %k
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK-LABEL: .entry k(
define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %to = getelementptr [320 x i8], ptr addrspace(1) %out, i32 %id
  %in0 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 0
  %in1 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 1
  %in2 = getelementptr [4 x <8 x i32>], ptr addrspace(1) %in, i32 %id, i32 2
  %small_array.0 = load <8 x i32>, ptr addrspace(1) %in0
  %small_array.1 = load i32, ptr addrspace(1) %in1
  %small_array.2 = load i32, ptr addrspace(1) %in2
  %small_array = call i32 @small_array(<8 x i32> %small_array.0, i32 %small_array.1, i32 %small_array.2)
  %small_array.out = getelementptr i8, ptr addrspace(1) %to, i32 0
  store i32 %small_array, ptr addrspace(1) %small_array.out
  %large_array.0 = load <8 x i32>, ptr addrspace(1) %in0
  %large_array.1 = load i32, ptr addrspace(1) %in1
  %large_array.2 = load i32, ptr addrspace(1) %in2
  %large_array = call i32 @large_array(<8 x i32> %large_array.0, i32 %large_array.1, i32 %large_array.2)
  %large_array.out = getelementptr i8, ptr addrspace(1) %to, i32 32
  store i32 %large_array, ptr addrspace(1) %large_array.out
  %straddling.0 = load <8 x i32>, ptr addrspace(1) %in0
  %straddling.1 = load i32, ptr addrspace(1) %in1
  %straddling.2 = load i32, ptr addrspace(1) %in2
  %straddling = call i32 @straddling(<8 x i32> %straddling.0, i32 %straddling.1, i32 %straddling.2)
  %straddling.out = getelementptr i8, ptr addrspace(1) %to, i32 64
  store i32 %straddling, ptr addrspace(1) %straddling.out
  %volatile_store.0 = load <8 x i32>, ptr addrspace(1) %in0
  %volatile_store.1 = load i32, ptr addrspace(1) %in1
  %volatile_store.2 = load i32, ptr addrspace(1) %in2
  %volatile_store = call i32 @volatile_store(<8 x i32> %volatile_store.0, i32 %volatile_store.1, i32 %volatile_store.2)
  %volatile_store.out = getelementptr i8, ptr addrspace(1) %to, i32 96
  store i32 %volatile_store, ptr addrspace(1) %volatile_store.out
  %address_escapes.0 = load <8 x i32>, ptr addrspace(1) %in0
  %address_escapes.1 = load i32, ptr addrspace(1) %in1
  %address_escapes.2 = load i32, ptr addrspace(1) %in2
  %address_escapes = call i32 @address_escapes(<8 x i32> %address_escapes.0, i32 %address_escapes.1, i32 %address_escapes.2)
  %address_escapes.out = getelementptr i8, ptr addrspace(1) %to, i32 128
  store i32 %address_escapes, ptr addrspace(1) %address_escapes.out
  %lane.0 = load <8 x i32>, ptr addrspace(1) %in0
  %lane.1 = load i32, ptr addrspace(1) %in1
  %lane.2 = load i32, ptr addrspace(1) %in2
  %lane = call i32 @lane(<8 x i32> %lane.0, i32 %lane.1, i32 %lane.2)
  %lane.out = getelementptr i8, ptr addrspace(1) %to, i32 160
  store i32 %lane, ptr addrspace(1) %lane.out
  %many_lanes.0 = load <32 x i8>, ptr addrspace(1) %in0
  %many_lanes.1 = load i32, ptr addrspace(1) %in1
  %many_lanes = call i8 @many_lanes(<32 x i8> %many_lanes.0, i32 %many_lanes.1)
  %many_lanes.out = getelementptr i8, ptr addrspace(1) %to, i32 192
  store i8 %many_lanes, ptr addrspace(1) %many_lanes.out
  %sum_of_terms.1 = load i32, ptr addrspace(1) %in1
  %sum_of_terms.2 = load i32, ptr addrspace(1) %in2
  %sum_of_terms = call i32 @sum_of_terms(ptr addrspace(1) %in0, i32 %sum_of_terms.1, i32 %sum_of_terms.2)
  %sum_of_terms.out = getelementptr i8, ptr addrspace(1) %to, i32 224
  store i32 %sum_of_terms, ptr addrspace(1) %sum_of_terms.out
  %difference_of_terms.1 = load i32, ptr addrspace(1) %in1
  %difference_of_terms.2 = load i32, ptr addrspace(1) %in2
  %difference_of_terms = call i32 @difference_of_terms(ptr addrspace(1) %in0, i32 %difference_of_terms.1, i32 %difference_of_terms.2)
  %difference_of_terms.out = getelementptr i8, ptr addrspace(1) %to, i32 256
  store i32 %difference_of_terms, ptr addrspace(1) %difference_of_terms.out
  %unsigned_term_subtracted.1 = load i32, ptr addrspace(1) %in1
  %unsigned_term_subtracted.2 = load i32, ptr addrspace(1) %in2
  %unsigned_term_subtracted = call i32 @unsigned_term_subtracted(ptr addrspace(1) %in0, i32 %unsigned_term_subtracted.1, i32 %unsigned_term_subtracted.2)
  %unsigned_term_subtracted.out = getelementptr i8, ptr addrspace(1) %to, i32 288
  store i32 %unsigned_term_subtracted, ptr addrspace(1) %unsigned_term_subtracted.out
  ret void
}

@escaped = addrspace(3) global ptr poison
