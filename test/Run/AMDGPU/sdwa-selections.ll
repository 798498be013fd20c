; Sign extensions that SDWA cannot express.

; DEFINE: %{launch} = --block=64 --arg=zeros:512 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1030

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

  %high = ashr i32 %a, 16
  %f = bitcast i32 %high to float
  %less = fcmp olt float %f, 0.0
  %r0 = zext i1 %less to i32
  %byte = ashr i32 %b, 24
  %word = and i32 %byte, 65535
  %r1 = add i32 %word, %c

  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  ret void
}
