; A signed integer is rounded to bfloat once.

; DEFINE: %{launch} = --block=1 --arg=zeros:28 --print=0 | FileCheck %s
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx950) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [7 x { i32 }] [
  ; bfloat(16842753) = 1.69083e+07
  ; CHECK: 0x4b810000
  { i32 } { i32 16842753 },
  ; bfloat(-16842753) = -1.69083e+07
  ; CHECK-SAME: 0xcb810000
  { i32 } { i32 -16842753 },
  ; bfloat(16842752) = 1.67772e+07
  ; CHECK-SAME: 0x4b800000
  { i32 } { i32 16842752 },
  ; bfloat(16973823) = 1.69083e+07
  ; CHECK-SAME: 0x4b810000
  { i32 } { i32 16973823 },
  ; bfloat(-2147483648) = -2.14748e+09
  ; CHECK-SAME: 0xcf000000
  { i32 } { i32 -2147483648 },
  ; bfloat(2147483647) = 2.14748e+09
  ; CHECK-SAME: 0x4f000000
  { i32 } { i32 2147483647 },
  ; bfloat(257) = 256
  ; CHECK-SAME: 0x43800000
  { i32 } { i32 257 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { i32 }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load i32, ptr addrspace(1) %px
  %narrow = sitofp i32 %x to bfloat
  %r = fpext bfloat %narrow to float
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 7
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
