; 64 adjacent bytes of kernel arguments take one load.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs -lanewise-disable=sload-wide < %s | FileCheck %s --check-prefix=OFF
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -pass-remarks=lanewise-sload-wide -filetype=null < %s 2>&1 | FileCheck %s --check-prefix=REMARK

; REMARK: 4 scalar loads joined into one of 16 dwords
; OFF-COUNT-4: s_load_dwordx
; CHECK-LABEL: sload_wide:
; CHECK-NOT: s_load
; CHECK: s_load_{{dwordx16|b512}} s[{{[0-9:]+}}], s[{{[0-9:]+}}], 0x0
; CHECK-NOT: {{s_load|s_mov}}
; CHECK: s_endpgm
define amdgpu_kernel void @sload_wide(ptr addrspace(1) %o, i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5, i32 %v6, i32 %v7, i32 %v8, i32 %v9, i32 %v10, i32 %v11, i32 %v12, i32 %v13) {
  %s1 = xor i32 %v0, %v1
  %s2 = xor i32 %s1, %v2
  %s3 = xor i32 %s2, %v3
  %s4 = xor i32 %s3, %v4
  %s5 = xor i32 %s4, %v5
  %s6 = xor i32 %s5, %v6
  %s7 = xor i32 %s6, %v7
  %s8 = xor i32 %s7, %v8
  %s9 = xor i32 %s8, %v9
  %s10 = xor i32 %s9, %v10
  %s11 = xor i32 %s10, %v11
  %s12 = xor i32 %s11, %v12
  %s13 = xor i32 %s12, %v13
  store i32 %s13, ptr addrspace(1) %o
  ret void
}
