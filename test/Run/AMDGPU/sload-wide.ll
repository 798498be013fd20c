; Every argument keeps its value when they are all loaded at once.

; RUN: %compare --gpu=gfx942,gfx1030,gfx1100,gfx1201 --block=1 --arg=zeros:4 \
; RUN:   --arg=i32:3 --arg=i32:10 --arg=i32:17 --arg=i32:24 --arg=i32:31 --arg=i32:38 --arg=i32:45 --arg=i32:52 --arg=i32:59 --arg=i32:66 --arg=i32:73 --arg=i32:80 --arg=i32:87 --arg=i32:94
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -pass-remarks=lanewise-sload-wide -filetype=null %s 2>&1 | FileCheck %s
; CHECK: remark

define amdgpu_kernel void @k(ptr addrspace(1) %out, i32 %v0, i32 %v1, i32 %v2, i32 %v3, i32 %v4, i32 %v5, i32 %v6, i32 %v7, i32 %v8, i32 %v9, i32 %v10, i32 %v11, i32 %v12, i32 %v13) {
  %m1 = mul i32 %v0, 31
  %h1 = xor i32 %m1, %v1
  %m2 = mul i32 %h1, 31
  %h2 = xor i32 %m2, %v2
  %m3 = mul i32 %h2, 31
  %h3 = xor i32 %m3, %v3
  %m4 = mul i32 %h3, 31
  %h4 = xor i32 %m4, %v4
  %m5 = mul i32 %h4, 31
  %h5 = xor i32 %m5, %v5
  %m6 = mul i32 %h5, 31
  %h6 = xor i32 %m6, %v6
  %m7 = mul i32 %h6, 31
  %h7 = xor i32 %m7, %v7
  %m8 = mul i32 %h7, 31
  %h8 = xor i32 %m8, %v8
  %m9 = mul i32 %h8, 31
  %h9 = xor i32 %m9, %v9
  %m10 = mul i32 %h9, 31
  %h10 = xor i32 %m10, %v10
  %m11 = mul i32 %h10, 31
  %h11 = xor i32 %m11, %v11
  %m12 = mul i32 %h11, 31
  %h12 = xor i32 %m12, %v12
  %m13 = mul i32 %h12, 31
  %h13 = xor i32 %m13, %v13
  store i32 %h13, ptr addrspace(1) %out
  ret void
}
