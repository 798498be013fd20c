; Paired LDS accesses at large offsets share one add.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs -lanewise-disable=ds2-shared-base < %s | FileCheck %s --check-prefix=OFF
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -pass-remarks=lanewise-ds2-shared-base -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: llc -mtriple=amdgcn -mcpu=tahiti -pass-remarks=lanewise-ds2 -filetype=null < %s 2>&1 | count 0

; REMARK: 4 paired LDS accesses share a base
; OFF-COUNT-4: v_add_nc_u32
; CHECK: v_add_nc_u32_e32 [[BASE:v[0-9]+]], 0x800, v0
; CHECK-NOT: v_add
; CHECK: ds_store_2addr_b32 [[BASE]], v1, v2 offset1:1
; CHECK-NEXT: ds_store_2addr_b32 [[BASE]], v3, v4 offset0:2 offset1:3
; CHECK-NEXT: ds_store_2addr_b32 [[BASE]], v5, v6 offset0:4 offset1:5
; CHECK-NEXT: ds_store_2addr_b32 [[BASE]], v7, v8 offset0:6 offset1:7
define void @ds2_shared_base(ptr addrspace(3) %p, i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5, i32 %v6, i32 %v7) {
  %a0 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2048
  store i32 %v0, ptr addrspace(3) %a0, align 4
  %a1 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2052
  store i32 %v1, ptr addrspace(3) %a1, align 4
  %a2 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2056
  store i32 %v2, ptr addrspace(3) %a2, align 4
  %a3 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2060
  store i32 %v3, ptr addrspace(3) %a3, align 4
  %a4 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2064
  store i32 %v4, ptr addrspace(3) %a4, align 4
  %a5 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2068
  store i32 %v5, ptr addrspace(3) %a5, align 4
  %a6 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2072
  store i32 %v6, ptr addrspace(3) %a6, align 4
  %a7 = getelementptr inbounds i8, ptr addrspace(3) %p, i32 2076
  store i32 %v7, ptr addrspace(3) %a7, align 4
  ret void
}
