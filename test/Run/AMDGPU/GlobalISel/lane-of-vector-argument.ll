; Loading one lane in place of the vector must not need a 64-bit multiply.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 \
; RUN:   --block=64 --arg=zeros:2048 --arg=random:2048 \
; RUN:   --arg=bytes:01000000020000000300000004000000 --arg=i32:6

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in,
                             <4 x i32> %vector, i32 %index) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %lane = and i32 %index, 3
  %picked = extractelement <4 x i32> %vector, i32 %lane
  store i32 %picked, ptr addrspace(1) %to
  ret void
}
