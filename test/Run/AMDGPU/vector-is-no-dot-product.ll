; A sum of products of byte vectors is not a dot product.

; RUN: %compare --gpu=gfx90a,gfx950,gfx1100 -O3 --block=8 --arg=zeros:256 --arg=random:256

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %a = load <4 x i8>, ptr addrspace(1) %in
  %product = mul <4 x i8> %a, %a
  %sum = add <4 x i8> %a, %product
  %total = add <4 x i8> %product, %sum
  %low = extractelement <4 x i8> %total, i32 0
  %high = extractelement <4 x i8> %total, i32 1
  %either = or i8 %low, %high
  store i8 %either, ptr addrspace(1) %to
  ret void
}
