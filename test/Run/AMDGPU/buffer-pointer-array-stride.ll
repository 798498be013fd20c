; Elements of an array of <3 x i32> are 16 bytes apart.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0xa0,0xa1,0xa2,0xa3,0xa4,0xa5,0xa6,0xa7 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx90a) %{launch} | FileCheck %s
; CHECK: 0x000000a4

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %rs = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %in, i16 0, i64 32, i32 159744)
  %fp = addrspacecast ptr addrspace(8) %rs to ptr addrspace(7)
  %v = load [2 x <3 x i32>], ptr addrspace(7) %fp, align 16
  %e = extractvalue [2 x <3 x i32>] %v, 1
  %r = extractelement <3 x i32> %e, i32 0
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
