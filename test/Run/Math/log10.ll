; Without afn, log10 is accurate.
; Expected values are the C library's in double, rounded to float.

; DEFINE: %{launch} = --block=1 --arg=zeros:24 --print=0 | FileCheck %s
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [6 x { float }] [
  ; log10(1000) = 3
  ; CHECK: 0x40400000
  { float } { float 0x408F400000000000 },
  ; log10(1) = 5.17719e-08
  ; CHECK-SAME: 0x335e5bd8
  { float } { float 0x3FF0000020000000 },
  ; log10(1e-44) = -44.0084
  ; CHECK-SAME: 0xc2300892
  { float } { float 0x36CC000000000000 },
  ; log10(0) = -inf
  ; CHECK-SAME: 0xff800000
  { float } { float 0x0000000000000000 },
  ; log10(-1) = nan
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}}
  { float } { float 0xBFF0000000000000 },
  ; log10(inf) = inf
  ; CHECK-SAME: 0x7f800000
  { float } { float 0x7FF0000000000000 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { float }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load float, ptr addrspace(1) %px
  %r = call float @llvm.log10(float %x)
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
