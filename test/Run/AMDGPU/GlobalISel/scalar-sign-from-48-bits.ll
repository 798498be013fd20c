; Both words of the source count.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768 --arg=words:5,0x8001

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i64 %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %up = shl i64 %x, 16
  %down = ashr i64 %up, 16
  store i64 %down, ptr addrspace(1) %to
  ret void
}
