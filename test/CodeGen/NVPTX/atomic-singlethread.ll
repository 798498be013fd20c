; PTX has no thread scope.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK: ld.relaxed.cta.global.b32
define ptx_kernel void @k(ptr %p, ptr %out) {
entry:
  %r = load atomic i32, ptr %p syncscope("singlethread") monotonic, align 4
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: signal_fence(
; CHECK-NOT: {{fence\.|membar}}
; CHECK: ret;
define void @signal_fence() {
  fence syncscope("singlethread") seq_cst
  ret void
}
