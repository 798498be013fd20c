; Both lanes come from the first word.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1100 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %words = load <2 x i32>, ptr addrspace(1) %from
  %word = extractelement <2 x i32> %words, i32 0
  %half = trunc i32 %word to i16
  %one = insertelement <2 x i16> poison, i16 %half, i32 0
  %both = insertelement <2 x i16> %one, i16 %half, i32 1
  store <2 x i16> %both, ptr addrspace(1) %to
  %rest = getelementptr i8, ptr addrspace(1) %to, i32 64
  store <2 x i32> %words, ptr addrspace(1) %rest
  ret void
}
