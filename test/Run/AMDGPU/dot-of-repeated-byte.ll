; Both sides pick the same bytes, but one of them twice, so the word cannot be used as it is.

; RUN: %compare --gpu=gfx942,gfx1030,gfx1100 --arg=words:0x04030201
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o - | FileCheck %s
; CHECK: v_perm_b32 [[BYTES:v[0-9]+]]
; CHECK: v_dot4_u32_u8 {{v[0-9]+}}, [[BYTES]], [[BYTES]], 0

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %data, i32 %id
  %word = load <4 x i8>, ptr addrspace(1) %slot
  %byte0 = extractelement <4 x i8> %word, i32 1
  %wide0 = zext i8 %byte0 to i32
  %square0 = mul i32 %wide0, %wide0
  %byte1 = extractelement <4 x i8> %word, i32 2
  %wide1 = zext i8 %byte1 to i32
  %square1 = mul i32 %wide1, %wide1
  %byte2 = extractelement <4 x i8> %word, i32 0
  %wide2 = zext i8 %byte2 to i32
  %square2 = mul i32 %wide2, %wide2
  %byte3 = extractelement <4 x i8> %word, i32 2
  %wide3 = zext i8 %byte3 to i32
  %square3 = mul i32 %wide3, %wide3
  %sum1 = add i32 %square0, %square1
  %sum2 = add i32 %sum1, %square2
  %sum3 = add i32 %sum2, %square3
  store i32 %sum3, ptr addrspace(1) %slot
  ret void
}
