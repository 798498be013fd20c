; Packed canonicalize compiles.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-COUNT-2: mul.rn.f16
define ptx_kernel void @k(ptr noalias readonly %ina, ptr noalias %out) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr inbounds <2 x half>, ptr %ina, i32 %t
  %a = load <2 x half>, ptr %pa
  %r = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %a)
  %q = getelementptr inbounds <2 x half>, ptr %out, i32 %t
  store <2 x half> %r, ptr %q
  ret void
}
