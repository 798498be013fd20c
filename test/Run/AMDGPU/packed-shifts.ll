; v_ashr_pk writes only the low half of its register.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 %s -o - | FileCheck %s
; DEFINE: %{launch} = --gpu=gfx950 --arg=zeros:8 --arg=i32:0x12345678 \
; DEFINE:   --arg=i32:0xfedcba98 --arg=i32:22
; RUN: %compare %{launch}
; RUN: %compare %{gisel} %{launch}

; CHECK-DAG: v_ashr_pk_u8_i32
; CHECK-DAG: v_ashr_pk_i8_i32
define amdgpu_kernel void @k(ptr addrspace(1) %first, i32 %a, i32 %b, i32 %amount) {
  %second = getelementptr i32, ptr addrspace(1) %first, i32 1
  %x = ashr i32 %a, %amount
  %y = ashr i32 %b, %amount

  %x.positive = call i32 @llvm.smax.i32(i32 %x, i32 0)
  %y.positive = call i32 @llvm.smax.i32(i32 %y, i32 0)
  %x.u8 = call i32 @llvm.smin.i32(i32 %x.positive, i32 255)
  %y.u8 = call i32 @llvm.smin.i32(i32 %y.positive, i32 255)
  %high.u8 = shl i32 %y.u8, 8
  %unsigned = or i32 %high.u8, %x.u8
  store i32 %unsigned, ptr addrspace(1) %first

  %x.above = call i32 @llvm.smax.i32(i32 %x, i32 -128)
  %y.above = call i32 @llvm.smax.i32(i32 %y, i32 -128)
  %x.i8 = call i32 @llvm.smin.i32(i32 %x.above, i32 127)
  %y.i8 = call i32 @llvm.smin.i32(i32 %y.above, i32 127)
  %low.i8 = and i32 %x.i8, 255
  %high.i8 = shl i32 %y.i8, 8
  %signed = or i32 %high.i8, %low.i8
  store i32 %signed, ptr addrspace(1) %second
  ret void
}
