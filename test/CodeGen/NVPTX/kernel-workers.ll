; Workers compile the independent kernels, and the output is the serial one.
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s -o %t.1.ptx
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 %s -o %t.2.ptx -lanewise-jobs=2 -lanewise-report-jobs 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=jobs:
; RUN: cmp %t.1.ptx %t.2.ptx
; RUN: llvm-gpu-run %t.2.ptx --kernel=first --block=1 --arg=zeros:4 --print=0 | FileCheck %s --check-prefix=RESULT

; CHECK: compiled in one of 2 jobs: first
; CHECK: compiled in one of 2 jobs: calls
; CHECK: compiled in one of 2 jobs: calls_again
; CHECK: compiled in one of 2 jobs: drops_a_table
; CHECK: compiled in one of 2 jobs: last
; RESULT: 0007

@own = internal addrspace(3) global i32 undef
@table = internal addrspace(1) global i32 5
@common = internal addrspace(3) global i32 undef

define ptx_kernel void @with_the_globals() {
  ret void
}

define ptx_kernel void @first(ptr addrspace(1) %out) {
  store volatile i32 7, ptr addrspace(3) @own
  %v = load volatile i32, ptr addrspace(3) @own
  store i32 %v, ptr addrspace(1) %out
  ret void
}

define void @callee() noinline {
  ret void
}

define ptx_kernel void @calls() {
  call void @callee()
  ret void
}

; Calls are numbered across the module, whichever process compiles them.
define ptx_kernel void @calls_indirectly(ptr %callee) {
  call void %callee()
  ret void
}

declare void @external()

define ptx_kernel void @calls_again() {
  call void @external()
  call void @callee()
  ret void
}

define ptx_kernel void @pastes_a_call() {
  call void asm sideeffect "// callseq 7", ""()
  ret void
}

declare void @variadic(...)

define ptx_kernel void @calls_variadic() {
  call void (...) @variadic(i32 1)
  ret void
}

define ptx_kernel void @drops_a_table() {
  %dead = load i32, ptr addrspace(1) @table
  ret void
}

; With this use gone, the variable is declared inside the next kernel.
define ptx_kernel void @drops_common() {
  %dead = load i32, ptr addrspace(3) @common
  ret void
}

define ptx_kernel void @keeps_common() {
  store volatile i32 1, ptr addrspace(3) @common
  ret void
}

define ptx_kernel void @last(ptr addrspace(1) %out, i1 %c) {
  %slot = alloca i32
  br i1 %c, label %then, label %exit
then:
  store volatile i32 1, ptr %slot
  br label %exit
exit:
  ret void
}
