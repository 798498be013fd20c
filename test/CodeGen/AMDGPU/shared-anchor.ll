; Accesses beyond the offset field share the fewest bases.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=amdgpu-late-codegenprepare -S %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs %s -o - \
; RUN:   | FileCheck %s --check-prefix=ASM
; ASM-LABEL: global:
; ASM-COUNT-2: v_addc_co_u32
; ASM-NOT: v_addc_co_u32
; ASM: s_setpc

; CHECK-LABEL: global(
; CHECK: [[A:%.*]] = getelementptr i8, ptr{{.*}} %p, i{{32|64}} 10240
; CHECK: getelementptr i8, ptr{{.*}} [[A]], i{{32|64}} -4096
; CHECK: [[B:%.*]] = getelementptr i8, ptr{{.*}} %p, i{{32|64}} 18432
; CHECK: getelementptr i8, ptr{{.*}} [[B]], i{{32|64}} -4096
define void @global(ptr addrspace(1) %p) {
  %a0 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 6144
  %v0 = load volatile i32, ptr addrspace(1) %a0
  %a1 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 10240
  %v1 = load volatile i32, ptr addrspace(1) %a1
  %a2 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 14336
  %v2 = load volatile i32, ptr addrspace(1) %a2
  %a3 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 18432
  %v3 = load volatile i32, ptr addrspace(1) %a3
  ret void
}

; The anchor is never past an access, where it could leave the aperture.
; CHECK-LABEL: flat(
; CHECK: [[A:%.*]] = getelementptr i8, ptr{{.*}} %p, i{{32|64}} 6144
; CHECK: getelementptr inbounds nuw i8, ptr{{.*}} [[A]], i{{32|64}} 4000
define void @flat(ptr %p) {
  %a0 = getelementptr inbounds i8, ptr %p, i32 6144
  %v0 = load volatile i32, ptr %a0
  %a1 = getelementptr inbounds i8, ptr %p, i32 10144
  %v1 = load volatile i32, ptr %a1
  ret void
}

; CHECK-LABEL: private(
; CHECK: [[A:%.*]] = getelementptr i8, ptr{{.*}} %p, i{{32|64}} 6144
; CHECK: getelementptr inbounds nuw i8, ptr{{.*}} [[A]], i{{32|64}} 4000
define void @private(ptr addrspace(5) %p) {
  %a0 = getelementptr inbounds i8, ptr addrspace(5) %p, i32 6144
  %v0 = load volatile i32, ptr addrspace(5) %a0
  %a1 = getelementptr inbounds i8, ptr addrspace(5) %p, i32 10144
  %v1 = load volatile i32, ptr addrspace(5) %a1
  ret void
}

; CHECK-LABEL: flat_out_of_bounds(
; CHECK: %a1 = getelementptr i8, ptr{{.*}} %p, i{{32|64}} 10144
define void @flat_out_of_bounds(ptr %p) {
  %a0 = getelementptr i8, ptr %p, i32 6144
  %v0 = load volatile i32, ptr %a0
  %a1 = getelementptr i8, ptr %p, i32 10144
  %v1 = load volatile i32, ptr %a1
  ret void
}

; CHECK-LABEL: flat_negative(
; CHECK: %a1 = getelementptr inbounds i8, ptr{{.*}} %p, i{{32|64}} -6000
define void @flat_negative(ptr %p) {
  %a0 = getelementptr inbounds i8, ptr %p, i32 -6144
  %v0 = load volatile i32, ptr %a0
  %a1 = getelementptr inbounds i8, ptr %p, i32 -6000
  %v1 = load volatile i32, ptr %a1
  ret void
}

; CHECK-LABEL: too_far_apart(
; CHECK: %a1 = getelementptr inbounds i8, ptr{{.*}} %p, i{{32|64}} 14336
define void @too_far_apart(ptr addrspace(1) %p) {
  %a0 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 6144
  %v0 = load volatile i32, ptr addrspace(1) %a0
  %a1 = getelementptr inbounds i8, ptr addrspace(1) %p, i32 14336
  %v1 = load volatile i32, ptr addrspace(1) %a1
  ret void
}
