; powi of a variable exponent, with results that any order of multiplication gives.

; DEFINE: %{launch} = --block=1 --arg=zeros:28 --print=0 | FileCheck %s
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(gfx942 -global-isel) %{launch}
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [7 x { float, i32 }] [
  ; powi(-2, 3) = -8
  ; CHECK: 0xc1000000
  { float, i32 } { float 0xC000000000000000, i32 3 },
  ; powi(-2, -2) = 0.25
  ; CHECK-SAME: 0x3e800000
  { float, i32 } { float 0xC000000000000000, i32 -2 },
  ; powi(3, 7) = 2187
  ; CHECK-SAME: 0x4508b000
  { float, i32 } { float 0x4008000000000000, i32 7 },
  ; powi(0, 0) = 1
  ; CHECK-SAME: 0x3f800000
  { float, i32 } { float 0x0000000000000000, i32 0 },
  ; powi(-0, -1) = -inf
  ; CHECK-SAME: 0xff800000
  { float, i32 } { float 0x8000000000000000, i32 -1 },
  ; powi(1, -2147483648) = 1
  ; CHECK-SAME: 0x3f800000
  { float, i32 } { float 0x3FF0000000000000, i32 -2147483648 },
  ; powi(-1, 2147483647) = -1
  ; CHECK-SAME: 0xbf800000
  { float, i32 } { float 0xBFF0000000000000, i32 2147483647 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { float, i32 }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load float, ptr addrspace(1) %px
  %py = getelementptr { float, i32 }, ptr addrspace(1) @cases, i32 %i, i32 1
  %y = load i32, ptr addrspace(1) %py
  %r = call float @llvm.powi(float %x, i32 %y)
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 7
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
