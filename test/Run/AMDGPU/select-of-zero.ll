; A select between a value and zero keeps the sign that it selects.

; DEFINE: %{launch} = --block=4 --arg=zeros:64 --arg=words:0x0,0x80000000,0x3f800000,0xbf800000
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %x = bitcast i32 %a to float
  %less = fcmp olt float %x, 0.0
  %min = select i1 %less, float %x, float 0.0
  %r0 = bitcast float %min to i32
  %more = fcmp ogt float %x, -0.0
  %max = select i1 %more, float %x, float -0.0
  %r1 = bitcast float %max to i32
  %negative = fcmp ult float %x, 0.0
  %clamped = select i1 %negative, float 0.0, float %x

  %o0 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store float %clamped, ptr addrspace(1) %o2

  %zero = load volatile float, ptr addrspace(1) %in
  %below = fcmp nnan olt float %x, %zero
  %lower = select nnan i1 %below, float %x, float %zero
  %o3 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store float %lower, ptr addrspace(1) %o3
  ret void
}
