; Neighbouring private accesses and callee-saved registers take one instruction.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: callee_saved:
; CHECK: scratch_store_b128 off, v[40:43], s32
; CHECK: scratch_load_b128 v[40:43], off, s32
define void @callee_saved() {
  call void asm sideeffect "", "~{v40},~{v41},~{v42},~{v43}"()
  ret void
}

; CHECK-LABEL: mixed_types:
; CHECK: scratch_load_b64
; CHECK-NOT: scratch_load
define float @mixed_types(ptr addrspace(5) %p) {
  %a = load float, ptr addrspace(5) %p
  %q = getelementptr inbounds i8, ptr addrspace(5) %p, i32 4
  %b = load <2 x half>, ptr addrspace(5) %q
  %r = call float @llvm.amdgcn.fdot2(<2 x half> %b, <2 x half> %b, float %a, i1 false)
  ret float %r
}
