; Branches and loops keep their EXEC handling short, except in shaders, whose lanes can die.

; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: uniform_branch:
; CHECK: s_cbranch_scc
; CHECK-NOT: {{s_cbranch|exec}}
; CHECK: .Lfunc_end
define amdgpu_kernel void @uniform_branch(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %n, 7
  br i1 %c, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
else:
  store volatile i16 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: else_mask:
; CHECK: s_mov_b32 [[SAVED:s[0-9]+]], exec_lo
; CHECK-NOT: s_xor
; CHECK: s_and_not1_saveexec_b32 s{{[0-9]+}}, [[SAVED]]
; CHECK: s_or_b32 exec_lo, exec_lo, [[SAVED]]
define amdgpu_kernel void @else_mask(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %id, 7
  br i1 %c, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
else:
  store volatile i16 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: else_in_a_shader:
; CHECK: s_xor_b32 s{{[0-9]+}}, exec_lo
define amdgpu_ps void @else_in_a_shader(ptr addrspace(1) inreg %p, i32 %id) {
entry:
  %c = icmp ult i32 %id, 7
  br i1 %c, label %then, label %else
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
else:
  store volatile i16 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: else_after_a_kill:
; CHECK: s_xor_b32 s{{[0-9]+}}, exec_lo
define amdgpu_kernel void @else_after_a_kill(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %id, 7
  br i1 %c, label %then, label %else
then:
  %lives = icmp ne i32 %id, 3
  call void @llvm.amdgcn.kill(i1 %lives)
  store volatile i32 1, ptr addrspace(1) %p
  br label %join
else:
  store volatile i16 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: exec_reuse:
; CHECK: s_mov_b32 [[SAVED:s[0-9]+]], exec_lo
; CHECK: s_mov_b32 exec_lo, [[SAVED]]
; CHECK-NEXT: v_cmpx
; CHECK: s_or_b32 exec_lo, exec_lo, [[SAVED]]
define amdgpu_kernel void @exec_reuse(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %id, 7
  br i1 %c, label %first, label %between
first:
  store volatile i32 1, ptr addrspace(1) %p
  br label %between
between:
  %d = icmp ugt i32 %id, 9
  br i1 %d, label %second, label %join
second:
  store volatile i32 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: reuse_in_a_shader:
; CHECK-COUNT-2: s_mov_b32 s{{[0-9]+}}, exec_lo
define amdgpu_ps void @reuse_in_a_shader(ptr addrspace(1) inreg %p, i32 %id) {
entry:
  %c = icmp ult i32 %id, 7
  br i1 %c, label %first, label %between
first:
  store volatile i32 1, ptr addrspace(1) %p
  br label %between
between:
  %d = icmp ugt i32 %id, 9
  br i1 %d, label %second, label %join
second:
  store volatile i32 2, ptr addrspace(1) %p
  br label %join
join:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: loop_mask:
; CHECK: s_mov_b32 [[SAVED:s[0-9]+]], exec_lo
; CHECK: v_cmpx
; CHECK-NEXT: s_cbranch_execnz
; CHECK: s_or_b32 exec_lo, exec_lo, [[SAVED]]
define amdgpu_kernel void @loop_mask(ptr addrspace(1) %p, i32 %n) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop
loop:
  %i = phi i32 [ %id, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = shl i32 %i, 1
  %again = icmp ult i32 %next, 900
  br i1 %again, label %loop, label %exit
exit:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: loop_in_a_shader:
; CHECK: s_or_b32 [[LEFT:s[0-9]+]], vcc_lo, [[LEFT]]
define amdgpu_ps void @loop_in_a_shader(ptr addrspace(1) inreg %p, i32 %id) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %id, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr addrspace(1) %p
  %next = shl i32 %i, 1
  %again = icmp ult i32 %next, 900
  br i1 %again, label %loop, label %exit
exit:
  store volatile i32 3, ptr addrspace(1) %p
  ret void
}
