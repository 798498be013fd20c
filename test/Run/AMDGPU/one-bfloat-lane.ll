; A vector of bfloat of which only the first lane is set.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %x = load bfloat, ptr addrspace(1) %from
  %pair = insertelement <2 x bfloat> poison, bfloat %x, i32 0
  %both = shufflevector <2 x bfloat> %pair, <2 x bfloat> poison, <2 x i32> zeroinitializer
  store <2 x bfloat> %both, ptr addrspace(1) %to
  %four = insertelement <4 x bfloat> poison, bfloat %x, i32 0
  %all = shufflevector <4 x bfloat> %four, <4 x bfloat> poison, <4 x i32> zeroinitializer
  %next = getelementptr i8, ptr addrspace(1) %to, i32 8
  store <4 x bfloat> %all, ptr addrspace(1) %next
  ret void
}
