; A weak cmpxchg reports failure too.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x5 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx90a) %{launch} | FileCheck %s
; CHECK: 0x000000de

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %rs = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 4, i32 159744)
  %fp = addrspacecast ptr addrspace(8) %rs to ptr addrspace(7)
  %v = cmpxchg weak ptr addrspace(7) %fp, i32 8, i32 9 monotonic monotonic, align 4
  %ok = extractvalue { i32, i1 } %v, 1
  %r = select i1 %ok, i32 111, i32 222
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
