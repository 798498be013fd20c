; A phi of one extension, made on each path, is folded into the address.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -stop-after=amdgpu-late-codegenprepare %s -o - | FileCheck %s
; RUN: %compare --gpu=gfx942,gfx1201 --block=8 --arg=zeros:64 --arg=random:64 --arg=i32:0
; RUN: %compare --gpu=gfx942,gfx1201 --block=8 --arg=zeros:64 --arg=random:64 --arg=i32:3

; CHECK-LABEL: @k(
; CHECK-NOT: phi i64
define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = add i32 %id, %n
  %other = add i32 %index, 1
  %reads = icmp ne i32 %n, 0
  br i1 %reads, label %read, label %skip
read:
  %a = sext i32 %index to i64
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %a
  %v = load volatile i32, ptr addrspace(1) %from
  br label %join
skip:
  %b = sext i32 %index to i64
  call void asm sideeffect "", ""()
  br label %join
join:
  %wide = phi i64 [ %a, %read ], [ %b, %skip ]
  %value = phi i32 [ %v, %read ], [ 7, %skip ]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %wide
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @other_operand(
; CHECK: phi i64
define amdgpu_kernel void @other_operand(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = add i32 %id, %n
  %other = add i32 %index, 1
  %reads = icmp ne i32 %n, 0
  br i1 %reads, label %read, label %skip
read:
  %a = sext i32 %index to i64
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %a
  %v = load volatile i32, ptr addrspace(1) %from
  br label %join
skip:
  %b = sext i32 %other to i64
  call void asm sideeffect "", ""()
  br label %join
join:
  %wide = phi i64 [ %a, %read ], [ %b, %skip ]
  %value = phi i32 [ %v, %read ], [ 7, %skip ]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %wide
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: @other_extension(
; CHECK: phi i64
define amdgpu_kernel void @other_extension(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = add i32 %id, %n
  %other = add i32 %index, 1
  %reads = icmp ne i32 %n, 0
  br i1 %reads, label %read, label %skip
read:
  %a = sext i32 %index to i64
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %a
  %v = load volatile i32, ptr addrspace(1) %from
  br label %join
skip:
  %b = zext i32 %index to i64
  call void asm sideeffect "", ""()
  br label %join
join:
  %wide = phi i64 [ %a, %read ], [ %b, %skip ]
  %value = phi i32 [ %v, %read ], [ 7, %skip ]
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %wide
  store i32 %value, ptr addrspace(1) %to
  ret void
}
