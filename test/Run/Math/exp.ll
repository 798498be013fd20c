; Without afn, exp is accurate.
; Expected values are the C library's in double, rounded to float.

; DEFINE: %{launch} = --block=1 --arg=zeros:24 --print=0 | FileCheck %s
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [6 x { float }] [
  ; exp(1) = 2.71828
  ; CHECK: 0x402df854
  { float } { float 0x3FF0000000000000 },
  ; exp(-100) = 3.78351e-44
  ; CHECK-SAME: 0x0000001b
  { float } { float 0xC059000000000000 },
  ; exp(88.5) = 2.72309e+38
  ; CHECK-SAME: 0x7f4cdcc4
  { float } { float 0x4056200000000000 },
  ; exp(89) = inf
  ; CHECK-SAME: 0x7f800000
  { float } { float 0x4056400000000000 },
  ; exp(-inf) = 0
  ; CHECK-SAME: 0x00000000
  { float } { float 0xFFF0000000000000 },
  ; exp(nan) = nan
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}}
  { float } { float 0x7FF8000000000000 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { float }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load float, ptr addrspace(1) %px
  %r = call float @llvm.exp(float %x)
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
