; An unsigned field of a value that is all sign bits has zeros above it.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %own = load i32, ptr addrspace(1) %from
  %sign = ashr i32 %own, 31
  %field = call i32 @llvm.amdgcn.ubfe.i32(i32 %sign, i32 0, i32 4)
  store i32 %field, ptr addrspace(1) %to
  ret void
}
