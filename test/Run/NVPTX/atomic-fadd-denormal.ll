; atom.add.f32 would flush these denormals.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x3,0x4 --print=0
; RUN: %run(sm_80) %{launch} | FileCheck %s
; RUN: %run(sm_90) %{launch} | FileCheck %s
; CHECK: 0x00000007

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load i32, ptr addrspace(1) %in, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %in, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  store i32 %a, ptr addrspace(1) %out, align 4
  %y = bitcast i32 %b to float
  %old = atomicrmw fadd ptr addrspace(1) %out, float %y monotonic, align 4
  ret void
}
