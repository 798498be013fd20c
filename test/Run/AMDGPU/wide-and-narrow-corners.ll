; scmp of wide lanes, a byte-sized atomic that changes nothing, and copysign from
; a double.

; DEFINE: %{launch} = --block=64 --arg=zeros:768 --arg=random:1024
; RUN: %compare %{launch} --gpu=gfx1030,gfx1100 -O0 -O2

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

  %v = load <3 x i32>, ptr addrspace(1) %pa
  %wide = sext <3 x i32> %v to <3 x i128>
  %signs = call <3 x i32> @llvm.scmp(<3 x i128> %wide, <3 x i128> zeroinitializer)
  %r0 = call i32 @llvm.vector.reduce.add(<3 x i32> %signs)
  %byte = atomicrmw or ptr addrspace(1) %pb, i8 0 seq_cst
  %r1 = zext i8 %byte to i32
  %double = sitofp i32 %c to double
  %sign = fptrunc double %double to half
  %one = call half @llvm.copysign(half 1.0, half %sign)
  %bits = bitcast half %one to i16
  %r2 = zext i16 %bits to i32

  %o0 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [3 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  ret void
}
