; Before gfx12, LDS has no saturating subtract, and flat memory never has.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1201 -verify-machineinstrs < %s | FileCheck %s --check-prefix=GFX12

; CHECK: ds_cmpstore_rtn_b32
; GFX12: ds_sub_clamp_rtn_u32
define i32 @f(ptr addrspace(3) %p, i32 %v) {
  %r = atomicrmw usub_sat ptr addrspace(3) %p, i32 %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret i32 %r
}

!0 = !{}

; CHECK: flat_atomic_cmpswap_b32
; GFX12: flat_atomic_cmpswap_b32
define i32 @flat(ptr %p, i32 %v) {
  %r = atomicrmw usub_sat ptr %p, i32 %v syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret i32 %r
}
