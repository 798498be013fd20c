; The bit stays a bit, though a lane mask is made of it too.

; RUN: %compare %{gisel} --gpu=gfx1201 -O0 -O1 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768 --arg=i32:1

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %x) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %bit = trunc i32 %x to i1
  %frozen = freeze i1 %bit
  %word = load i32, ptr addrspace(1) %from
  %low = trunc i32 %word to i1
  %both = and i1 %low, %frozen
  %either = xor i1 %both, %bit
  %result = zext i1 %either to i32
  store i32 %result, ptr addrspace(1) %to
  ret void
}
