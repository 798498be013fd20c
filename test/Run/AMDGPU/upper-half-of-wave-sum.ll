; The upper half of a reduction, which is in an SGPR, feeds a 16-bit operation.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %own = load i32, ptr addrspace(1) %from
  %sum = call i32 @llvm.amdgcn.wave.reduce.add.i32(i32 %own, i32 0)
  %upper = lshr i32 %sum, 16
  %byte = trunc i32 %upper to i8
  %negated = sub i8 0, %byte
  store i8 %negated, ptr addrspace(1) %to
  ret void
}
