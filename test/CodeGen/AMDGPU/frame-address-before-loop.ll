; The address is computed before the loop, so its use there does not kill it.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O1 -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s

; CHECK: buffer_store_dword
define amdgpu_kernel void @k(i32 %choice, i32 %offset) {
entry:
  %array = alloca [4 x i32], addrspace(5)
  br label %loop

loop:
  switch i32 %choice, label %loop [
    i32 1, label %write
    i32 5, label %write
    i32 7, label %write
  ]

write:
  %at = getelementptr i8, ptr addrspace(5) %array, i32 %offset
  store i32 0, ptr addrspace(5) %at
  br label %loop
}
