; Workers compile the independent kernels, and the output is the serial one.
; RUN: split-file %s %t

; DEFINE: %{flags} =
; DEFINE: %{name} =
; DEFINE: %{llc} = llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %{flags} %t/%{name}.ll
; DEFINE: %{same} = %{llc} -o %t/1.s 2> %t/1.err && %{llc} -lanewise-jobs=3 -o %t/3.s 2> %t/3.err \
; DEFINE:   && cmp %t/1.s %t/3.s && cmp %t/1.err %t/3.err \
; DEFINE:   && %{llc} -filetype=obj -o %t/1.o && %{llc} -lanewise-jobs=3 -filetype=obj -o %t/3.o \
; DEFINE:   && cmp %t/1.o %t/3.o \
; DEFINE:   && %{llc} -lanewise-jobs=3 -lanewise-report-jobs -o %t/3.s 2>&1 \
; DEFINE:   | FileCheck %s --allow-empty --implicit-check-not=jobs:

; REDEFINE: %{name} = mixed
; RUN: %{same} --check-prefixes=MIXED,DROPS
; RUN: ld.lld -shared %t/3.o -o %t/3.hsaco
; RUN: llvm-gpu-run %t/3.hsaco --kernel=reads_table --block=2 --arg=zeros:8 --print=0 | FileCheck %s --check-prefix=RESULT
; RESULT: {{0*}}b {{(0x)?0*}}16
; REDEFINE: %{flags} = -addrsig -function-sections -asm-verbose=false
; RUN: %{same} --check-prefix=MIXED
; REDEFINE: %{flags} = -mtriple=amdgcn -mcpu=gfx1010
; RUN: %{same} --check-prefixes=MIXED,DROPS
; MIXED: compiled in one of 3 jobs: reads_table
; MIXED: compiled in one of 3 jobs: in_comdat
; DROPS: compiled in one of 3 jobs: drops_a_global
; MIXED: compiled in one of 3 jobs: with_asm

; A kernel may call functions that compile alike in every process.
; REDEFINE: %{name} = calls
; REDEFINE: %{flags} =
; RUN: %{same} --check-prefix=CALLS
; RUN: ld.lld -shared --defsym=external=0 %t/3.o -o %t/3.hsaco
; RUN: llvm-gpu-run %t/3.hsaco --kernel=reorders --block=1 --arg=zeros:4 --print=0 | FileCheck %s --check-prefix=CALLED
; CALLED: {{0*}}2a
; REDEFINE: %{flags} = -mtriple=amdgcn -mcpu=gfx1100
; RUN: %{same} --check-prefix=CALLS
; CALLS: jobs: reorders
; CALLS: jobs: nested

; With its only call gone, a function is not printed, and takes no number.
; REDEFINE: %{name} = numbers
; REDEFINE: %{flags} =
; RUN: %{same} --check-prefix=NUMBERS
; NUMBERS-COUNT-9: jobs:

; The LDS that replaces a private array is not printed.
; REDEFINE: %{name} = promoted
; RUN: %{same} --check-prefix=PROMOTED
; RUN: FileCheck %s --check-prefix=LDS < %t/3.s
; PROMOTED: jobs: promoted
; PROMOTED: jobs: plain
; LDS: ds_write_b16

; A label that is numbered across functions matters only in text.
; REDEFINE: %{name} = far
; REDEFINE: %{flags} = -amdgpu-s-branch-bits=4
; RUN: %{same} --check-prefix=FAR
; RUN: %{llc} -lanewise-jobs=2 -lanewise-report-jobs -filetype=obj -o %t/3.o 2>&1 | FileCheck %s --check-prefixes=FAR,FAR-OBJECT
; FAR-OBJECT: jobs: far
; FAR: jobs: near

; The whole module is compiled in one process.
; REDEFINE: %{flags} = -pass-remarks-analysis=kernel-resource-usage
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{flags} = -mtriple=amdgcn-amd-amdpal
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{flags} = -function-sections -unique-section-names=false
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{flags} = -force-dwarf-frame-section
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{flags} = -print-after=amdgpu-isel
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{flags} =
; REDEFINE: %{name} = directive
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{name} = fat-pointer
; RUN: %{same} --check-prefix=NONE
; REDEFINE: %{name} = debug
; RUN: %{same} --check-prefix=NONE
; NONE-NOT: compiled in

; Diagnostics come once and in order, and an error leaves no output.
; REDEFINE: %{name} = warnings
; RUN: %{same} --check-prefix=WARNINGS
; WARNINGS: stack frame size {{.*}} 'first'
; WARNINGS-NEXT: stack frame size {{.*}} 'second'
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -lanewise-jobs=2 %t/error.ll -o %t/error.s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=FAILS --implicit-check-not=ERROR:
; RUN: not ls %t/error.s
; FAILS: ERROR: {{.*}}llvm.amdgcn.mfma.f32.4x4x1f32

;--- mixed.ll
$in_comdat = comdat any
@table = protected addrspace(1) global [2 x i32] [i32 11, i32 22]
@unread = protected addrspace(1) global i32 0
@llvm.used = appending global [1 x ptr] [ptr @retained], section "llvm.metadata"

define amdgpu_kernel void @reads_table(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) @table, i32 %id
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %v = load i32, ptr addrspace(1) %from
  store i32 %v, ptr addrspace(1) %to
  ret void
}

; The call saves less than compiling this twice would cost.
define internal void @callee(ptr addrspace(1) %out) noinline {
  store i32 1, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @calls(ptr addrspace(1) %out) {
  call void @callee(ptr addrspace(1) %out)
  ret void
}

define weak_odr amdgpu_kernel void @in_comdat(ptr addrspace(1) %out, i32 %n) comdat {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

define amdgpu_kernel void @drops_a_global() {
  %dead = load i32, ptr addrspace(1) @unread
  ret void
}

define amdgpu_kernel void @with_asm() {
  call void asm sideeffect "v_mov_b32 v1, 0.5", "~{v1}"()
  ret void
}

define amdgpu_kernel void @with_unique_id() {
  call void asm sideeffect "label${:uid}: s_nop 0", ""()
  ret void
}

define amdgpu_kernel void @retained() {
  ret void
}

define amdgpu_kernel void @in_section() section ".text.mine" {
  ret void
}

;--- calls.ll
@address = protected addrspace(1) global ptr @escapes

declare void @external()

define internal i32 @first() noinline {
  ret i32 40
}

define internal i32 @second() noinline {
  ret i32 2
}

; The structurizer puts the blocks in another order, and so the callees.
define amdgpu_kernel void @reorders(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %is_first = icmp eq i32 %id, 0
  br i1 %is_first, label %early, label %exit
late:
  %b = call i32 @second()
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  br label %exit
early:
  %a = call i32 @first()
  %large = icmp ugt i32 %a, 7
  br i1 %large, label %late, label %exit
exit:
  ret void
}

define private i32 @outer() noinline {
  %v = call i32 @first()
  ret i32 %v
}

define amdgpu_kernel void @nested(ptr addrspace(1) %out) {
  %v = call i32 @outer()
  store i32 %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @calls_external() {
  call void @external()
  ret void
}

define amdgpu_kernel void @calls_indirectly(ptr %callee) {
  call void %callee()
  ret void
}

define internal void @recursive() noinline {
  call void @recursive()
  ret void
}

define amdgpu_kernel void @calls_recursive() {
  call void @recursive()
  ret void
}

define internal void @escapes() noinline {
  ret void
}

define amdgpu_kernel void @calls_escaping() {
  call void @escapes()
  ret void
}

define internal void @mixed() noinline norecurse {
  ret void
}

define amdgpu_kernel void @calls_both_ways() {
  call void @mixed()
  tail call void @mixed()
  ret void
}

;--- numbers.ll
define internal i32 @unused() noinline memory(none) nounwind willreturn {
  ret i32 1
}

define amdgpu_kernel void @drops_a_call() {
  %dead = call i32 @unused()
  ret void
}

define amdgpu_kernel void @k1() { ret void }
define amdgpu_kernel void @k2() { ret void }
define amdgpu_kernel void @k3() { ret void }
define amdgpu_kernel void @k4() { ret void }
define amdgpu_kernel void @k5() { ret void }
define amdgpu_kernel void @k6() { ret void }
define amdgpu_kernel void @k7() { ret void }
define amdgpu_kernel void @k8() { ret void }

; This is function 9, and a worker takes it for 10.
define amdgpu_kernel void @loops(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next_i, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %next_j, %inner ]
  store volatile i32 %j, ptr addrspace(1) %out
  %next_j = add i32 %j, 1
  %more_j = icmp ult i32 %next_j, %n
  br i1 %more_j, label %inner, label %latch
latch:
  %next_i = add i32 %i, 1
  %more_i = icmp ult i32 %next_i, %n
  br i1 %more_i, label %outer, label %exit
exit:
  ret void
}

;--- promoted.ll
define amdgpu_kernel void @promoted(ptr addrspace(1) %out, i32 %i) "amdgpu-flat-work-group-size"="1,64" {
  %array = alloca { i16, [3 x i32] }, addrspace(5)
  %element = getelementptr inbounds i16, ptr addrspace(5) %array, i32 %i
  store i16 1, ptr addrspace(5) %element
  %v = load i16, ptr addrspace(5) %array
  store i16 %v, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @plain() {
  ret void
}

;--- far.ll
define amdgpu_kernel void @far(i32 %n) {
  %skip = icmp eq i32 %n, 0
  br i1 %skip, label %exit, label %long
long:
  call void asm sideeffect "s_nop 0\0As_nop 0\0As_nop 0\0As_nop 0\0As_nop 0\0As_nop 0\0As_nop 0\0As_nop 0", ""()
  br label %exit
exit:
  ret void
}

define amdgpu_kernel void @near() {
  ret void
}

;--- directive.ll
define amdgpu_kernel void @sets() {
  call void asm sideeffect ".set count, 3", ""()
  ret void
}

define amdgpu_kernel void @uses() {
  call void asm sideeffect "s_mov_b32 s0, count", "~{s0}"()
  ret void
}

;--- fat-pointer.ll
define amdgpu_kernel void @with_fat_pointer(ptr addrspace(8) %buffer) {
  %p = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  %old = atomicrmw nand ptr addrspace(7) %p, i32 1 monotonic
  ret void
}

define amdgpu_kernel void @plain() {
  ret void
}

;--- debug.ll
define amdgpu_kernel void @described() !dbg !3 {
  ret void, !dbg !4
}

define amdgpu_kernel void @plain() {
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "described", file: !2, type: !DISubroutineType(types: !{}), unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 1, scope: !3)

;--- warnings.ll
define amdgpu_kernel void @first() "warn-stack-size"="1" {
  %slot = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %slot
  ret void
}

define amdgpu_kernel void @second() "warn-stack-size"="1" {
  %slot = alloca i64, addrspace(5)
  store volatile i64 0, ptr addrspace(5) %slot
  store volatile i64 1, ptr addrspace(5) %slot
  ret void
}

;--- error.ll
define amdgpu_kernel void @good() {
  ret void
}

define amdgpu_kernel void @bad(ptr addrspace(1) %out) {
  %r = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float 1.0, float 2.0, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %r, ptr addrspace(1) %out
  ret void
}
