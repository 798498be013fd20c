; The low half of a wide sum is uniform and the high half is not.

; RUN: %compare --gpu=gfx942,gfx1100,gfx1201 -O0 -O3 --block=8 --arg=zeros:256 --arg=words:0xffffffff,0xffffffff,1,2

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %uniform = load i128, ptr addrspace(1) %in
  %lane = zext i32 %id to i128
  %high = shl i128 %lane, 64
  %difference = sub i128 %high, %uniform
  store i128 %difference, ptr addrspace(1) %to
  %other = or i128 %high, 5
  %sum = add i128 %other, %uniform
  %next = getelementptr i8, ptr addrspace(1) %to, i32 16
  store i128 %sum, ptr addrspace(1) %next
  ret void
}
