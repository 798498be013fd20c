; A three-way compare of six lanes that are wider than its result.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %next = getelementptr i8, ptr addrspace(1) %from, i32 64
  %x = load <6 x i64>, ptr addrspace(1) %from, align 8
  %y = load <6 x i64>, ptr addrspace(1) %next, align 8
  %order = call <6 x i32> @llvm.ucmp.v6i32.v6i64(<6 x i64> %x, <6 x i64> %y)
  store <6 x i32> %order, ptr addrspace(1) %to
  ret void
}
