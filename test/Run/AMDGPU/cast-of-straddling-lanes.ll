; A constant keeps its bits when its lanes straddle those of the new type.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %own = load <3 x i32>, ptr addrspace(1) %from
  %words = bitcast <2 x i48> <i48 u0x123456789ABC, i48 u0x0FEDCBA98765> to <3 x i32>
  %sum = add <3 x i32> %own, %words
  store <3 x i32> %sum, ptr addrspace(1) %to
  ret void
}
