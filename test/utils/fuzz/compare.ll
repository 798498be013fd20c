; DEFINE: %{xor} = %s --kernel=xor --gpu=sm_90 --arg=words:6,3

; RUN: %{fuzz} compare %{xor} -O0 -O3 | FileCheck %s --check-prefix=RIGHT --match-full-lines
; RIGHT:      sm_90 -O0: stock: agrees
; RIGHT-NEXT: sm_90 -O0: ours: agrees
; RIGHT-NEXT: sm_90 -O3: stock: agrees
; RIGHT-NEXT: sm_90 -O3: ours: agrees
; RIGHT-NEXT: PASS

; RUN: %{fuzz} compare %{xor} --lazy-stock | FileCheck %s --check-prefix=LAZY --implicit-check-not=stock
; LAZY: ours: agrees
; RUN: not %{fuzz} compare %{xor} %{faulty} --lazy-stock | FileCheck %s --check-prefix=OURS --match-full-lines

; A fault of ours alone fails even with --allow-inherited, and its optimization is named.
; RUN: not %{fuzz} compare %{xor} %{faulty} --allow-inherited | FileCheck %s --check-prefix=OURS --match-full-lines
; OURS:      sm_90 -O2: stock: agrees
; OURS-NEXT: sm_90 -O2: ours: wrong value: argument 0 has 0x00000007 at byte 0, not 0x00000005 (1 wrong in all)
; OURS-NEXT: sm_90 -O2: it is right with -lanewise-disable=xor-to-or
; OURS-NEXT: FAIL

; RUN: not %{fuzz} compare %{xor} %{faulty} --stock-bin=%S/Inputs/faulty | FileCheck %s --check-prefix=BOTH -DEND=FAIL
; RUN: %{fuzz} compare %{xor} %{faulty} --stock-bin=%S/Inputs/faulty --allow-inherited | FileCheck %s --check-prefix=BOTH -DEND=PASS
; BOTH:      stock has this fault too
; BOTH-NEXT: [[END]]

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @xor(ptr %p) {
  %both = load <2 x i32>, ptr %p
  %result = call i32 @llvm.vector.reduce.xor.v2i32(<2 x i32> %both)
  store i32 %result, ptr %p
  ret void
}

; The back end fuses these, which the flags allow and the reference does not do.
; DEFINE: %{fused} = %s --kernel=fused --gpu=sm_90 --arg=words:0x3f800001,0x3f7ffffe
; RUN: not %{fuzz} compare %{fused} | FileCheck %s --check-prefix=OPEN
; RUN: %{fuzz} compare %{fused} --tolerance=0:f32:1e-6
; OPEN: note: the kernel may have more than one right result
define ptx_kernel void @fused(ptr %p) {
  %second = getelementptr float, ptr %p, i32 1
  %a = load float, ptr %p
  %b = load float, ptr %second
  %product = fmul contract float %a, %b
  %result = fadd contract float %product, -1.0
  store float %result, ptr %p
  ret void
}

; RUN: not %{fuzz} compare %s --kernel=xor --gpu=sm_90 --arg=zeros:4 2>&1 | FileCheck %s --check-prefix=SHORT
; SHORT: error: the reference run failed: out of bounds
; RUN: not %{fuzz} compare %s --kernel=xor --gpu=sm_90 --arg=i64:0 2>&1 | FileCheck %s --check-prefix=NOTHING
; NOTHING: error: there is nothing to compare
; RUN: not %{fuzz} compare %s --kernel=xor --gpu=radeon --arg=zeros:8 2>&1 | FileCheck %s --check-prefix=GPU
; GPU: error: unknown GPU 'radeon'
; RUN: not %{fuzz} compare %t.missing --gpu=sm_90 --arg=zeros:8 2>&1 | FileCheck %s --check-prefix=FILE
; FILE: error: {{.*}}.missing: No such file
