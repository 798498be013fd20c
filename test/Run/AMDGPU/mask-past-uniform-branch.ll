; A boolean that one lane sets behind a uniform branch stays false in the others.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1201 -O0 -O3 \
; RUN:   --block=8 --arg=zeros:1024 --arg=random:1024 --arg=i32:5

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %to = getelementptr [128 x i8], ptr addrspace(1) %out, i32 %id
  %is.first = icmp eq i32 %id, 0
  br i1 %is.first, label %first, label %join
first:
  %is.small = icmp ult i32 %n, 3
  br i1 %is.small, label %join, label %large
large:
  store volatile i32 7, ptr addrspace(1) %out
  br label %join
join:
  %came = phi i1 [ false, %entry ], [ false, %first ], [ true, %large ]
  %word = zext i1 %came to i32
  %slot = getelementptr i32, ptr addrspace(1) %to, i32 1
  store i32 %word, ptr addrspace(1) %slot
  ret void
}
