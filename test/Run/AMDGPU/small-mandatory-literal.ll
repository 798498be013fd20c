; The literal of v_fmamk is its value, even if that is the code of a constant.

; RUN: %compare --gpu=gfx1030,gfx1100 -O1 --block=8 --arg=zeros:256 --arg=random:256:f16
; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -filetype=obj %s -o - | llvm-objdump -d - | FileCheck %s
; CHECK: v_fmamk_f16 {{.*}}, 0x80,

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %x = load half, ptr addrspace(1) %from
  %r = call half @llvm.fma.f16(half %x, half 0xH0080, half 0.0)
  store half %r, ptr addrspace(1) %to
  ret void
}
