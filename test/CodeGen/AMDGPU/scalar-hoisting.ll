; Kernel arguments and constants move up while there are SGPRs to spare.

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: spare:
; CHECK: s_load_dwordx8
; CHECK-NOT: s_load
; CHECK: 0x5010201
; CHECK-NOT: {{s_load|0x5010201}}
; CHECK: s_endpgm
define amdgpu_kernel void @spare(ptr addrspace(1) %p, i32 %n, ptr addrspace(1) %q) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %c = icmp ult i32 %id, %n
  br i1 %c, label %first, label %between
first:
  %m = call i32 @llvm.amdgcn.perm(i32 %id, i32 %id, i32 83952129)
  store volatile i32 %m, ptr addrspace(1) %p
  br label %between
between:
  %d = icmp ugt i32 %id, 9
  br i1 %d, label %second, label %join
second:
  %other = xor i32 %id, 3
  %k = call i32 @llvm.amdgcn.perm(i32 %other, i32 %id, i32 83952129)
  store volatile i32 %k, ptr addrspace(1) %q
  br label %join
join:
  ret void
}

; CHECK-LABEL: crowded:
; CHECK: s_and_saveexec
; CHECK-DAG: s_load
; CHECK-DAG: 0x5010201
; CHECK: global_store
; CHECK-DAG: s_load
; CHECK-DAG: 0x5010201
define amdgpu_kernel void @crowded(ptr addrspace(1) %p, i32 %n, ptr addrspace(1) %q) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %held0 = call <16 x i32> asm sideeffect "", "=s"()
  %held1 = call <16 x i32> asm sideeffect "", "=s"()
  %held2 = call <16 x i32> asm sideeffect "", "=s"()
  %held3 = call <16 x i32> asm sideeffect "", "=s"()
  %held4 = call <16 x i32> asm sideeffect "", "=s"()
  %c = icmp ult i32 %id, %n
  br i1 %c, label %first, label %between
first:
  %m = call i32 @llvm.amdgcn.perm(i32 %id, i32 %id, i32 83952129)
  store volatile i32 %m, ptr addrspace(1) %p
  br label %between
between:
  %d = icmp ugt i32 %id, 9
  br i1 %d, label %second, label %join
second:
  %other = xor i32 %id, 3
  %k = call i32 @llvm.amdgcn.perm(i32 %other, i32 %id, i32 83952129)
  store volatile i32 %k, ptr addrspace(1) %q
  br label %join
join:
  call void asm sideeffect "", "s"(<16 x i32> %held0)
  call void asm sideeffect "", "s"(<16 x i32> %held1)
  call void asm sideeffect "", "s"(<16 x i32> %held2)
  call void asm sideeffect "", "s"(<16 x i32> %held3)
  call void asm sideeffect "", "s"(<16 x i32> %held4)
  ret void
}
