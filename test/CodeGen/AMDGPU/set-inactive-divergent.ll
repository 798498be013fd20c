; set.inactive of two constants differs between lanes.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s

; CHECK: v_cndmask_b32_e64 [[V:v[0-9]+]], 5, 9
; CHECK: v_readlane_b32 s{{[0-9]+}}, [[V]], 7
define i32 @f() {
  %a = call i32 @llvm.amdgcn.set.inactive.i32(i32 9, i32 5)
  %l = call i32 @llvm.amdgcn.readlane.i32(i32 %a, i32 7)
  %r = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %l)
  ret i32 %r
}
