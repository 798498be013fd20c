; Vectors of five to seven halves are converted apart from their loads.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %p5 = getelementptr i8, ptr addrspace(1) %from, i32 0
  %h5 = load <5 x half>, ptr addrspace(1) %p5
  %f5 = fpext <5 x half> %h5 to <5 x float>
  %i5 = call <5 x i32> @llvm.fptosi.sat.v5i32(<5 x float> %f5)
  %q5 = getelementptr i8, ptr addrspace(1) %to, i32 0
  store <5 x i32> %i5, ptr addrspace(1) %q5
  %p6 = getelementptr i8, ptr addrspace(1) %from, i32 16
  %h6 = load <6 x half>, ptr addrspace(1) %p6
  %f6 = fpext <6 x half> %h6 to <6 x float>
  %i6 = call <6 x i32> @llvm.fptosi.sat.v6i32(<6 x float> %f6)
  %q6 = getelementptr i8, ptr addrspace(1) %to, i32 32
  store <6 x i32> %i6, ptr addrspace(1) %q6
  %p7 = getelementptr i8, ptr addrspace(1) %from, i32 32
  %h7 = load <7 x half>, ptr addrspace(1) %p7
  %f7 = fpext <7 x half> %h7 to <7 x float>
  %i7 = call <7 x i32> @llvm.fptosi.sat.v7i32(<7 x float> %f7)
  %q7 = getelementptr i8, ptr addrspace(1) %to, i32 64
  store <7 x i32> %i7, ptr addrspace(1) %q7
  ret void
}
