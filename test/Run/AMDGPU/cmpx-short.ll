; Only the lanes that pass the compare store.

; DEFINE: %{launch} = --block=64 --arg=zeros:256 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201,gfx1100-w64
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -pass-remarks=lanewise-cmpx-short -filetype=null %s 2>&1 | FileCheck %s
; CHECK: remark

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %pd = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 3
  %d = load volatile i32, ptr addrspace(1) %pd

  %less = icmp ult i32 %a, %b
  br i1 %less, label %then, label %join
then:
  store volatile i32 %c, ptr addrspace(1) %pd
  br label %join
join:
  %r0 = load volatile i32, ptr addrspace(1) %pd

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}
