; A copy of SCC into half of a pair stays after the half that starts the pair.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O3 -global-isel \
; RUN:   -global-isel-abort=1 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK: s_cselect_b32
; CHECK: global_store_dwordx2
define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %n) {
  store i32 0, ptr addrspace(1) null
  %first = getelementptr i8, ptr addrspace(1) %out, i64 60
  store i32 1, ptr addrspace(1) %first
  %is.zero = icmp eq i32 %n, 0
  %flag = zext i1 %is.zero to i32
  %second = getelementptr i8, ptr addrspace(1) %out, i64 64
  store i32 %flag, ptr addrspace(1) %second
  ret void
}
