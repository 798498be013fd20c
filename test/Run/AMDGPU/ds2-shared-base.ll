; Neighbours exchange words through two distant parts of LDS.

; DEFINE: %{launch} = --block=64 --arg=zeros:2048 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx942,gfx1030,gfx1100,gfx1201 --llc-flag=-amdgpu-load-store-vectorizer=0
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -amdgpu-load-store-vectorizer=0 -pass-remarks=lanewise-ds2-shared-base -filetype=null %s 2>&1 | FileCheck %s
; CHECK: remark

@lds = internal addrspace(3) global [2048 x i32] poison, align 4

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %pd = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 3
  %d = load volatile i32, ptr addrspace(1) %pd

  %scaled = shl i32 %id, 3
  %base = getelementptr [2048 x i32], ptr addrspace(3) @lds, i32 0, i32 %scaled
  %s0 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 512
  %v0 = add i32 %a, 0
  store i32 %v0, ptr addrspace(3) %s0
  %s1 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 513
  %v1 = add i32 %b, 1
  store i32 %v1, ptr addrspace(3) %s1
  %s2 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 514
  %v2 = add i32 %c, 2
  store i32 %v2, ptr addrspace(3) %s2
  %s3 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 515
  %v3 = add i32 %d, 3
  store i32 %v3, ptr addrspace(3) %s3
  %s4 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 1100
  %v4 = add i32 %a, 4
  store i32 %v4, ptr addrspace(3) %s4
  %s5 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 1101
  %v5 = add i32 %b, 5
  store i32 %v5, ptr addrspace(3) %s5
  %s6 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 1102
  %v6 = add i32 %c, 6
  store i32 %v6, ptr addrspace(3) %s6
  %s7 = getelementptr inbounds i32, ptr addrspace(3) %base, i32 1103
  %v7 = add i32 %d, 7
  store i32 %v7, ptr addrspace(3) %s7
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = xor i32 %scaled, 8
  %from = getelementptr [2048 x i32], ptr addrspace(3) @lds, i32 0, i32 %other
  %l0 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 512
  %r0 = load i32, ptr addrspace(3) %l0
  %l1 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 513
  %r1 = load i32, ptr addrspace(3) %l1
  %l2 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 514
  %r2 = load i32, ptr addrspace(3) %l2
  %l3 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 515
  %r3 = load i32, ptr addrspace(3) %l3
  %l4 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 1100
  %r4 = load i32, ptr addrspace(3) %l4
  %l5 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 1101
  %r5 = load i32, ptr addrspace(3) %l5
  %l6 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 1102
  %r6 = load i32, ptr addrspace(3) %l6
  %l7 = getelementptr inbounds i32, ptr addrspace(3) %from, i32 1103
  %r7 = load i32, ptr addrspace(3) %l7

  %o0 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  %o6 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %r6, ptr addrspace(1) %o6
  %o7 = getelementptr [8 x i32], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %r7, ptr addrspace(1) %o7
  ret void
}
