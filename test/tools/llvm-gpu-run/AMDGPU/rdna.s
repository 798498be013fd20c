// What gfx11 and gfx12 added: halves as registers, VOPD, and scalar floats.
// RUN: %link(gfx1100) && llvm-gpu-run %t %check-results
// RUN: %link(gfx1201 -mattr=+real-true16) && llvm-gpu-run %t %check-results \
// RUN:   --check-prefixes=CHECK,GFX12

.include "kernel.inc"
kernel k
  v_mov_b32 v1, 0x40003c00
  v_mov_b32 v8, 0                           // CHECK: v8 = 0x0
  v_add_f16 v8.h, v1.h, v1.l                // CHECK: v8 = 0x42000000
  v_add_nc_u16 v8.l, v1.h, 1                // CHECK: v8 = 0x42004001
  v_mov_b16 v8.h, v8.l                      // CHECK: v8 = 0x40014001

  // Each half reads the other's destination as it was before.
  v_mov_b32 v9, 2.0                         // CHECK: v9 = 0x40000000
  v_dual_mov_b32 v8, v9 :: v_dual_mov_b32 v9, v8
  // CHECK: v8 = 0x40000000
  // CHECK: v9 = 0x40014001
  v_mov_b32 v2, 4.0
  v_mov_b32 v3, 2.0
  v_dual_fmac_f32 v8, v2, v2 :: v_dual_fmamk_f32 v9, v8, 0x40400000, v3
  // CHECK: v8 = 0x41900000
  // CHECK: v9 = 0x41000000

  // neg_lo marks the signed source.
  v_dot4_i32_iu8 v8, -1, -1, 0 neg_lo:[1,0,0] // CHECK: v8 = 0xfffffc04
  v_maxmin_i32 v8, -5, 7, 3                 // CHECK: v8 = 0x3

.if .amdgcn.gfx_generation_number == 12
  v_min_num_f32 v8, 0x7fa00000, v2          // GFX12: v8 = 0x40800000
  v_minimum_f32 v8, 0x7fc00000, v2          // GFX12: v8 = 0x7fc00000
  s_mul_f32 s8, 2.0, 4.0                    // GFX12: s8 = 0x41000000
  s_cvt_f16_f32 s8, s8                      // GFX12: s8 = 0x4800
  v_s_rcp_f16 s8, s8                        // GFX12: s8 = 0x3000
  s_cmp_nge_f32 1.0, 2.0                    // GFX12: scc = 0x1
  s_mul_u64 s[8:9], -1, 3                   // GFX12: s8 = 0xfffffffd
                                            // GFX12: s9 = 0xffffffff
.endif
  s_endpgm
