; On RDNA a 32-bit multiply takes four slots, and one of 24-bit factors takes one.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -passes='print<cost-model>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK: cost of 1 {{.*}} %narrow = mul
; CHECK: cost of 4 {{.*}} %one.wide = mul
; CHECK: cost of 4 {{.*}} %bit.too.wide = mul
define void @products(i24 %a, i16 %b, i25 %c, i32 %d) {
  %a32 = sext i24 %a to i32
  %b32 = zext i16 %b to i32
  %c32 = sext i25 %c to i32
  %narrow = mul i32 %a32, %b32
  %one.wide = mul i32 %d, %b32
  %bit.too.wide = mul i32 %c32, %b32
  ret void
}
