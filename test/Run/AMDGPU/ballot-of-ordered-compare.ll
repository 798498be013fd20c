; A NaN is not "ordered and unequal" in a ballot.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %bits = load i32, ptr addrspace(1) %from
  %odd = trunc i32 %bits to i1
  %x = select i1 %odd, float 0x7FF8000000000000, float 2.0
  %differs = fcmp one float %x, 0.0
  %lanes = call i64 @llvm.amdgcn.ballot.i64(i1 %differs)
  store i64 %lanes, ptr addrspace(1) %to
  ret void
}
