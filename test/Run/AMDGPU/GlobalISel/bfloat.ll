; bfloat arithmetic, conversions, constants, calls and atomics. No input is a NaN.

; RUN: %compare %{gisel} --gpu=gfx942,gfx950,gfx1100 -O0 -O2 \
; RUN:   --block=64 --arg=zeros:16384 --arg=random:32768

define internal <2 x bfloat> @scale(<2 x bfloat> %a) noinline {
  %negated = fneg <2 x bfloat> %a
  %scaled = fmul <2 x bfloat> %negated, <bfloat 3.0, bfloat 0.5>
  ret <2 x bfloat> %scaled
}

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr [512 x i8], ptr addrspace(1) %in, i32 %id
  %to = getelementptr [256 x i8], ptr addrspace(1) %out, i32 %id
  %x.at = getelementptr i8, ptr addrspace(1) %from, i32 0
  %x = load i16, ptr addrspace(1) %x.at, align 4
  %y.at = getelementptr i8, ptr addrspace(1) %from, i32 128
  %y = load i16, ptr addrspace(1) %y.at, align 4
  %z.at = getelementptr i8, ptr addrspace(1) %from, i32 256
  %z = load i16, ptr addrspace(1) %z.at, align 4
  %x.bits = and i16 %x, u0xBFFF
  %x.b = bitcast i16 %x.bits to bfloat
  %y.bits = and i16 %y, u0xBFFF
  %y.b = bitcast i16 %y.bits to bfloat
  %z.bits = and i16 %z, u0xBFFF
  %z.b = bitcast i16 %z.bits to bfloat
  %wide = fpext bfloat %x.b to double
  %third = fmul double %wide, 0x3FD5555555555555
  %one = insertelement <2 x bfloat> splat (bfloat 1.0), bfloat %y.b, i32 1
  %ones = bitcast <2 x bfloat> splat (bfloat 1.0) to <2 x half>
  %sum = fadd bfloat %x.b, %y.b
  %sum.at = getelementptr i8, ptr addrspace(1) %to, i32 0
  store bfloat %sum, ptr addrspace(1) %sum.at, align 4
  %fused = call bfloat @llvm.fma(bfloat %x.b, bfloat %y.b, bfloat %z.b)
  %fused.at = getelementptr i8, ptr addrspace(1) %to, i32 4
  store bfloat %fused, ptr addrspace(1) %fused.at, align 4
  %narrowed = fptrunc double %third to bfloat
  %narrowed.at = getelementptr i8, ptr addrspace(1) %to, i32 8
  store bfloat %narrowed, ptr addrspace(1) %narrowed.at, align 4
  %converted = sitofp i16 %x to bfloat
  %converted.at = getelementptr i8, ptr addrspace(1) %to, i32 12
  store bfloat %converted, ptr addrspace(1) %converted.at, align 4
  %signed = call bfloat @llvm.copysign(bfloat %x.b, bfloat %y.b)
  %signed.at = getelementptr i8, ptr addrspace(1) %to, i32 16
  store bfloat %signed, ptr addrspace(1) %signed.at, align 4
  %called = call <2 x bfloat> @scale(<2 x bfloat> %one)
  %called.at = getelementptr i8, ptr addrspace(1) %to, i32 20
  store <2 x bfloat> %called, ptr addrspace(1) %called.at, align 4
  %halves = fadd <2 x half> %ones, %ones
  %halves.at = getelementptr i8, ptr addrspace(1) %to, i32 24
  store <2 x half> %halves, ptr addrspace(1) %halves.at, align 4
  %unused = atomicrmw fadd ptr addrspace(1) %called.at, <2 x bfloat> %one syncscope("agent") monotonic
  ret void
}
