; A divergent shift and add is one instruction, and leaves the other add to the
; multiply.

; RUN: llc -mtriple=amdgcn -mcpu=gfx942 < %s | FileCheck %s

; CHECK: v_mad_u64_u32
; CHECK: v_lshl_add_u32 v0, v{{[0-9]+}}, 2, v{{[0-9]+}}
define i32 @index(i32 %row, i32 %stride, i32 %base, i32 %column) {
  %start = mul i32 %row, %stride
  %offset = add i32 %start, %base
  %scaled = shl i32 %column, 2
  %index = add i32 %offset, %scaled
  ret i32 %index
}
