; A mask that clears the lane bits of the work-item ID gives a uniform value only
; if the mask is uniform too.

; RUN: opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes='print<uniformity>' -disable-output %s 2>&1 | FileCheck %s

; CHECK: {{^ +}}%constant = and
; CHECK: {{^ +}}%argument = and
; CHECK: DIVERGENT: %per_lane = and
; CHECK: DIVERGENT: %lane_bits = and
define amdgpu_kernel void @k(ptr addrspace(1) %masks, i32 %n) !reqd_work_group_size !0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %constant = and i32 %id, 192
  %uniform_mask = shl i32 %n, 6
  %argument = and i32 %id, %uniform_mask
  %p = getelementptr i32, ptr addrspace(1) %masks, i32 %id
  %loaded = load i32, ptr addrspace(1) %p
  %divergent_mask = shl i32 %loaded, 6
  %per_lane = and i32 %id, %divergent_mask
  %lane_bits = and i32 %id, 96
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
