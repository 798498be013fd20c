// CUDA's headers convert with integer code for sm_75 and with cvt instructions
// for sm_100a, so NVIDIA's own code is the reference for those instructions.
// REQUIRES: cuda
// DEFINE: %{convert} = llvm-gpu-run - --grid=256 --block=256 --arg=zeros:0x400000 --print=0
// RUN: nvcc -arch=compute_75 -ptx %s -o - | %{convert} > %t.software
// RUN: nvcc -arch=compute_100a -ptx %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %{convert} < %t.ptx | cmp - %t.software

// CHECK-DAG: cvt.rn.satfinite.e4m3x2.f32
// CHECK-DAG: cvt.rn.satfinite.e2m1x2.f32
// CHECK-DAG: cvt.rn.f16x2.e3m2x2
// CHECK-DAG: cvt.rp.satfinite.ue8m0x2.f32

#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>

// Every bf16 value, and so every tie of the smaller formats, is an input.
extern "C" __global__ void convert(unsigned (*Results)[16]) {
  unsigned Index = blockIdx.x * blockDim.x + threadIdx.x, *Out = Results[Index];
  float X = __uint_as_float(Index << 16);
  float2 Pair = {X, __uint_as_float(Index * 0x9e3779b9)};
  for (__nv_fp8_interpretation_t Kind : {__NV_E4M3, __NV_E5M2}) {
    *Out++ = __nv_cvt_float2_to_fp8x2(Pair, __NV_SATFINITE, Kind);
    *Out++ = __nv_cvt_fp8_to_halfraw(Index, Kind).x;
  }
  for (__nv_fp6_interpretation_t Kind : {__NV_E2M3, __NV_E3M2}) {
    *Out++ = __nv_cvt_float2_to_fp6x2(Pair, Kind, cudaRoundNearest);
    *Out++ = __nv_cvt_fp6_to_halfraw(Index % 64, Kind).x;
  }
  *Out++ = __nv_cvt_float2_to_fp4x2(Pair, __NV_E2M1, cudaRoundNearest);
  *Out++ = __nv_cvt_fp4_to_halfraw(Index % 16, __NV_E2M1).x;
  *Out++ = __nv_cvt_float2_to_e8m0x2(Pair, __NV_SATFINITE, cudaRoundPosInf);
  *Out++ = __nv_cvt_float2_to_e8m0x2(Pair, __NV_NOSAT, cudaRoundPosInf);
  *Out++ = __nv_cvt_bfloat162raw_to_e8m0x2(__floats2bfloat162_rn(X, 3),
                                           __NV_NOSAT, cudaRoundZero);
  *Out++ = __nv_cvt_e8m0_to_bf16raw(Index).x;
  *Out++ = __bfloat16_as_ushort(__float2bfloat16_rn(Pair.y));
  *Out++ = __bfloat16_as_ushort(__float2bfloat16_rz(Pair.y));
}
