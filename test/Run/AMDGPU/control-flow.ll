; Branches and loops leave the same lanes active, when some, all or none enter them.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=128 --arg=zeros:4096 --arg=random:2048 --arg=i32:1 --arg=i32:77
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -O3 -verify-machineinstrs %s -o %t.s \
; RUN:   -pass-remarks-output=- | FileCheck %s
; CHECK-DAG: lanewise-uniform-branch
; CHECK-DAG: lanewise-if-convert
; CHECK-DAG: lanewise-else-mask
; CHECK-DAG: lanewise-exec-reuse
; CHECK-DAG: lanewise-loop-mask
; CHECK-DAG: lanewise-cmpx-chain
; CHECK-DAG: lanewise-dead-exec
; CHECK-DAG: lanewise-short-skip
; CHECK-DAG: lanewise-mask-logic

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in, i32 %mode, i32 %late) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %own
  %a = extractelement <4 x i32> %words, i32 0
  %b = extractelement <4 x i32> %words, i32 1
  %c = extractelement <4 x i32> %words, i32 2
  %d = extractelement <4 x i32> %words, i32 3
  %mine = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 3
  %odd = trunc i32 %a to i1
  %early = icmp ult i32 %id, 40
  %uniform = icmp eq i32 %mode, 1
  br i1 %uniform, label %taken, label %other
other:
  store volatile i16 9, ptr addrspace(1) %mine
  br label %short
taken:
  br i1 %early, label %then, label %else
then:
  store volatile i32 %late, ptr addrspace(1) %mine
  br label %short
else:
  store volatile i8 5, ptr addrspace(1) %mine
  br label %short
short:
  br i1 %odd, label %shift, label %first
shift:
  %shifted = shl i32 %b, 3
  br label %first
first:
  %selected = phi i32 [ %shifted, %shift ], [ %c, %short ]
  %less = icmp slt i32 %b, %c
  %more = icmp sgt i32 %d, %c
  %all = and i1 %less, %more
  br i1 %all, label %one, label %second
one:
  %p1 = getelementptr i8, ptr addrspace(1) %mine, i32 4
  store volatile i8 1, ptr addrspace(1) %p1
  br label %second
second:
  br i1 %odd, label %two, label %third
two:
  %p2 = getelementptr i8, ptr addrspace(1) %mine, i32 5
  store volatile i8 2, ptr addrspace(1) %p2
  br label %third
third:
  br i1 %early, label %three, label %before
three:
  %p3 = getelementptr i8, ptr addrspace(1) %mine, i32 6
  store volatile i8 3, ptr addrspace(1) %p3
  br label %before
before:
  br label %loop
loop:
  %rest = phi i32 [ %d, %before ], [ %halved, %loop ]
  %steps = phi i32 [ 0, %before ], [ %counted, %loop ]
  %halved = lshr i32 %rest, 1
  %counted = add i32 %steps, %rest
  %again = icmp ugt i32 %halved, %id
  br i1 %again, label %loop, label %exit
exit:
  %neither = xor i1 %early, true
  %either = or i1 %neither, %odd
  %flag = select i1 %either, i32 %a, i32 %b
  %slot0 = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %selected, ptr addrspace(1) %slot0
  %slot1 = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %counted, ptr addrspace(1) %slot1
  %slot2 = getelementptr [4 x i64], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %flag, ptr addrspace(1) %slot2
  ret void
}
