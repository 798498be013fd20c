; The amount of a funnel shift is taken modulo a width that is no power of two.

; DEFINE: %{launch} = --block=7 --arg=zeros:168 --arg=words:0x87654321,0x9abcdef0,0x0,0x87654321,0x9abcdef0,0x1,0x87654321,0x9abcdef0,0x25,0x87654321,0x9abcdef0,0x5f,0x87654321,0x9abcdef0,0x60,0x87654321,0x9abcdef0,0x61,0x87654321,0x9abcdef0,0xf4243
; RUN: %compare %{launch} --gpu=gfx942,gfx1100

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb
  %pc = getelementptr [3 x i32], ptr addrspace(1) %in, i32 %id, i32 2
  %c = load volatile i32, ptr addrspace(1) %pc

  %x = zext i32 %a to i96
  %high = shl i96 %x, 61
  %y = sext i32 %b to i96
  %n = zext i32 %c to i96
  %left = call i96 @llvm.fshl(i96 %high, i96 %y, i96 %n)
  %left.0 = lshr i96 %left, 0
  %r0 = trunc i96 %left.0 to i32
  %left.1 = lshr i96 %left, 32
  %r1 = trunc i96 %left.1 to i32
  %left.2 = lshr i96 %left, 64
  %r2 = trunc i96 %left.2 to i32
  %right = call i96 @llvm.fshr(i96 %high, i96 %y, i96 %n)
  %right.0 = lshr i96 %right, 0
  %r3 = trunc i96 %right.0 to i32
  %right.1 = lshr i96 %right, 32
  %r4 = trunc i96 %right.1 to i32
  %right.2 = lshr i96 %right, 64
  %r5 = trunc i96 %right.2 to i32

  %o0 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [6 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  ret void
}
