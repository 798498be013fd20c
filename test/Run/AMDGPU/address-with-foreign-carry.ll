; Two adds are one 64-bit add only if the carry of one feeds the other.

; DEFINE: %{launch} = --block=1 --arg=zeros:4 --arg=words:0x2000,0x1,0x32 --print=0
; RUN: %run(gfx1030) %{launch} | FileCheck %s
; RUN: %run(gfx1100) %{launch} | FileCheck %s
; CHECK: 0x00002032

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %src = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id
  %a = load i32, ptr addrspace(1) %src, align 4
  %p1 = getelementptr i32, ptr addrspace(1) %src, i32 1
  %b = load i32, ptr addrspace(1) %p1, align 4
  %p2 = getelementptr i32, ptr addrspace(1) %src, i32 2
  %c = load i32, ptr addrspace(1) %p2, align 4
  %here = ptrtoint ptr addrspace(1) %src to i64
  %pair = bitcast i64 %here to <2 x i32>
  %lo = extractelement <2 x i32> %pair, i32 0
  %hi = extractelement <2 x i32> %pair, i32 1
  %lob = sub i32 %lo, %a
  %hib = sub i32 %hi, %b
  %bump = icmp ugt i32 %c, 9
  %bump2 = icmp ugt i32 %c, 19
  %w0 = zext i1 %bump to i32
  %w1 = zext i1 %bump2 to i32
  %hif = freeze i32 %hib
  %t0 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %lob, i32 8192)
  %l0 = extractvalue { i32, i1 } %t0, 0
  %o0 = extractvalue { i32, i1 } %t0, 1
  %h0 = add i32 %hif, %w0
  %e0 = insertelement <2 x i32> poison, i32 %l0, i32 0
  %m0 = insertelement <2 x i32> %e0, i32 %h0, i32 1
  %i0 = bitcast <2 x i32> %m0 to i64
  %g0 = inttoptr i64 %i0 to ptr addrspace(1)
  %v0 = load i32, ptr addrspace(1) %g0, align 4
  %t1 = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %lob, i32 8200)
  %l1 = extractvalue { i32, i1 } %t1, 0
  %o1 = extractvalue { i32, i1 } %t1, 1
  %h1 = add i32 %hif, %w1
  %e1 = insertelement <2 x i32> poison, i32 %l1, i32 0
  %m1 = insertelement <2 x i32> %e1, i32 %h1, i32 1
  %i1 = bitcast <2 x i32> %m1 to i64
  %g1 = inttoptr i64 %i1 to ptr addrspace(1)
  %v1 = load i32, ptr addrspace(1) %g1, align 4
  %wrapped = and i1 %o0, %o1
  %none = icmp eq i32 %c, 0
  %both = and i1 %wrapped, %none
  %sum = add i32 %v0, %v1
  %r = select i1 %both, i32 0, i32 %sum
  %dst = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %r, ptr addrspace(1) %dst, align 4
  ret void
}
