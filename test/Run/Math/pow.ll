; pow is accurate, and has the special cases of C.
; Expected values are the C library's in double, rounded to float.

; DEFINE: %{launch} = --block=1 --arg=zeros:72 --print=0 | FileCheck %s
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(gfx942 -global-isel) %{launch}
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [18 x { float, float }] [
  ; pow(-2, 3) = -8
  ; CHECK: 0xc1000000
  { float, float } { float 0xC000000000000000, float 0x4008000000000000 },
  ; pow(-2, 2) = 4
  ; CHECK-SAME: 0x40800000
  { float, float } { float 0xC000000000000000, float 0x4000000000000000 },
  ; pow(-2, 0.5) = nan
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}}
  { float, float } { float 0xC000000000000000, float 0x3FE0000000000000 },
  ; pow(1, 5e+08) = 7.69072e+25
  ; CHECK-SAME: 0x6a7e76e6
  { float, float } { float 0x3FF0000020000000, float 0x41BDCD6500000000 },
  ; pow(3, 80) = 1.47809e+38
  ; CHECK-SAME: 0x7ede65e4
  { float, float } { float 0x4008000000000000, float 0x4054000000000000 },
  ; pow(0.3, 7.25) = 0.000161856
  ; CHECK-SAME: 0x3929b7ee
  { float, float } { float 0x3FD3333340000000, float 0x401D000000000000 },
  ; pow(1e-40, 0.5) = 9.99997e-21
  ; CHECK-SAME: 0x1e3ce4e7
  { float, float } { float 0x37A16C2000000000, float 0x3FE0000000000000 },
  ; pow(2, -140) = 7.17465e-43
  ; CHECK-SAME: 0x00000200
  { float, float } { float 0x4000000000000000, float 0xC061800000000000 },
  ; pow(10, 39) = inf
  ; CHECK-SAME: 0x7f800000
  { float, float } { float 0x4024000000000000, float 0x4043800000000000 },
  ; pow(-0, -3) = -inf
  ; CHECK-SAME: 0xff800000
  { float, float } { float 0x8000000000000000, float 0xC008000000000000 },
  ; pow(0, 0) = 1
  ; CHECK-SAME: 0x3f800000
  { float, float } { float 0x0000000000000000, float 0x0000000000000000 },
  ; pow(-1, inf) = 1
  ; CHECK-SAME: 0x3f800000
  { float, float } { float 0xBFF0000000000000, float 0x7FF0000000000000 },
  ; pow(1, nan) = 1
  ; CHECK-SAME: 0x3f800000
  { float, float } { float 0x3FF0000000000000, float 0x7FF8000000000000 },
  ; pow(nan, 0) = 1
  ; CHECK-SAME: 0x3f800000
  { float, float } { float 0x7FF8000000000000, float 0x0000000000000000 },
  ; pow(-1, nan) = nan
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}}
  { float, float } { float 0xBFF0000000000000, float 0x7FF8000000000000 },
  ; pow(-inf, 0.5) = inf
  ; CHECK-SAME: 0x7f800000
  { float, float } { float 0xFFF0000000000000, float 0x3FE0000000000000 },
  ; pow(-inf, 3) = -inf
  ; CHECK-SAME: 0xff800000
  { float, float } { float 0xFFF0000000000000, float 0x4008000000000000 },
  ; pow(0.5, -inf) = inf
  ; CHECK-SAME: 0x7f800000
  { float, float } { float 0x3FE0000000000000, float 0xFFF0000000000000 }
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
  %r = call float @llvm.pow(float %x, float %y)
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 18
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
