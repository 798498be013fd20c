// RUN: %link(gfx1100)
// DEFINE: %{run} = llvm-gpu-run %t --block=32
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

.macro separate count
  .rept \count
    v_mov_b32 v7, 0
  .endr
.endm

// RUN: not %{run} --kernel=transcendental %{check}=TRANS
// TRANS: needs a wait for va_vdst(0) after 'v_rcp_f32_e32 v1, v0'
kernel transcendental
  v_rcp_f32 v1, v0
  separate 5
  v_mov_b32 v2, v1

// RUN: not %{run} --kernel=permlane %{check}=PERMLANE
// PERMLANE: needs another vector ALU instruction after 'v_cmpx_eq_u32
kernel permlane
  v_cmpx_eq_u32 v0, v0
  v_nop
  v_permlane16_b32 v1, v0, 0, 0

// RUN: not %{run} --kernel=wmma %{check}=WMMA
// WMMA: needs another vector ALU instruction after 'v_wmma_f32
kernel wmma
  v_wmma_f32_16x16x16_f16 v[16:23], v[24:31], v[24:31], 0
  v_wmma_f16_16x16x16_f16 v[32:39], v[16:23], v[24:31], 0

// RUN: %{run} --kernel=all_separated
kernel all_separated
  v_rcp_f32 v1, v0
  separate 6
  v_rcp_f32 v1, v1
  s_waitcnt_depctr depctr_va_vdst(0)
  v_cmpx_eq_u32 v1, v1
  separate 1
  v_permlane16_b32 v1, v0, 0, 0
  v_wmma_f32_16x16x16_f16 v[16:23], v[24:31], v[24:31], 0
  v_nop
  v_wmma_f16_16x16x16_f16 v[32:39], v[16:23], v[24:31], 0
  s_endpgm
