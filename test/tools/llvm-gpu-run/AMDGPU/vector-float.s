// RUN: %link(gfx1030) && llvm-gpu-run %t --kernel=k %check-results
// RUN: llvm-gpu-run %t --kernel=not_ieee %check-results --check-prefix=LAX

.include "kernel.inc"
kernel k
  v_mov_b32 v1, -2.0
  v_mov_b32 v2, 0x7fa00000 // A signaling NaN.
  v_mov_b32 v3, 1          // A denormal.

  v_fma_f32 v8, |v1|, -v1, 1.0          // CHECK: v8 = 0x40a00000
  v_fmac_f32 v8, v1, v1                 // CHECK: v8 = 0x41100000
  v_fmamk_f32 v8, v1, 0x40400000, v8    // CHECK: v8 = 0x40400000
  v_fmaak_f32 v8, v1, v8, 0x40400000    // CHECK: v8 = 0xc0400000
  v_cndmask_b32 v8, -v1, v1, null       // CHECK: v8 = 0x40000000
  v_mul_f32 v8, v1, v1 clamp            // CHECK: v8 = 0x3f800000
  v_mul_f32 v8, v2, v1 clamp            // CHECK: v8 = 0x0
  v_mul_legacy_f32 v8, 0, v2            // CHECK: v8 = 0x0
  // A literal is the upper word of a double.
  v_add_f64 v[8:9], 0x40080000, 0.5     // CHECK: v8 = 0x0
                                        // CHECK: v9 = 0x400c0000

  // In IEEE mode a signaling NaN wins, and omod does nothing.
  v_min_f32 v8, v2, v1                  // CHECK: v8 = 0x7fe00000
  v_add_f32 v8, v1, v1 mul:2            // CHECK: v8 = 0xc0800000
  v_med3_f32 v8, v1, 4.0, 0.5           // CHECK: v8 = 0x3f000000
  v_cmp_nlt_f32 s8, v2, v1              // CHECK: s8 = 0x1
  v_cmp_lg_f32 s8, v2, v1               // CHECK: s8 = 0x0
  v_cmp_class_f32 s8, v3, 0x80          // CHECK: s8 = 0x1

  v_cvt_u32_f32 v8, v1                  // CHECK: v8 = 0x0
  v_cvt_i32_f32 v8, 0x5f000000          // CHECK: v8 = 0x7fffffff
  v_cvt_pkrtz_f16_f32 v8, 0x477fff00, v1 // CHECK: v8 = 0xc0007bff
  v_fract_f32 v8, 0xb0000000            // CHECK: v8 = 0x3f7fffff
  v_frexp_exp_i32_f32 v8, v3            // CHECK: v8 = 0xffffff6c
  v_rndne_f32 v8, 0x40200000            // CHECK: v8 = 0x40000000
  v_sin_f32 v8, 0x3e800000              // CHECK: v8 = 0x3f800000
  // The reciprocal flushes denormals in any mode.
  v_rcp_f32 v8, 0x7f000000              // CHECK: v8 = 0x0
  // The first 53 bits of 2/pi.
  v_trig_preop_f64 v[8:9], 1.0, 0       // CHECK: v8 = 0x6dc9c882
                                        // CHECK: v9 = 0x3fe45f30

  v_add_f32 v8, v3, v3                  // CHECK: v8 = 0x2
  s_round_mode 1
  v_add_f32 v8, 1.0, v3                 // CHECK: v8 = 0x3f800001
  s_denorm_mode 12
  v_add_f32 v8, 1.0, v3                 // CHECK: v8 = 0x3f800000
  s_setreg_imm32_b32 hwreg(HW_REG_MODE, 2, 2), 3
  s_getreg_b32 s8, hwreg(HW_REG_MODE, 0, 10) // CHECK: s8 = 0x3cd
  v_cvt_f16_f32 v8, 0x477fff00          // CHECK: v8 = 0x3f807bff
  s_endpgm

kernel not_ieee, ieee=0
  s_denorm_mode 12
  v_min_f32 v8, 0x7fa00000, 2.0         // LAX: v8 = 0x40000000
  v_add_f32 v8, 1.0, 1.0 mul:4          // LAX: v8 = 0x41000000
  v_add_f32 v8, 1.0, 1.0 div:2          // LAX: v8 = 0x3f800000
  s_endpgm
