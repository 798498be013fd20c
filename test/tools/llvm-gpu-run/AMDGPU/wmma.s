// A[i][k] = i and B[k][j] = j, so D[i][j] = 16 * i * j. In its second register,
// lane 19 has column 3 of row 3 on gfx11, and of row 9 on gfx12.
// RUN: %link(gfx1100) && llvm-gpu-run %t --block=32 %check-results --check-prefix=GFX11
// RUN: not llvm-gpu-run %t --block=31 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: %link(gfx1201) && llvm-gpu-run %t --block=32 %check-results --check-prefix=GFX12

// PARTIAL: WMMA needs every lane to be active

.include "kernel.inc"
kernel k
  v_and_b32 v1, 15, v0
  v_cvt_f32_u32 v2, v1
  .irp register, v16, v17, v18, v19, v20, v21, v22, v23
    v_cvt_pk_rtz_f16_f32 \register, v2, v2
  .endr
  .irp register, v24, v25, v26, v27
    v_mul_lo_u32 \register, v1, 0x01010101
  .endr

.if .amdgcn.gfx_generation_number == 11
  v_wmma_f32_16x16x16_f16 v[32:39], v[16:23], v[16:23], 0
  peek v33, 19                              // GFX11: s8 = 0x43100000
  v_wmma_f16_16x16x16_f16 v[32:39], v[16:23], v[16:23], 0 op_sel:[0,0,1]
  peek v33, 19                              // GFX11: s8 = 0x58800000
  v_wmma_i32_16x16x16_iu8 v[32:39], v[24:27], v[24:27], 1
  peek v33, 19                              // GFX11: s8 = 0x91
.else
  v_wmma_f32_16x16x16_f16 v[32:39], v[16:19], v[16:19], 0
  peek v33, 19                              // GFX12: s8 = 0x43d80000
  // Halves are packed: rows 8 and 9.
  v_wmma_f16_16x16x16_f16 v[32:35], v[16:19], v[16:19], 0
  peek v32, 19                              // GFX12: s8 = 0x5ec05e00
  v_wmma_i32_16x16x16_iu8 v[32:39], v[24:25], v[24:25], 1
  peek v33, 19                              // GFX12: s8 = 0x1b1
.endif
  s_endpgm
