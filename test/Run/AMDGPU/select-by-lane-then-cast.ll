; An operation on the bits of a select of constant lanes.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [128 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %bytes = load <4 x i8>, ptr addrspace(1) %from
  %odd = trunc <4 x i8> %bytes to <4 x i1>
  %lanes = select <4 x i1> %odd, <4 x i16> splat (i16 5), <4 x i16> splat (i16 9)
  %whole = bitcast <4 x i16> %lanes to i64
  %sum = add i64 %whole, 3
  store i64 %sum, ptr addrspace(1) %to
  ret void
}
