; lrint rounds a bfloat to even.

; DEFINE: %{launch} = --block=1 --arg=zeros:12 --print=0 | FileCheck %s
; RUN: %run(gfx950) %{launch}
; RUN: %run(gfx1100) %{launch}
; RUN: %run(sm_90) %{launch}

@cases = addrspace(1) global [3 x { float }] [
  ; lrint(2.5) = 2
  ; CHECK: 0x40000000
  { float } { float 0x4004000000000000 },
  ; lrint(-3.5) = -4
  ; CHECK-SAME: 0xc0800000
  { float } { float 0xC00C000000000000 },
  ; lrint(0.75) = 1
  ; CHECK-SAME: 0x3f800000
  { float } { float 0x3FE8000000000000 }
]

define KERNEL void @k(ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %px = getelementptr { float }, ptr addrspace(1) @cases, i32 %i, i32 0
  %x = load float, ptr addrspace(1) %px
  %narrow = fptrunc float %x to bfloat
  %rounded = call i32 @llvm.lrint(bfloat %narrow)
  %r = sitofp i32 %rounded to float
  %o = getelementptr float, ptr addrspace(1) %out, i32 %i
  store float %r, ptr addrspace(1) %o
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
