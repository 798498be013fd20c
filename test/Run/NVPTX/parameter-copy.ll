; A copy of a by-value parameter is read in place, unless either is written.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; DEFINE: %{launch} = llvm-gpu-run %t.ptx --block=4 --arg=zeros:16 --print=0 \
; DEFINE:   --arg=bytes:0100000002000000030000000400000005000000060000000700000008000000090000000a0000000b0000000c0000000d0000000e0000000f00000010000000
; RUN: %{launch} --kernel=read_only | FileCheck %s --check-prefix=SAME
; RUN: %{launch} --kernel=parameter_written | FileCheck %s --check-prefix=SAME
; RUN: %{launch} --kernel=partial_copy | FileCheck %s --check-prefix=SAME
; RUN: %{launch} --kernel=copy_written | FileCheck %s --check-prefix=WRITTEN
; SAME: 0x00000001 0x00000002 0x00000003 0x00000004
; WRITTEN: 0x00000009 0x00000002

; CHECK-LABEL: .entry read_only(
; CHECK-NOT: .local
define ptx_kernel void @read_only(ptr addrspace(1) %out, ptr byval([16 x i32]) align 4 %table) {
  %copy = alloca [16 x i32], align 16
  call void @llvm.memcpy(ptr align 16 %copy, ptr align 4 %table, i64 64, i1 false)
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %copy, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: .entry copy_written(
; CHECK: .local
define ptx_kernel void @copy_written(ptr addrspace(1) %out, ptr byval([16 x i32]) align 4 %table) {
  %copy = alloca [16 x i32], align 16
  call void @llvm.memcpy(ptr align 16 %copy, ptr align 4 %table, i64 64, i1 false)
  store i32 9, ptr %copy
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %copy, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: .entry parameter_written(
; CHECK: .local
define ptx_kernel void @parameter_written(ptr addrspace(1) %out, ptr byval([16 x i32]) align 4 %table) {
  %copy = alloca [16 x i32], align 16
  call void @llvm.memcpy(ptr align 16 %copy, ptr align 4 %table, i64 64, i1 false)
  store i32 9, ptr %table
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %copy, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: .entry partial_copy(
; CHECK: .local
define ptx_kernel void @partial_copy(ptr addrspace(1) %out, ptr byval([16 x i32]) align 4 %table) {
  %copy = alloca [16 x i32], align 16
  call void @llvm.memcpy(ptr align 16 %copy, ptr align 4 %table, i64 48, i1 false)
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr i32, ptr %copy, i32 %id
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}
