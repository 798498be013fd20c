// A[i][k] = i and B[k][j] = j, so D[i][j] = K * i * j + C, and its value shows
// where an element lies.
// RUN: %link(gfx90a) && llvm-gpu-run %t --block=64 %check-results
// RUN: %link(gfx942) && llvm-gpu-run %t --block=64 %check-results

.include "kernel.inc"

.macro peek_float register, lane
  s_nop 15
  s_nop 15
  v_cvt_u32_f32 v7, \register
  peek v7, \lane
.endm

kernel k, vgprs=128
  v_and_b32 v1, 15, v0
  v_cvt_f32_u32 v2, v1
  s_nop 1
  // Lane 35 has column 3 of rows 8 to 11.
  v_mfma_f32_16x16x4f32 v[16:19], v2, v2, 1.0
  peek_float v17, 35                        // CHECK: s8 = 0x6d

  v_cvt_f64_u32 v[4:5], v1
  s_nop 1
  // With doubles it has rows 2, 6, 10 and 14.
  v_mfma_f64_16x16x4f64 v[16:23], v[4:5], v[4:5], 0
  s_nop 15
  v_cvt_u32_f64 v7, v[18:19]
  peek v7, 35                               // CHECK: s8 = 0x48

  v_and_b32 v1, 31, v0
  v_cvt_f32_u32 v2, v1
  v_cvt_pkrtz_f16_f32 v4, v2, v2
  v_mov_b32 v5, v4
  s_nop 1
  // Lane 35 has rows 4 to 7, 12 to 15 and so on. Twice 8 * 13 * 3:
  v_mfma_f32_32x32x8f16 a[0:15], v[4:5], v[4:5], 0
  v_mfma_f32_32x32x8f16 a[0:15], v[4:5], v[4:5], a[0:15]
  s_nop 15
  s_nop 2
  v_accvgpr_read_b32 v6, a5
  peek_float v6, 35                         // CHECK: s8 = 0x270

  // Here each lane's bytes are its number. Block 8 is lanes 32 to 35, and with
  // cbsz it takes A from block 1.
  s_mov_b32 s2, 0x01010101
  v_mul_lo_u32 v4, v0, s2
  s_nop 1
  v_mfma_i32_4x4x4i8 v[16:19], v4, v4, 0
  peek v17, 35                              // CHECK: s8 = 0x120c
  v_mfma_i32_4x4x4i8 v[16:19], v4, v4, 0 cbsz:4 abid:1
  peek v17, 35                              // CHECK: s8 = 0x2bc
  s_endpgm
