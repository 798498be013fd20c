; Joined private, shared and saved words keep their places.

; RUN: %compare --gpu=gfx90a,gfx942,gfx1030,gfx1100,gfx1100-w64,gfx1201 -O3 \
; RUN:   --block=64 --arg=zeros:2048 --arg=random:1024
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -O3 -verify-machineinstrs %s -o %t.s \
; RUN:   -pass-remarks-output=- | FileCheck %s
; CHECK-DAG: lanewise-scratch-merge
; CHECK-DAG: lanewise-lds-align
; CHECK-DAG: lanewise-mov64
; CHECK-DAG: lanewise-move-constant

@tile = internal addrspace(3) global [256 x i32] poison, align 4

define internal i32 @mixed(ptr addrspace(5) %p) noinline {
  %first = load i32, ptr addrspace(5) %p
  %q = getelementptr inbounds i8, ptr addrspace(5) %p, i32 4
  %halves = load <2 x i16>, ptr addrspace(5) %q
  %twice = add <2 x i16> %halves, %halves
  %second = bitcast <2 x i16> %twice to i32
  %r = sub i32 %first, %second
  ret i32 %r
}

; Four values live across a call, in callee-saved registers.
define internal <4 x i32> @saves(ptr addrspace(5) %p, <4 x i32> %kept) noinline {
  %r = call i32 @mixed(ptr addrspace(5) %p)
  %one = insertelement <4 x i32> splat (i32 3), i32 %r, i32 0
  %all = mul <4 x i32> %one, %kept
  ret <4 x i32> %all
}

define amdgpu_kernel void @k(ptr addrspace(1) noalias %out, ptr addrspace(1) noalias %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %frame = alloca <4 x i32>, addrspace(5)
  %own = getelementptr <4 x i32>, ptr addrspace(1) %in, i32 %id
  %words = load <4 x i32>, ptr addrspace(1) %own
  %a = extractelement <4 x i32> %words, i32 0
  %b = extractelement <4 x i32> %words, i32 1
  %c = extractelement <4 x i32> %words, i32 2
  %d = extractelement <4 x i32> %words, i32 3
  store <4 x i32> %words, ptr addrspace(5) %frame
  %quad = shl i32 %id, 2
  %row = getelementptr i32, ptr addrspace(3) @tile, i32 %quad
  store <4 x i32> %words, ptr addrspace(3) %row, align 4
  %called = call <4 x i32> @saves(ptr addrspace(5) %frame, <4 x i32> %words)
  %again = load <4 x i32>, ptr addrspace(3) %row, align 4
  %sum = add <4 x i32> %called, %again
  %total = xor <4 x i32> %sum, %words
  %slot = getelementptr [2 x <4 x i32>], ptr addrspace(1) %out, i32 %id
  store <4 x i32> %total, ptr addrspace(1) %slot
  %zeros = getelementptr i8, ptr addrspace(1) %slot, i32 16
  store <4 x i32> zeroinitializer, ptr addrspace(1) %zeros
  ret void
}
