; frem is exact.
; Expected values are the C library's in double, rounded to float.

; DEFINE: %{launch} = --block=1 --arg=zeros:24 --print=0 | FileCheck %s
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(gfx942 -global-isel) %{launch}
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [6 x { float, float }] [
  ; fmod(1e+10, 3) = 1
  ; CHECK: 0x3f800000
  { float, float } { float 0x4202A05F20000000, float 0x4008000000000000 },
  ; fmod(-7.5, 2) = -1.5
  ; CHECK-SAME: 0xbfc00000
  { float, float } { float 0xC01E000000000000, float 0x4000000000000000 },
  ; fmod(3e+38, 1e-38) = 4.46639e-39
  ; CHECK-SAME: 0x0030a27c
  { float, float } { float 0x47EC363CC0000000, float 0x380B38FB80000000 },
  ; fmod(5, inf) = 5
  ; CHECK-SAME: 0x40a00000
  { float, float } { float 0x4014000000000000, float 0x7FF0000000000000 },
  ; fmod(-4, 2) = -0
  ; CHECK-SAME: 0x80000000
  { float, float } { float 0xC010000000000000, float 0x4000000000000000 },
  ; fmod(1, 0) = nan
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}}
  { float, float } { float 0x3FF0000000000000, float 0x0000000000000000 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { float, float }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load float, ptr addrspace(1) %px
  %py = getelementptr { float, float }, ptr addrspace(1) @cases, i32 %i, i32 1
  %y = load float, ptr addrspace(1) %py
  %r = frem float %x, %y
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
