; V_BFE takes its width modulo 32.

; RUN: %compare %{gisel} --gpu=gfx90a,gfx1100 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x = load i64, ptr addrspace(1) %from
  %shifted = lshr i64 %x, 1
  %field = and i64 %shifted, 4294967295
  store i64 %field, ptr addrspace(1) %to
  ret void
}
