; A lane of -0 keeps its sign next to the upper half of a word.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %pair = load <2 x half>, ptr addrspace(1) %from
  %mixed = insertelement <2 x half> %pair, half -0.0, i32 0
  %four = load <4 x half>, ptr addrspace(1) %from
  %picked = shufflevector <4 x half> %four, <4 x half> splat (half -0.0), <2 x i32> <i32 4, i32 3>
  %next = getelementptr i8, ptr addrspace(1) %to, i32 4
  store <2 x half> %mixed, ptr addrspace(1) %to
  store <2 x half> %picked, ptr addrspace(1) %next
  ret void
}
