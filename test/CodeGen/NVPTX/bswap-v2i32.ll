; v2i32 is a legal type on sm_100, but has no byte swap.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_100 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_100 %t.ptx

; CHECK-COUNT-2: prmt.b32
define ptx_kernel void @k(ptr noalias readonly %ina, ptr noalias %out) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr inbounds <2 x i32>, ptr %ina, i32 %t
  %a = load <2 x i32>, ptr %pa
  %r = call <2 x i32> @llvm.bswap.v2i32(<2 x i32> %a)
  %q = getelementptr inbounds <2 x i32>, ptr %out, i32 %t
  store <2 x i32> %r, ptr %q
  ret void
}
