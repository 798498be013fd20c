; -global-isel=0 chooses SelectionDAG with the new pass manager too.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -enable-new-pm -global-isel=0 \
; RUN:   -stop-after=amdgpu-isel %s -o - | FileCheck %s

; CHECK: V_ADD_U32_e64
define i32 @f(i32 %x, i32 %y) {
  %sum = add i32 %x, %y
  ret i32 %sum
}
