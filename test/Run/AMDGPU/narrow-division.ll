; Divisions near the limits of the float estimate, and of the most negative value
; by -1 at several widths.

; DEFINE: %{launch} = --block=20 --arg=zeros:560 --arg=words:0x80000000,0xffffffff,0x80000000,0x30003,0x80000000,0x70007,0x80000000,0x800000ff,0xfffffe,0xffffffff,0xfffffe,0x30003,0xfffffe,0x70007,0xfffffe,0x800000ff,0x7ffffeff,0xffffffff,0x7ffffeff,0x30003,0x7ffffeff,0x70007,0x7ffffeff,0x800000ff,0x3ffffe,0xffffffff,0x3ffffe,0x30003,0x3ffffe,0x70007,0x3ffffe,0x800000ff,0x5,0xffffffff,0x5,0x30003,0x5,0x70007,0x5,0x800000ff
; RUN: %compare %{launch} --gpu=gfx942,gfx1100 -O0 -O2 --selector=dag --selector=gisel

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 0
  %a = load volatile i32, ptr addrspace(1) %pa
  %pb = getelementptr [2 x i32], ptr addrspace(1) %in, i32 %id, i32 1
  %b = load volatile i32, ptr addrspace(1) %pb

  %n24 = and i32 %a, 16777215
  %d8 = and i32 %b, 255
  %r0 = udiv i32 %n24, %d8
  %n22 = and i32 %a, 4194303
  %r1 = urem i32 %n22, %d8
  %n16 = ashr i32 %a, 16
  %d16 = ashr i32 %b, 16
  %r2 = sdiv i32 %n16, %d16
  %s24 = ashr i32 %a, 8
  %r3 = sdiv i32 %s24, %d16
  %r4 = srem i32 %s24, %d16
  %wa = sext i32 %a to i64
  %wb = sext i32 %b to i64
  %q = sdiv i64 %wa, %wb
  %q.0 = lshr i64 %q, 0
  %r5 = trunc i64 %q.0 to i32
  %q.1 = lshr i64 %q, 32
  %r6 = trunc i64 %q.1 to i32

  %o0 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 0
  store i32 %r0, ptr addrspace(1) %o0
  %o1 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 1
  store i32 %r1, ptr addrspace(1) %o1
  %o2 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 2
  store i32 %r2, ptr addrspace(1) %o2
  %o3 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 3
  store i32 %r3, ptr addrspace(1) %o3
  %o4 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 4
  store i32 %r4, ptr addrspace(1) %o4
  %o5 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 5
  store i32 %r5, ptr addrspace(1) %o5
  %o6 = getelementptr [7 x i32], ptr addrspace(1) %out, i32 %id, i32 6
  store i32 %r6, ptr addrspace(1) %o6
  ret void
}
