; Conversions to and from i128 need no library.

; DEFINE: %{launch} = --block=21 --arg=zeros:756 --arg=words:0x0,0xbf000000,0x3ff33333,0xbff33333,0x42ff0000,0xc3010000,0x47800000,0x4f000000,0xcf000000,0xcf000001,0x4f800000,0x57000000,0x5f000000,0xdf800000,0x71800000,0x7f000000,0xff000000,0x7f61b1e6,0x7f800000,0xff800000,0x7fc00000
; RUN: %compare %{launch} --gpu=sm_80,sm_90,sm_100

define ptx_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %pa = getelementptr [1 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa

  %x = bitcast i32 %a to float
  %s = call i128 @llvm.fptosi.sat(float %x)
  %s.0 = lshr i128 %s, 0
  %r0 = trunc i128 %s.0 to i32
  %s.1 = lshr i128 %s, 32
  %r1 = trunc i128 %s.1 to i32
  %s.2 = lshr i128 %s, 64
  %r2 = trunc i128 %s.2 to i32
  %s.3 = lshr i128 %s, 96
  %r3 = trunc i128 %s.3 to i32
  %u = call i128 @llvm.fptoui.sat(float %x)
  %u.0 = lshr i128 %u, 0
  %r4 = trunc i128 %u.0 to i32
  %u.1 = lshr i128 %u, 32
  %r5 = trunc i128 %u.1 to i32
  %u.2 = lshr i128 %u, 64
  %r6 = trunc i128 %u.2 to i32
  %u.3 = lshr i128 %u, 96
  %r7 = trunc i128 %u.3 to i32
  %back = sitofp i128 %s to float
  %r8 = bitcast float %back to i32

  %o0 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  %o6 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %r6, ptr addrspace(1) %o6
  %o7 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 7
  store i32 %r7, ptr addrspace(1) %o7
  %o8 = getelementptr [9 x i32], ptr addrspace(1) %out, i32 %id, i32 8
  store i32 %r8, ptr addrspace(1) %o8
  ret void
}
