; Recursion under divergence, an indirect call through an alias, aggregates by
; value, and a dynamic stack, as the back end emits them.
; RUN: llc -mcpu=sm_80 -mattr=+ptx80 -O0 %s -o - | llvm-gpu-run - --block=6 \
; RUN:   --arg=zeros:24 --arg=bytes:0100000000010000 --print=0 | FileCheck %s
; RUN: llc -mcpu=sm_100 -mattr=+ptx88 -O3 %s -o - | llvm-gpu-run - --block=6 \
; RUN:   --arg=zeros:24 --arg=bytes:0100000000010000 --print=0 | FileCheck %s

; Even lanes: fib(lane) + 1. Odd lanes: 2 * lane + 0x100.
; CHECK: 0x00000001 0x00000102 0x00000002 0x00000106 0x00000004 0x0000010a

target triple = "nvptx64-nvidia-cuda"

@functions = addrspace(1) global [2 x ptr] [ptr @fib, ptr @twice]
@doubled = alias i32 (i32), ptr @through_stack

define i32 @fib(i32 %n) {
  %small = icmp ult i32 %n, 2
  br i1 %small, label %done, label %recurse
recurse:
  %n1 = sub i32 %n, 1
  %n2 = sub i32 %n, 2
  %a = call i32 @fib(i32 %n1)
  %b = call i32 @fib(i32 %n2)
  %sum = add i32 %a, %b
  ret i32 %sum
done:
  ret i32 %n
}

define i32 @through_stack(i32 %n) {
  %array = alloca i32, i32 %n
  %index = sub i32 %n, 1
  %last = getelementptr i32, ptr %array, i32 %index
  store volatile i32 %n, ptr %last
  %back = load volatile i32, ptr %last
  %sum = add i32 %back, %n
  ret i32 %sum
}

define i32 @twice(i32 %n) {
  %result = call i32 @doubled(i32 %n)
  ret i32 %result
}

define { i8, i32 } @pick(ptr byval([2 x i32]) %pair, i32 %index) {
  %address = getelementptr i32, ptr %pair, i32 %index
  %value = load i32, ptr %address
  %result = insertvalue { i8, i32 } zeroinitializer, i32 %value, 1
  ret { i8, i32 } %result
}

define ptx_kernel void @k(ptr %out, ptr byval([2 x i32]) %pair) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %odd = and i32 %lane, 1
  %entry = getelementptr ptr, ptr addrspace(1) @functions, i32 %odd
  %callee = load ptr, ptr addrspace(1) %entry
  %value = call i32 %callee(i32 %lane)
  %picked = call { i8, i32 } @pick(ptr byval([2 x i32]) %pair, i32 %odd)
  %bias = extractvalue { i8, i32 } %picked, 1
  %sum = add i32 %value, %bias
  %address = getelementptr i32, ptr %out, i32 %lane
  store i32 %sum, ptr %address
  ret void
}
