; Lanes of 33 bits pass through a call.

; DEFINE: %{launch} = --block=64 --arg=zeros:512 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1100

define <2 x i33> @swap(<2 x i33> %v) noinline {
  %r = shufflevector <2 x i33> %v, <2 x i33> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i33> %r
}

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

  %v = load <2 x i64>, ptr addrspace(1) %pa
  %narrow = trunc <2 x i64> %v to <2 x i33>
  %swapped = call <2 x i33> @swap(<2 x i33> %narrow)
  %lane = extractelement <2 x i33> %swapped, i32 0
  %wide = sext i33 %lane to i64
  %wide.0 = lshr i64 %wide, 0
  %r0 = trunc i64 %wide.0 to i32
  %wide.1 = lshr i64 %wide, 32
  %r1 = trunc i64 %wide.1 to i32

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}
