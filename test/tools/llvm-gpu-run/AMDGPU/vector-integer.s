// RUN: %link(gfx1030) && llvm-gpu-run %t --block=2 %check-results
// RUN: %link(gfx1100) && llvm-gpu-run %t --block=2 %check-results

.include "kernel.inc"
kernel k
  v_mov_b32 v1, 0x87654321
  v_mov_b32 v2, 0xff00ff02

  // The clamp bit saturates the exact result.
  v_add_nc_u32 v8, v1, v2               // CHECK: v8 = 0x86664223
  v_add_nc_u32 v8, v1, v2 clamp         // CHECK: v8 = 0xffffffff
  v_sub_nc_u32 v8, v1, v2 clamp         // CHECK: v8 = 0x0
  v_add_nc_i32 v8, v1, v1 clamp         // CHECK: v8 = 0x80000000

  // Inactive lanes write zero to a lane mask.
  v_add_co_u32 v8, s8, -1, v0           // CHECK: v8 = 0xffffffff 0x0{{( -)*}}
                                        // CHECK: s8 = 0x2
  v_add_co_ci_u32 v8, s4, 10, 0, s8     // CHECK: v8 = 0xa 0xb{{( -)*}}
  v_cmp_le_i32 s8, v1, 0                // CHECK: s8 = 0x3
  v_cmp_eq_u32 vcc_lo, 1, v0
  v_cndmask_b32 v8, 5, v1, vcc_lo       // CHECK: v8 = 0x5 0x87654321{{( -)*}}
  v_mbcnt_lo_u32_b32 v8, -1, 4          // CHECK: v8 = 0x4 0x5{{( -)*}}

  v_mul_i32_i24 v8, 0xffffff, v1        // CHECK: v8 = 0xff9abcdf
  v_mul_hi_u32 v8, v1, 16               // CHECK: v8 = 0x8
  v_mad_i64_i32 v[8:9], s4, v1, 2, -1   // CHECK: v8 = 0xeca8641
                                        // CHECK: v9 = 0xffffffff
  v_med3_i32 v8, v1, 7, v2              // CHECK: v8 = 0xff00ff02

  // Counts wrap at the operand's width.
  v_lshlrev_b32 v8, 36, v1              // CHECK: v8 = 0x76543210
  v_ashrrev_i64 v[8:9], 40, v[1:2]      // CHECK: v8 = 0xffff00ff
                                        // CHECK: v9 = 0xffffffff
  v_bfe_i32 v8, v1, 28, 8               // CHECK: v8 = 0xfffffff8
  v_bfe_u32 v8, v1, 4, 32               // CHECK: v8 = 0x0
  v_bfi_b32 v8, 0xffff, v1, v2          // CHECK: v8 = 0xff004321
  v_alignbit_b32 v8, v2, v1, 8          // CHECK: v8 = 0x2876543
  v_perm_b32 v8, v2, v1, 0x0c090d04     // CHECK: v8 = 0xffff02
  v_ffbh_u32 v8, 0                      // CHECK: v8 = 0xffffffff
  v_sad_u8 v8, v1, v2, 1                // CHECK: v8 = 0x1b9

  v_dot4_u32_u8 v8, v1, 0x01010102, 1   // CHECK: v8 = 0x172
  v_dot8_u32_u4 v8, v1, 0x11111111, 0   // CHECK: v8 = 0x24

  v_mov_b32 v3, v1
  v_swap_b32 v3, v2
  v_mov_b32 v8, v2                      // CHECK: v8 = 0x87654321
  s_mov_b32 m0, 2
  v_movrels_b32 v8, v1                  // CHECK: v8 = 0xff00ff02

  v_cmpx_ne_u32 0, v0                   // CHECK: exec_lo = 0x2
  v_readfirstlane_b32 s8, v0            // CHECK: s8 = 0x1
  s_endpgm
