; Each lane loads its own mask, and so its own table entry.

; RUN: %compare --gpu=gfx942,gfx1100 --block=256 --arg=random:1024 --arg=random:1024 --arg=zeros:1024

define amdgpu_kernel void @k(ptr addrspace(1) %masks, ptr addrspace(1) %table, ptr addrspace(1) %out) !reqd_work_group_size !0 {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %mp = getelementptr i32, ptr addrspace(1) %masks, i32 %tid
  %m = load i32, ptr addrspace(1) %mp
  %mask = shl i32 %m, 6
  %i = and i32 %tid, %mask
  %tp = getelementptr i32, ptr addrspace(1) %table, i32 %i
  %v = load i32, ptr addrspace(1) %tp
  %op = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %v, ptr addrspace(1) %op
  ret void
}


!0 = !{i32 256, i32 1, i32 1}
