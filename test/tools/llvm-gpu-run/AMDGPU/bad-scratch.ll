; gfx90a and gfx1030 reach scratch through a buffer descriptor.
; RUN: %run(gfx90a) --arg=i32:1
; RUN: not llvm-gpu-run %t.hsaco --arg=i32:100 2>&1 | FileCheck %s
; RUN: %run(gfx1030) --arg=i32:1
; RUN: not llvm-gpu-run %t.hsaco --arg=i32:100 2>&1 | FileCheck %s
; RUN: %run(gfx1201) --arg=i32:1
; RUN: not llvm-gpu-run %t.hsaco --arg=i32:100 2>&1 | FileCheck %s

; CHECK: out of bounds: 4-byte write at offset 400 of scratch
; CHECK-NEXT: {{buffer|scratch}}_store
define amdgpu_kernel void @k(i32 %index) {
  %array = alloca [4 x i32], addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 1, ptr addrspace(5) %element
  ret void
}
