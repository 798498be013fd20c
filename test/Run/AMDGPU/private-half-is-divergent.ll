; A half loaded from one private address differs between lanes.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %slot = alloca i16, addrspace(5)
  %own = load i16, ptr addrspace(1) %from
  store volatile i16 %own, ptr addrspace(5) %slot
  %again = load volatile i16, ptr addrspace(5) %slot
  %pair = insertelement <2 x i16> <i16 3, i16 poison>, i16 %again, i32 1
  %word = bitcast <2 x i16> %pair to i32
  %square = mul i32 %word, %word
  store i32 %square, ptr addrspace(1) %to
  ret void
}
