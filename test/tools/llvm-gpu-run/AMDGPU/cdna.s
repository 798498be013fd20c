// Instructions that only CDNA has. gfx942 has its own 8-bit floats.
// RUN: %link(gfx942) && llvm-gpu-run %t %check-results --check-prefixes=CHECK,GFX942
// RUN: %link(gfx950) && llvm-gpu-run %t %check-results --check-prefixes=CHECK,GFX950

.include "kernel.inc"
kernel k
  v_mov_b32 v2, 1.0
  v_mov_b32 v3, 4.0

  v_pk_fma_f32 v[8:9], v[2:3], 2.0, v[2:3] op_sel:[0,0,1] op_sel_hi:[1,0,0] neg_lo:[0,0,1]
  // CHECK: v8 = 0xc0000000
  // CHECK: v9 = 0x41100000
  v_pk_mov_b32 v[8:9], v[2:3], v[2:3] op_sel:[1,0]
  // CHECK: v8 = 0x40800000
  // CHECK: v9 = 0x3f800000
  v_lshl_add_u64 v[8:9], v[2:3], 3, 1       // CHECK: v8 = 0xfc000001
                                            // CHECK: v9 = 0x4000001
  v_accvgpr_write_b32 a5, v3
  v_accvgpr_read_b32 v8, a5                 // CHECK: v8 = 0x40800000

  s_set_gpr_idx_on 1, gpr_idx(SRC0)
  v_mov_b32 v8, v2                          // CHECK: v8 = 0x40800000
  s_set_gpr_idx_off

  v_cvt_pk_fp8_f32 v8, v2, v3               // GFX942: v8 = 0x40805040
                                            // GFX950: v8 = 0x40804838
  v_cvt_f32_fp8_sdwa v8, v8 src0_sel:BYTE_1 // CHECK: v8 = 0x40800000

.if .amdgcn.gfx_generation_minor == 5
  v_bitop3_b32 v8, 12, 10, 6 bitop3:0xe8    // GFX950: v8 = 0xe
  v_cvt_pk_bf16_f32 v8, v2, v3              // GFX950: v8 = 0x40803f80
  v_ashr_pk_i8_i32 v8, v2, -16, 2           // GFX950: v8 = 0x4080fc7f
  s_mov_b64 exec, -1
  v_mov_b32 v4, 4
  v_mov_b32 v5, 5
  s_nop 1
  v_permlane32_swap_b32 v4, v5
  peek v4, 31                               // GFX950: s8 = 0x4
  peek v4, 32                               // GFX950: s8 = 0x5
  peek v5, 0                                // GFX950: s8 = 0x4
.endif
  s_endpgm
