; scmp and ucmp give -1, 0 or 1.

; DEFINE: %{launch} = --block=16 --arg=zeros:256 --arg=words:0x0,0x0,0x0,0x1,0x0,0x80000000,0x0,0xffffffff,0x1,0x0,0x1,0x1,0x1,0x80000000,0x1,0xffffffff,0x80000000,0x0,0x80000000,0x1,0x80000000,0x80000000,0x80000000,0xffffffff,0xffffffff,0x0,0xffffffff,0x1,0xffffffff,0x80000000,0xffffffff,0xffffffff
; RUN: %compare %{launch} --gpu=gfx942,gfx1100 --selector=gisel

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %r0 = call i32 @llvm.scmp(i32 %a, i32 %b)
  %r1 = call i32 @llvm.ucmp(i32 %a, i32 %b)
  %wa = sext i32 %a to i64
  %wb = sext i32 %b to i64
  %narrow = call i2 @llvm.scmp(i64 %wa, i64 %wb)
  %r2 = sext i2 %narrow to i32
  %va = bitcast i32 %a to <2 x i16>
  %vb = bitcast i32 %b to <2 x i16>
  %v = call <2 x i16> @llvm.ucmp(<2 x i16> %va, <2 x i16> %vb)
  %r3 = bitcast <2 x i16> %v to i32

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
