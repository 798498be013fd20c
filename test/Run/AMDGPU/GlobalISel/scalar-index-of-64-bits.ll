; s_movrels_b64 and s_movreld_b64 take an index in 32-bit registers.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 \
; RUN:   --block=64 --arg=zeros:2048 --arg=random:2048 --arg=i32:3 --arg=i64:77

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in,
                             i32 %index, i64 %value) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %inserted = insertelement <8 x i64> <i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8>, i64 %value, i32 %index
  %other = xor i32 %index, 6
  %picked = extractelement <8 x i64> %inserted, i32 %other
  %low = shufflevector <8 x i64> %inserted, <8 x i64> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %both = insertelement <4 x i64> %low, i64 %picked, i32 0
  store <4 x i64> %both, ptr addrspace(1) %to
  ret void
}
