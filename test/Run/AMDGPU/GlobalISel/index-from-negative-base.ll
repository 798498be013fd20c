; The index is in range, but its variable part is -1, which M0 cannot hold.

; RUN: %compare %{gisel} --gpu=gfx942,gfx1030,gfx1201 --arg=random:128 --arg=i32:-1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -global-isel %s -o - | FileCheck %s

define amdgpu_kernel void @k(ptr addrspace(1) %data, i32 %base) {
  %vector = load volatile <16 x i32>, ptr addrspace(1) %data
  %from = add i32 %base, 3
  %element = extractelement <16 x i32> %vector, i32 %from
  %to = add i32 %base, 9
  %changed = insertelement <16 x i32> %vector, i32 %element, i32 %to
  store <16 x i32> %changed, ptr addrspace(1) %data
  ret void
}

; A base that cannot be negative still goes into M0 alone.
; CHECK-LABEL: {{^}}positive_base:
; CHECK-NOT:   s_add_i32
; CHECK:       v_movrels_b32_e32 v0, v3
define i32 @positive_base(<16 x i32> %vector, i32 inreg %any) {
  %base = and i32 %any, 7
  %index = add i32 %base, 3
  %element = extractelement <16 x i32> %vector, i32 %index
  ret i32 %element
}
