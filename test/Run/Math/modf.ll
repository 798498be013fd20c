; The fraction that modf returns has the sign of its operand.

; DEFINE: %{launch} = --block=1 --arg=zeros:24 --print=0 | FileCheck %s
; RUN: %run(gfx942) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(gfx942 -global-isel) %{launch}
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [6 x { float }] [
  ; modf(2.75) = 0.75
  ; CHECK: 0x3f400000
  { float } { float 0x4006000000000000 },
  ; modf(-2.75) = -0.75
  ; CHECK-SAME: 0xbf400000
  { float } { float 0xC006000000000000 },
  ; modf(-3) = -0
  ; CHECK-SAME: 0x80000000
  { float } { float 0xC008000000000000 },
  ; modf(inf) = 0
  ; CHECK-SAME: 0x00000000
  { float } { float 0x7FF0000000000000 },
  ; modf(-inf) = -0
  ; CHECK-SAME: 0x80000000
  { float } { float 0xFFF0000000000000 },
  ; modf(nan) = nan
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
  %parts = call { float, float } @llvm.modf(float %x)
  %r = extractvalue { float, float } %parts, 0
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 6
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
