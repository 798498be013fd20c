// Each kernel has a gap of just enough wait states, less SHORT.
// RUN: %link(gfx942 --defsym=SHORT=0)
// RUN: sed -n 's/^hazard \([a-z_]*\),.*/--kernel=\1/p' %s > %t.launches
// RUN: llvm-gpu-run %t --launches=%t.launches
// RUN: %link(gfx942 --defsym=SHORT=1)
// RUN: not llvm-gpu-run %t --launches=%t.launches --keep-going | FileCheck %s

.include "kernel.inc"

.macro hazard name, states, first, second
  kernel \name
  s_mov_b64 exec, 0
  \first
  .rept \states - SHORT
    s_nop 0
  .endr
  \second
  s_endpgm
.endm

// CHECK: has 3 of the 4 wait states needed after {{.*}} at div_fmas+
hazard div_fmas, 4, "v_cmp_eq_u32 vcc, v0, v0", "v_div_fmas_f32 v1, v0, v0, v0"

// CHECK: has 2 of the 3 wait states needed after {{.*}} at dot+
hazard dot, 3, "v_dot4_u32_u8 v1, v0, v0, v0", "v_mov_b32 v2, v1"

// CHECK: has 1 of the 2 wait states needed after {{.*}} at dpp+
hazard dpp, 2, "v_mov_b32 v1, 0", "v_mov_b32 v2, v1 row_shr:1"

// CHECK: has 4 of the 5 wait states needed after {{.*}} at exec_dpp+
hazard exec_dpp, 5, "v_cmpx_eq_u32 vcc, v0, v0", "v_mov_b32 v2, v1 row_shr:1"

// CHECK: has 1 of the 2 wait states needed after {{.*}} at getreg+
hazard getreg, 2, "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 0", "s_getreg_b32 s2, hwreg(HW_REG_MODE)"

// CHECK: has 0 of the 1 wait states needed after {{.*}} at high_half+
hazard high_half, 1, "v_mad_u16 v1, v0, v0, v0 op_sel:[0,0,0,1]", "v_mov_b32 v2, v1"

// CHECK: has 3 of the 4 wait states needed after {{.*}} at lane_select+
hazard lane_select, 4, "v_readfirstlane_b32 s2, v0", "v_readlane_b32 s3, v0, s2"

// CHECK: has 0 of the 1 wait states needed after {{.*}} at movrel+
hazard movrel, 1, "s_mov_b32 m0, 0", "s_movrels_b32 s2, s3"

// CHECK: has 2 of the 3 wait states needed after {{.*}} at mfma_addend+
hazard mfma_addend, 3, "v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[0:1], v[8:11]", "v_mov_b32 v9, 0"

// CHECK: has 1 of the 2 wait states needed after {{.*}} at mfma_input+
hazard mfma_input, 2, "v_mov_b32 v1, 0", "v_mfma_f32_16x16x4_f32 a[0:3], v1, v1, 0"

// CHECK: has 9 of the 10 wait states needed after {{.*}} at mfma_overwrite+
hazard mfma_overwrite, 10, "v_mfma_f32_16x16x4_f32 v[4:7], v1, v1, 0", "v_mov_b32 v5, 0"

// CHECK: has 6 of the 7 wait states needed after {{.*}} at mfma_result+
hazard mfma_result, 7, "v_mfma_f32_16x16x16_f16 v[4:7], v[0:1], v[0:1], 0", "v_mov_b32 v2, v5"

// CHECK: has 0 of the 1 wait states needed after {{.*}} at readlane+
hazard readlane, 1, "v_mov_b32 v1, 0", "v_readlane_b32 s2, v1, 0"

// CHECK: has 4 of the 5 wait states needed after {{.*}} at sgpr_memory+
hazard sgpr_memory, 5, "v_readfirstlane_b32 s2, v0", "global_load_dword v1, v0, s[2:3]"

// CHECK: has 1 of the 2 wait states needed after {{.*}} at sgpr_valu+
hazard sgpr_valu, 2, "v_readfirstlane_b32 s2, v0", "v_mov_b32 v1, s2"

// CHECK: has 0 of the 1 wait states needed after {{.*}} at transcendental+
hazard transcendental, 1, "v_rcp_f32 v1, v0", "v_mov_b32 v2, v1"

// CHECK: has 1 of the 2 wait states needed after {{.*}} at wide_store+
hazard wide_store, 2, "global_store_dwordx4 v0, v[4:7], s[2:3]", "v_mov_b32 v6, 0"
