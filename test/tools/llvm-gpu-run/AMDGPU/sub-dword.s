// SDWA, op_sel and packed operands. Most 16-bit results zero the other half of
// their register on gfx9, and none do later.
// RUN: %link(gfx90a) && llvm-gpu-run %t %check-results --check-prefixes=CHECK,GFX9
// RUN: %link(gfx1030) && llvm-gpu-run %t %check-results --check-prefixes=CHECK,GFX10

.include "kernel.inc"
kernel k
  v_mov_b32 v1, 0x87654321
  v_mov_b32 v2, 0x00020003
  v_mov_b32 v3, 0x40003c00 // 2.0 and 1.0

  v_mov_b32_sdwa v8, sext(v1) src0_sel:BYTE_3
  // CHECK: v8 = 0xffffff87
  v_or_b32_sdwa v8, v1, v2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:WORD_1 src1_sel:BYTE_2
  // CHECK: v8 = 0xffff6787
  v_mov_b32_sdwa v8, v1 dst_sel:BYTE_2 dst_unused:UNUSED_SEXT src0_sel:BYTE_3
  // CHECK: v8 = 0xff870000
  v_add_f16_sdwa v8, -v3, v3 dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:WORD_0
  // CHECK: v8 = 0xbc000000

  v_mad_u16 v8, v2, v2, v1 op_sel:[1,0,0,0] // CHECK: v8 = 0xbc004327
  v_mad_u16 v8, v2, v2, 0 op_sel:[0,0,0,1]  // CHECK: v8 = 0x94327
  v_add_f16 v8, v3, v3                      // GFX9: v8 = 0x4000
                                            // GFX10: v8 = 0x94000

  v_pk_add_u16 v8, v1, v2                   // CHECK: v8 = 0x87674324
  v_pk_mad_i16 v8, v1, v2, 0 clamp          // CHECK: v8 = 0x80007fff
  v_pk_ashrrev_i16 v8, 4, v1 op_sel_hi:[0,1] // CHECK: v8 = 0xf8760432
  // An inline constant is only in the lower half.
  v_pk_add_f16 v8, v3, 1.0                  // CHECK: v8 = 0x40004000
  v_pk_mul_f16 v8, v3, v3 op_sel:[1,0] neg_hi:[0,1] // CHECK: v8 = 0xc4004000
  v_fma_mixhi_f16 v8, v3, 2.0, v3 op_sel:[1,0,0] op_sel_hi:[1,0,1]
  // CHECK: v8 = 0x45004000
  v_dot2_f32_f16 v8, v3, v3, 1.0 neg_lo:[1,0,0] // CHECK: v8 = 0x40800000
  s_nop 2
  v_dot4_i32_i8 v8, v1, v2, 0               // CHECK: v8 = 0x12d
  s_endpgm
