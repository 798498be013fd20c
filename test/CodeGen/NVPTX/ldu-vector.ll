; A type that ldu lacks is loaded like any read-only data.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK: ld.global.nc.v4.b32
define ptx_kernel void @k(ptr addrspace(1) %p, ptr %out) {
entry:
  %v = call <8 x half> @llvm.nvvm.ldu.global.f.v8f16.p1(ptr addrspace(1) %p, i32 16)
  store <8 x half> %v, ptr %out
  ret void
}
