; An integer keeps only the bits that fit in a pointer, and the reverse.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1201 \
; RUN:   --block=64 --arg=zeros:2048 --arg=random:2048

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [32 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [32 x i8], ptr addrspace(1) %out, i32 %id
  %wide = load i64, ptr addrspace(1) %from
  %short = inttoptr i64 %wide to ptr addrspace(3)
  %back = ptrtoint ptr addrspace(3) %short to i64
  store i64 %back, ptr addrspace(1) %to
  %long = load ptr addrspace(1), ptr addrspace(1) %from
  %low = ptrtoint ptr addrspace(1) %long to i32
  %again = inttoptr i32 %low to ptr addrspace(1)
  %next = getelementptr i8, ptr addrspace(1) %to, i32 8
  store ptr addrspace(1) %again, ptr addrspace(1) %next
  ret void
}
