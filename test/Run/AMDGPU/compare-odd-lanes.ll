; Three-way compares of vectors whose lanes have odd sizes.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=8 --arg=zeros:256 --arg=random:512

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr [2 x <3 x i64>], ptr addrspace(1) %in, i32 %id
  %next = getelementptr i8, ptr addrspace(1) %own, i32 32
  %x = load <3 x i64>, ptr addrspace(1) %own
  %y = load <3 x i64>, ptr addrspace(1) %next
  %a = trunc <3 x i64> %x to <3 x i48>
  %b = trunc <3 x i64> %y to <3 x i48>
  %order = call <3 x i64> @llvm.ucmp.v3i64.v3i48(<3 x i48> %a, <3 x i48> %b)
  %slot = getelementptr <3 x i64>, ptr addrspace(1) %out, i32 %id
  store <3 x i64> %order, ptr addrspace(1) %slot
  ret void
}
