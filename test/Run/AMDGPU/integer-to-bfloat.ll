; Rounding to float first would turn this value into a tie.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x1010001 --print=0
; RUN: %run(gfx942) %{launch} | FileCheck %s
; RUN: %run(gfx950) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; CHECK: 0x00004b81

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %x = uitofp i32 %a to bfloat
  %y = bitcast bfloat %x to i16
  %r = zext i16 %y to i32
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
