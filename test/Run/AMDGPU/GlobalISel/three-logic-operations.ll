; Keccak's a ^ (~b & c) is one v_bitop3.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx950 -global-isel %s -o - | FileCheck %s
; RUN: %compare %{gisel} --gpu=gfx950 --block=64 --arg=random:1024

; CHECK: v_bitop3_b32
; CHECK-NOT: v_xor
define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr <4 x i32>, ptr addrspace(1) %data, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %at
  %a = extractelement <4 x i32> %words, i32 0
  %b = extractelement <4 x i32> %words, i32 1
  %c = extractelement <4 x i32> %words, i32 2
  %not = xor i32 %b, -1
  %both = and i32 %not, %c
  %result = xor i32 %a, %both
  store i32 %result, ptr addrspace(1) %at
  ret void
}
