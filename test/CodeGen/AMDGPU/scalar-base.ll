; An SGPR base and a 32-bit lane offset, only where the lanes are provably within 4 GiB.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -lanewise-disable=scalar-base %s -o - \
; RUN:   | FileCheck %s --check-prefix=OFF
; OFF-LABEL: uniform_index:
; OFF: global_store_dword v[{{.*}}, off
; OFF: s_endpgm

; CHECK-LABEL: uniform_index:
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @uniform_index(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add nsw i32 %id, %n
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: unsigned_index:
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @unsigned_index(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add nuw i32 %id, %n
  %z = zext i32 %i to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %z
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: negative_scale:
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @negative_scale(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = sub nsw i32 %n, %id
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: large_constant:
; CHECK: 0x1
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @large_constant(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %b = getelementptr i8, ptr addrspace(1) %p, i32 90000
  %a = getelementptr i32, ptr addrspace(1) %b, i32 %id
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: constant_past_4_gib:
; CHECK: s_addc_u32
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @constant_past_4_gib(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %b = getelementptr i32, ptr addrspace(1) %p, i32 %id
  %a = getelementptr i8, ptr addrspace(1) %b, i64 8589934592
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: bounds_check:
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
define amdgpu_kernel void @bounds_check(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %j = load volatile i32, ptr addrspace(3) null
  %i = xor i32 %j, %id
  %c = icmp ult i32 %i, 1000000
  br i1 %c, label %in, label %out
out:
  ret void
in:
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: in_a_loop:
; CHECK: .LBB
; CHECK: global_store_dword v{{[0-9]+}}, v{{[0-9]+}}, s[
; CHECK: s_addc_u32
define amdgpu_kernel void @in_a_loop(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(1) %p, i32 %id
  br label %loop
loop:
  %a = phi ptr addrspace(1) [ %first, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  store volatile i32 1, ptr addrspace(1) %a
  %next = getelementptr i32, ptr addrspace(1) %a, i32 %n
  %more = add i32 %count, 1
  %again = icmp ult i32 %more, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: sum_may_wrap:
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @sum_may_wrap(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add i32 %id, %n
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: flag_of_the_other_sign:
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @flag_of_the_other_sign(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = add nsw i32 %id, %n
  %z = zext i32 %i to i64
  %a = getelementptr i32, ptr addrspace(1) %p, i64 %z
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: check_allows_negative:
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @check_allows_negative(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %j = load volatile i32, ptr addrspace(3) null
  %i = xor i32 %j, %id
  %c = icmp slt i32 %i, 1000000
  br i1 %c, label %in, label %out
out:
  ret void
in:
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: check_allows_4_gib:
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @check_allows_4_gib(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %j = load volatile i32, ptr addrspace(3) null
  %i = xor i32 %j, %id
  %c = icmp ule i32 %i, 1073741824
  br i1 %c, label %in, label %out
out:
  ret void
in:
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: unknown_stride:
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @unknown_stride(ptr addrspace(1) %p, i32 %n) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %i = mul nsw i32 %id, %n
  %a = getelementptr i32, ptr addrspace(1) %p, i32 %i
  store i32 1, ptr addrspace(1) %a
  ret void
}

; CHECK-LABEL: divergent_step:
; CHECK: .LBB
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @divergent_step(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(1) %p, i32 %id
  br label %loop
loop:
  %a = phi ptr addrspace(1) [ %first, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  store volatile i32 1, ptr addrspace(1) %a
  %next = getelementptr i32, ptr addrspace(1) %a, i32 %id
  %more = add i32 %count, 1
  %again = icmp ult i32 %more, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: induction_escapes:
; CHECK: .LBB
; CHECK: global_store_dword v[{{.*}}, off
define amdgpu_kernel void @induction_escapes(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(1) %p, i32 %id
  br label %loop
loop:
  %a = phi ptr addrspace(1) [ %first, %entry ], [ %next, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  store volatile i32 1, ptr addrspace(1) %a
  store volatile ptr addrspace(1) %a, ptr addrspace(3) null
  %next = getelementptr i32, ptr addrspace(1) %a, i32 %n
  %more = add i32 %count, 1
  %again = icmp ult i32 %more, %n
  br i1 %again, label %loop, label %exit
exit:
  ret void
}
