; An LDS access gets the alignment of its variable and its index together.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-codegenprepare -S %s | FileCheck %s

@tile = addrspace(3) global [1024 x i32] poison, align 16
@dense = addrspace(3) global [1024 x i32] poison, align 4

; CHECK-LABEL: quads(
; CHECK: load i32, ptr addrspace(3) %a, align 16
define i32 @quads(i32 %x) {
  %i = shl i32 %x, 2
  %a = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %r = load i32, ptr addrspace(3) %a, align 4
  ret i32 %r
}

; CHECK-LABEL: pairs(
; CHECK: load i32, ptr addrspace(3) %a, align 8
define i32 @pairs(i32 %x) {
  %i = shl i32 %x, 1
  %a = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %r = load i32, ptr addrspace(3) %a, align 4
  ret i32 %r
}

; CHECK-LABEL: variable_is_not_aligned(
; CHECK: load i32, ptr addrspace(3) %a, align 4
define i32 @variable_is_not_aligned(i32 %x) {
  %i = shl i32 %x, 2
  %a = getelementptr i32, ptr addrspace(3) @dense, i32 %i
  %r = load i32, ptr addrspace(3) %a, align 4
  ret i32 %r
}
