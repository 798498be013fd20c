; A dword made of a uniform half and a per-lane one holds both, and a lane of -0
; keeps its sign.

; DEFINE: %{launch} = --block=4 --arg=zeros:32 --arg=words:0x22221111,0x44443333,0x66665555
; RUN: %compare %{launch} --gpu=gfx942,gfx1100,gfx1201 -O0 -O2

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) noalias %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %shared = getelementptr i16, ptr addrspace(1) %in, i32 5
  %uniform = load i16, ptr addrspace(1) %shared, align 2
  %own = getelementptr i16, ptr addrspace(1) %in, i32 %id
  %divergent = load i16, ptr addrspace(1) %own
  %low = insertelement <2 x i16> poison, i16 %uniform, i32 0
  %pair = insertelement <2 x i16> %low, i16 %divergent, i32 1
  %o0 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store volatile <2 x i16> %pair, ptr addrspace(1) %o0

  %half = bitcast i16 %divergent to half
  %signed = insertelement <2 x half> splat (half -0.0), half %half, i32 0
  %o1 = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store volatile <2 x half> %signed, ptr addrspace(1) %o1
  ret void
}
