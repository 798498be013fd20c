; A compared constant need not fit in 64 bits. Stock asserts that it does.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o - | FileCheck %s

; CHECK-LABEL: f:
; CHECK: v_cndmask_b32
define i128 @f(i128 %x, i128 %y) {
  %same = icmp eq i128 %x, u0x10000000000000001
  %r = select i1 %same, i128 u0x10000000000000001, i128 %y
  ret i128 %r
}
