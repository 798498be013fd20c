; Bit fields come out right without bfe.

; DEFINE: %{launch} = --block=64 --arg=zeros:1024 --arg=random:1024
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100
; RUN: llc -mtriple=nvptx64 -mcpu=sm_90 -pass-remarks=lanewise-bfe-as-shift -filetype=null %s 2>&1 | FileCheck %s
; CHECK: remark

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc
  %pd = getelementptr [4 x i32], ptr addrspace(1) %in, i32 %id, i32 3
  %d = load volatile i32, ptr addrspace(1) %pd

  %s0 = lshr i32 %a, 4
  %r0 = and i32 %s0, 15
  %v = bitcast i32 %b to <4 x i8>
  %byte = extractelement <4 x i8> %v, i32 2
  %z = zext i8 %byte to i32
  %r1 = lshr i32 %z, 4
  %s2 = ashr i32 %c, 9
  %r2 = and i32 %s2, 2047
  %s3 = shl i32 %d, 5
  %r3 = ashr i32 %s3, 21

  %o0 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [4 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  ret void
}
