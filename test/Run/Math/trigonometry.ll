; Without afn, sin, cos and tanh are accurate, also for the float nearest to a multiple of pi / 2.
; Expected values are the C library's in double, rounded to float.

; DEFINE: %{launch} = --block=12 --arg=zeros:144 --print=0 | tr '\n' ' ' | FileCheck %s
; RUN: %run(sm_80) %{launch}
; RUN: %run(sm_90 -O0) %{launch}

@cases = addrspace(1) global [12 x float] [
  ; 0.5: 0.479426, 0.877583, 0.462117
  ; CHECK: 0x3ef57744 0x3f60a940 0x3eec9a9f
  float 0x3FE0000000000000,
  ; -0: -0, 1, -0
  ; CHECK-SAME: 0x80000000 0x3f800000 0x80000000
  float 0x8000000000000000,
  ; 9.999946e-41: 9.99995e-41, 1, 9.99995e-41
  ; CHECK-SAME: 0x000116c2 0x3f800000 0x000116c2
  float 0x37A16C2000000000,
  ; -2: -0.909297, -0.416147, -0.964028
  ; CHECK-SAME: 0xbf68c7b7 0xbed51133 0xbf76ca83
  float 0xC000000000000000,
  ; 3.141593: -8.74228e-08, -1, 0.996272
  ; CHECK-SAME: 0xb3bbbd2e 0xbf800000 0x3f7f0bb0
  float 0x400921FB60000000,
  ; 4: -0.756802, -0.653644, 0.999329
  ; CHECK-SAME: 0xbf41bdcf 0xbf275530 0x3f7fd40c
  float 0x4010000000000000,
  ; 5.5: -0.70554, 0.70867, 0.999967
  ; CHECK-SAME: 0xbf349e4a 0x3f356b62 0x3f7ffdd0
  float 0x4016000000000000,
  ; 0.1: 0.0998334, 0.995004, 0.099668
  ; CHECK-SAME: 0x3dcc7577 0x3f7eb898 0x3dcc1ebc
  float 0x3FB99999A0000000,
  ; 1e+22: -0.734082, 0.679061, 1
  ; CHECK-SAME: 0xbf3becc4 0x3f2dd6f7 0x3f800000
  float 0x4480F0CF00000000,
  ; 7.729179e+28: 1, -1.61477e-09, 1
  ; CHECK-SAME: 0x3f800000 0xb0ddeea9 0x3f800000
  float 0x45EF37C8A0000000,
  ; 3.402823e+38: -0.521877, 0.853021, 1
  ; CHECK-SAME: 0xbf0599b3 0x3f5a5f96 0x3f800000
  float 0x47EFFFFFE0000000,
  ; inf: nan, nan, 1
  ; CHECK-SAME: 0x{{[7f]f[c-f].....}} 0x{{[7f]f[c-f].....}} 0x3f800000
  float 0x7FF0000000000000
]

define KERNEL void @k(ptr addrspace(1) %out) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %px = getelementptr float, ptr addrspace(1) @cases, i32 %i
  %x = load float, ptr addrspace(1) %px
  %pair = call { float, float } @llvm.sincos(float %x)
  %tanh = call float @llvm.tanh(float %x)
  %o = getelementptr [3 x float], ptr addrspace(1) %out, i32 %i
  store { float, float } %pair, ptr addrspace(1) %o
  %last = getelementptr float, ptr addrspace(1) %o, i32 2
  store float %tanh, ptr addrspace(1) %last
  ret void
}
