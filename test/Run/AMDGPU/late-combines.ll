; The late rewrites of the IR keep their values.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=64 --arg=zeros:4096 --arg=random:4096
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O3 -verify-machineinstrs %s -o %t.s \
; RUN:   -pass-remarks-output=- | FileCheck %s
; CHECK-DAG: lanewise-mask-select
; CHECK-DAG: lanewise-funnel64
; CHECK-DAG: lanewise-logic64
; CHECK-DAG: lanewise-majority
; CHECK-DAG: lanewise-other-extreme
; CHECK-DAG: lanewise-repeated-add
; CHECK-DAG: lanewise-narrow-load

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %own
  %a = extractelement <4 x i32> %words, i32 0
  %b = extractelement <4 x i32> %words, i32 1
  %c = extractelement <4 x i32> %words, i32 2
  %d = extractelement <4 x i32> %words, i32 3
  %pair = bitcast <4 x i32> %words to <2 x i64>
  %x = extractelement <2 x i64> %pair, i32 0
  %y = extractelement <2 x i64> %pair, i32 1
  %left = call i64 @llvm.fshl.i64(i64 %x, i64 %y, i64 13)
  %right = call i64 @llvm.fshr.i64(i64 %x, i64 %y, i64 32)
  %inner = xor i64 %x, %left
  %logic = and i64 %inner, %y
  %c0 = icmp slt i32 %a, %b
  %c1 = icmp slt i32 %b, %c
  %c2 = icmp slt i32 %c, %d
  %chosen = select i1 %c0, i1 %c1, i1 %c2
  %picked = select i1 %chosen, i32 %a, i32 %d
  %differ = xor i32 %a, %b
  %tie = and i32 %differ, %c
  %both = and i32 %a, %b
  %majority = or i32 %tie, %both
  %least = call i32 @llvm.smin.i32(i32 %d, i32 0)
  %most = xor i32 %least, %d
  %s1 = add i32 %a, %b
  %s2 = add i32 %s1, %b
  %s3 = add i32 %s2, %b
  %s4 = add i32 %s3, %b
  %s5 = add i32 %s4, %b
  %s6 = add i32 %s5, %b
  %other = getelementptr i8, ptr addrspace(1) %own, i32 2048
  %four = load <4 x i32>, ptr addrspace(1) %other
  %third = extractelement <4 x i32> %four, i32 2
  %slot0 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store i64 %left, ptr addrspace(1) %slot0
  %slot1 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store i64 %right, ptr addrspace(1) %slot1
  %slot2 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 2
  store i64 %logic, ptr addrspace(1) %slot2
  %slot3 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %picked, ptr addrspace(1) %slot3
  %slot4 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %majority, ptr addrspace(1) %slot4
  %slot5 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %most, ptr addrspace(1) %slot5
  %slot6 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %s6, ptr addrspace(1) %slot6
  %slot7 = getelementptr [8 x i64], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %third, ptr addrspace(1) %slot7
  ret void
}
