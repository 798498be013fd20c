; atom cannot address local memory, which no other thread sees anyway.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 -O0 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-NOT: atom.
; CHECK: setp.eq
; CHECK-NOT: atom.
define ptx_kernel void @k(ptr %out, i32 %i) {
entry:
  %slots = alloca [8 x i32]
  store [8 x i32] zeroinitializer, ptr %slots
  %p = getelementptr inbounds i32, ptr %slots, i32 %i
  %pair = cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  store i32 %old, ptr %out
  ret void
}
