; A dword made of a uniform half and a per-lane one holds both, and a lane of -0
; keeps its sign.

; DEFINE: %{launch} = --block=4 --arg=zeros:64 --arg=words:0x22221111,0x44443333,0x66665555
; RUN: %compare %{launch} --gpu=gfx942,gfx1100,gfx1201 -O0 -O2

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) noalias %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %shared = getelementptr i16, ptr addrspace(1) %in, i32 4
  %uniform = load i16, ptr addrspace(1) %shared
  %own = getelementptr i16, ptr addrspace(1) %in, i32 %id
  %divergent = load i16, ptr addrspace(1) %own
  %one = insertelement <4 x i16> poison, i16 %uniform, i32 0
  %two = insertelement <4 x i16> %one, i16 %divergent, i32 1
  %three = insertelement <4 x i16> %two, i16 %divergent, i32 2
  %mixed = insertelement <4 x i16> %three, i16 %divergent, i32 3
  %double = bitcast <4 x i16> %mixed to double
  %zero = fcmp oeq double %double, 0.0
  %nonzero = select i1 %zero, double 1.0, double %double
  %o0 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store double %nonzero, ptr addrspace(1) %o0

  %half = bitcast i16 %divergent to half
  %signed = insertelement <2 x half> splat (half -0.0), half %half, i32 0
  %o1 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store volatile <2 x half> %signed, ptr addrspace(1) %o1
  ret void
}
