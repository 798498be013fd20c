; RUN: env LLVM_GPU_RUN_STRICT=1 llvm-gpu-run %s --kernel=integers --arg=zeros:40 --print=0 | FileCheck %s --check-prefix=INT
; RUN: env LLVM_GPU_RUN_STRICT=1 llvm-gpu-run %s --kernel=floats --arg=zeros:28 --print=0 | FileCheck %s --check-prefix=FLOAT
; RUN: llvm-gpu-run %s --kernel=flushing --arg=zeros:4 --print=0 | FileCheck %s --check-prefix=FLUSH

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @integers(ptr addrspace(1) %out) {
; INT: 0x3456789a
  %funnel = call i32 @llvm.fshl.i32(i32 u0x12345678, i32 u0x9abcdef0, i32 40)
  %r0 = insertvalue [10 x i32] poison, i32 %funnel, 0
; INT-SAME: 0xffffffff
  %order = call i32 @llvm.scmp.i32.i8(i8 -1, i8 1)
  %r1 = insertvalue [10 x i32] %r0, i32 %order, 1
; INT-SAME: 0x80007fff
  %sums = call <2 x i16> @llvm.sadd.sat.v2i16(<2 x i16> <i16 30000, i16 -30000>, <2 x i16> <i16 30000, i16 -30000>)
  %packed = bitcast <2 x i16> %sums to i32
  %r2 = insertvalue [10 x i32] %r1, i32 %packed, 2
; 2^100 / 3 is 0x5555...5, 25 digits long.
; INT-SAME: 0x00000005
  %third = udiv i128 1267650600228229401496703205376, 3
  %top = lshr i128 %third, 96
  %top32 = trunc i128 %top to i32
  %r3 = insertvalue [10 x i32] %r2, i32 %top32, 3
; INT-SAME: 0x0000000d
  %bits = bitcast <4 x i1> <i1 true, i1 false, i1 true, i1 true> to i4
  %bits32 = zext i4 %bits to i32
  %r4 = insertvalue [10 x i32] %r3, i32 %bits32, 4
; INT-SAME: 0xffffffff
  %pair = call {i24, i1} @llvm.smul.with.overflow.i24(i24 4096, i24 2048)
  %over = extractvalue {i24, i1} %pair, 1
  %over32 = sext i1 %over to i32
  %r5 = insertvalue [10 x i32] %r4, i32 %over32, 5
; INT-SAME: 0xfffffff9
  %least = call i32 @llvm.vector.reduce.smin.v3i32(<3 x i32> <i32 4, i32 -7, i32 0>)
  %r6 = insertvalue [10 x i32] %r5, i32 %least, 6
; INT-SAME: 0xff00aa11
  %bytes = call i32 @llvm.amdgcn.perm(i32 u0xaabbccdd, i32 u0x44332211, i32 u0x0d0c0700)
  %r7 = insertvalue [10 x i32] %r6, i32 %bytes, 7
; 2 * -1 + 3 * 4 + 100
; INT-SAME: 0x0000006e
  %dot = call i32 @llvm.amdgcn.sdot2(<2 x i16> <i16 2, i16 3>, <2 x i16> <i16 -1, i16 4>, i32 100, i1 false)
  %r8 = insertvalue [10 x i32] %r7, i32 %dot, 8
; Poison in the arm that is not chosen does no harm.
; INT-SAME: 0x00000009
  %poison = shl i32 1, 32
  %chosen = select i1 false, i32 %poison, i32 9
  %r9 = insertvalue [10 x i32] %r8, i32 %chosen, 9
  store [10 x i32] %r9, ptr addrspace(1) %out
  ret void
}

%floats = type <{half, bfloat, float, i32, float, float, double}>

define amdgpu_kernel void @floats(ptr addrspace(1) %out) {
; 2048 + 1 is a tie in half. 2^24 + 2^16 + 1 is just above one in bfloat, unless it is rounded twice.
; FLOAT: 0x4b816800
  %tie = fadd half 2048.0, 1.0
  %once = sitofp i32 16842753 to bfloat
  %r0 = insertvalue %floats poison, half %tie, 0
  %r1 = insertvalue %floats %r0, bfloat %once, 1
; (1 + 2^-23)(1 - 2^-23) - 1 is -2^-46 only if it is fused.
; FLOAT-SAME: 0xa8800000
  %fused = call float @llvm.fma.f32(float 0x3FF0000020000000, float 0x3FEFFFFFC0000000, float -1.0)
  %r2 = insertvalue %floats %r1, float %fused, 2
; FLOAT-SAME: 0x00ff0007
  %clamped = call <4 x i8> @llvm.fptoui.sat.v4i8.v4f32(<4 x float> <float 7.5, float -3.0, float 300.0, float 0x7FF8000000000000>)
  %packed = bitcast <4 x i8> %clamped to i32
  %r3 = insertvalue %floats %r2, i32 %packed, 3
; FLOAT-SAME: 0x80000000
  %zero = call float @llvm.minimum.f32(float 0.0, float -0.0)
  %r4 = insertvalue %floats %r3, float %zero, 4
; FLOAT-SAME: 0xc0400000
  %away = call float @llvm.round.f32(float -2.5)
  %r5 = insertvalue %floats %r4, float %away, 5
; FLOAT-SAME: 0x667f3bcd 0x3ff6a09e
  %root = call double @llvm.sqrt.f64(double 2.0)
  %r6 = insertvalue %floats %r5, double %root, 6
  store %floats %r6, ptr addrspace(1) %out
  ret void
}

; FLUSH: 0x80000000
define amdgpu_kernel void @flushing(ptr addrspace(1) %out) "denormal-fp-math-f32"="preserve-sign" {
  %tiny = fmul float 0x3810000000000000, -0.5
  store float %tiny, ptr addrspace(1) %out
  ret void
}
