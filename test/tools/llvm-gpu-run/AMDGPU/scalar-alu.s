// RUN: %link(gfx90a) && llvm-gpu-run %t %check-results
// RUN: %link(gfx1030) && llvm-gpu-run %t %check-results
// RUN: %link(gfx1201) && llvm-gpu-run %t %check-results

.include "kernel.inc"
kernel k
  s_mov_b32 s2, 0x80000000
  s_mov_b32 s3, 0x12345678

  // SCC is a carry for unsigned addition and an overflow for signed.
  s_add_u32 s8, -1, 2               // CHECK: s8 = 0x1
                                    // CHECK-NEXT: scc = 0x1
  s_addc_u32 s8, 1, 1               // CHECK: s8 = 0x3
                                    // CHECK-NEXT: scc = 0x0
  s_add_i32 s8, -1, 2               // CHECK: s8 = 0x1
                                    // CHECK-NEXT: scc = 0x0
  s_sub_i32 s8, s2, 1               // CHECK: s8 = 0x7fffffff
                                    // CHECK-NEXT: scc = 0x1
  s_subb_u32 s8, 5, 5               // CHECK: s8 = 0xffffffff
                                    // CHECK-NEXT: scc = 0x1
  s_lshl2_add_u32 s8, s2, 7         // CHECK: s8 = 0x7
                                    // CHECK-NEXT: scc = 0x1
  s_movk_i32 s8, 0x8001             // CHECK: s8 = 0xffff8001
  s_mulk_i32 s8, 0xffff             // CHECK: s8 = 0x7fff
  s_mul_hi_i32 s8, s2, 4            // CHECK: s8 = 0xfffffffe
  s_abs_i32 s8, -7                  // CHECK: s8 = 0x7
  s_min_i32 s8, s2, 1               // CHECK: s8 = 0x80000000
                                    // CHECK-NEXT: scc = 0x1

  s_andn2_b32 s8, s3, s3            // CHECK: s8 = 0x0
                                    // CHECK-NEXT: scc = 0x0
  s_cmov_b32 s8, 9                  // CHECK: s8 = 0x0
  s_cmp_lt_i32 s2, 0
  s_cselect_b32 s8, 1, 2            // CHECK: s8 = 0x1
  s_cmp_lt_u32 s2, 0
  s_cselect_b32 s8, 1, 2            // CHECK: s8 = 0x2
  s_bitset1_b32 s8, 36              // CHECK: s8 = 0x12
  s_bfe_i32 s8, s3, 0x40000         // CHECK: s8 = 0xfffffff8
  s_bfm_b32 s8, 4, 8                // CHECK: s8 = 0xf00
  s_lshr_b64 s[8:9], s[2:3], 28     // CHECK: s8 = 0x23456788
                                    // CHECK: s9 = 0x1
  s_brev_b32 s8, s3                 // CHECK: s8 = 0x1e6a2c48
  s_bcnt1_i32_b64 s8, s[2:3]        // CHECK: s8 = 0xe
  s_ff1_i32_b32 s8, 0               // CHECK: s8 = 0xffffffff
  s_flbit_i32_b64 s8, s[2:3]        // CHECK: s8 = 0x3
  s_flbit_i32 s8, -4                // CHECK: s8 = 0x1e
  s_pack_lh_b32_b16 s8, s3, s2      // CHECK: s8 = 0x80005678
  s_wqm_b32 s8, 0x1020              // CHECK: s8 = 0xf0f0

  // A literal is sign-extended to 64 bits only for a signed operand.
  s_mov_b64 s[8:9], 0x80000000      // CHECK: s8 = 0x80000000
                                    // CHECK: s9 = 0x0
  s_ashr_i64 s[8:9], 0x80000000, 4  // CHECK: s8 = 0xf8000000
                                    // CHECK: s9 = 0xffffffff

  s_mov_b64 exec, 15
  s_andn2_saveexec_b64 s[8:9], 60   // CHECK: s8 = 0xf
                                    // CHECK: s9 = 0x0
                                    // CHECK: exec_lo = 0x30

  s_mov_b32 m0, 1
  s_nop 0
  s_movrels_b32 s8, s2              // CHECK: s8 = 0x12345678
  s_endpgm
