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
; RUN: %{same} --check-prefix=MIXED
; RUN: ld.lld -shared %t/3.o -o %t/3.hsaco
; RUN: llvm-gpu-run %t/3.hsaco --kernel=reads_table --block=2 --arg=zeros:8 --print=0 | FileCheck %s --check-prefix=RESULT
; RESULT: {{0*}}b {{(0x)?0*}}16
; REDEFINE: %{flags} = -addrsig -function-sections -asm-verbose=false
; RUN: %{same} --check-prefix=MIXED
; REDEFINE: %{flags} = -mtriple=amdgcn -mcpu=gfx1010
; RUN: %{same} --check-prefix=MIXED
; MIXED: compiled in one of 3 jobs: reads_table
; MIXED: compiled in one of 3 jobs: in_comdat
; MIXED: compiled in one of 3 jobs: with_asm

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
