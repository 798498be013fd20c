; ld.global.nc is neither volatile nor atomic.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx

; CHECK-LABEL: .entry k(
; CHECK-COUNT-2: ld.volatile.global.b32
define ptx_kernel void @k(ptr addrspace(1) noalias readonly %p, ptr addrspace(1) %out) {
entry:
  %a = load volatile i32, ptr addrspace(1) %p
  %b = load volatile i32, ptr addrspace(1) %p
  %r = add i32 %a, %b
  store i32 %r, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: .entry others(
; CHECK: ld.acquire.sys.global.b32
; CHECK: ld.volatile.global.v2.b32
; CHECK: ld.volatile.global.b16
; CHECK: ld.global.nc.b64
define ptx_kernel void @others(ptr addrspace(1) noalias readonly %p, ptr addrspace(1) %out) {
  %atomic = load atomic i32, ptr addrspace(1) %p acquire, align 4
  store volatile i32 %atomic, ptr addrspace(1) %out
  %vector = load volatile <2 x i32>, ptr addrspace(1) %p
  store volatile <2 x i32> %vector, ptr addrspace(1) %out
  %tagged = load volatile i16, ptr addrspace(1) %p, !invariant.load !{}
  store volatile i16 %tagged, ptr addrspace(1) %out
  %plain = load i64, ptr addrspace(1) %p
  store volatile i64 %plain, ptr addrspace(1) %out
  ret void
}
