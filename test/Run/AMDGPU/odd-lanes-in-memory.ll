; Lanes of 24 bits are packed in memory.

; DEFINE: %{launch} = --block=64 --arg=zeros:256 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201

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

  %v = load <4 x i32>, ptr addrspace(1) %pa
  %narrow = trunc <4 x i32> %v to <4 x i24>
  store <4 x i24> %narrow, ptr addrspace(1) %pa
  %cast = bitcast <4 x i24> %narrow to <3 x i32>
  %r0 = extractelement <3 x i32> %cast, i32 1

  %o0 = getelementptr [1 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  ret void
}
