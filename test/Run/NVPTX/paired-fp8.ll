; CUDA's scalar conversions to fp8 pair up. The inputs are 1, -2, 0.5 and 1000.

; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_90 -mattr=+ptx88 %s -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %assemble -arch=sm_90 %t.ptx
; DEFINE: %{launch} = llvm-gpu-run %t.ptx --block=1 --arg=zeros:4 --print=0 \
; DEFINE:   --arg=words:0x3f800000,0xc0000000,0x3f000000,0x447a0000
; RUN: %{launch} --kernel=same_format | FileCheck %s --check-prefix=SAME
; RUN: %{launch} --kernel=mixed_formats | FileCheck %s --check-prefix=MIXED
; SAME: 7e30c038
; MIXED: 6430c038

; CHECK-LABEL: .entry same_format(
; CHECK-COUNT-2: cvt.rn.satfinite
; CHECK-NOT: cvt.rn.satfinite
define ptx_kernel void @same_format(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x float>, ptr addrspace(1) %in
  %x0 = extractelement <4 x float> %x, i32 0
  %c0 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x0, float 0.0) memory(none)
  %b0 = trunc i16 %c0 to i8
  %v0 = insertelement <4 x i8> poison, i8 %b0, i32 0
  %x1 = extractelement <4 x float> %x, i32 1
  %c1 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x1, float 0.0) memory(none)
  %b1 = trunc i16 %c1 to i8
  %v1 = insertelement <4 x i8> %v0, i8 %b1, i32 1
  %x2 = extractelement <4 x float> %x, i32 2
  %c2 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x2, float 0.0) memory(none)
  %b2 = trunc i16 %c2 to i8
  %v2 = insertelement <4 x i8> %v1, i8 %b2, i32 2
  %x3 = extractelement <4 x float> %x, i32 3
  %c3 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x3, float 0.0) memory(none)
  %b3 = trunc i16 %c3 to i8
  %v3 = insertelement <4 x i8> %v2, i8 %b3, i32 3
  store <4 x i8> %v3, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: .entry mixed_formats(
; CHECK-COUNT-4: cvt.rn.satfinite
; CHECK-NOT: cvt.rn.satfinite
define ptx_kernel void @mixed_formats(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x float>, ptr addrspace(1) %in
  %x0 = extractelement <4 x float> %x, i32 0
  %c0 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x0, float 0.0) memory(none)
  %b0 = trunc i16 %c0 to i8
  %v0 = insertelement <4 x i8> poison, i8 %b0, i32 0
  %x1 = extractelement <4 x float> %x, i32 1
  %c1 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x1, float 0.0) memory(none)
  %b1 = trunc i16 %c1 to i8
  %v1 = insertelement <4 x i8> %v0, i8 %b1, i32 1
  %x2 = extractelement <4 x float> %x, i32 2
  %c2 = call i16 asm "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x2, float 0.0) memory(none)
  %b2 = trunc i16 %c2 to i8
  %v2 = insertelement <4 x i8> %v1, i8 %b2, i32 2
  %x3 = extractelement <4 x float> %x, i32 3
  %c3 = call i16 asm "{cvt.rn.satfinite.e5m2x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x3, float 0.0) memory(none)
  %b3 = trunc i16 %c3 to i8
  %v3 = insertelement <4 x i8> %v2, i8 %b3, i32 3
  store <4 x i8> %v3, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: .entry side_effects(
; CHECK-COUNT-4: cvt.rn.satfinite
; CHECK-NOT: cvt.rn.satfinite
define ptx_kernel void @side_effects(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x float>, ptr addrspace(1) %in
  %x0 = extractelement <4 x float> %x, i32 0
  %c0 = call i16 asm sideeffect "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x0, float 0.0) memory(none)
  %b0 = trunc i16 %c0 to i8
  %v0 = insertelement <4 x i8> poison, i8 %b0, i32 0
  %x1 = extractelement <4 x float> %x, i32 1
  %c1 = call i16 asm sideeffect "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x1, float 0.0) memory(none)
  %b1 = trunc i16 %c1 to i8
  %v1 = insertelement <4 x i8> %v0, i8 %b1, i32 1
  %x2 = extractelement <4 x float> %x, i32 2
  %c2 = call i16 asm sideeffect "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x2, float 0.0) memory(none)
  %b2 = trunc i16 %c2 to i8
  %v2 = insertelement <4 x i8> %v1, i8 %b2, i32 2
  %x3 = extractelement <4 x float> %x, i32 3
  %c3 = call i16 asm sideeffect "{cvt.rn.satfinite.e4m3x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x3, float 0.0) memory(none)
  %b3 = trunc i16 %c3 to i8
  %v3 = insertelement <4 x i8> %v2, i8 %b3, i32 3
  store <4 x i8> %v3, ptr addrspace(1) %out
  ret void
}
