// Each kernel uses its last register, and then the next.
// RUN: %link(gfx90a)
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

// RUN: not llvm-gpu-run %t --kernel=vector %{check}=VECTOR
// VECTOR: v8 is beyond the 8 that the kernel descriptor allocates
kernel vector, vgprs=16
  v_mov_b32 v7, 0
  v_mov_b32 v8, 0

// RUN: not llvm-gpu-run %t --kernel=accumulator %{check}=ACCUMULATOR
// ACCUMULATOR: a8 is beyond the 8
kernel accumulator, vgprs=16
  v_accvgpr_write_b32 a7, 0
  v_accvgpr_write_b32 a8, 0

// RUN: not llvm-gpu-run %t --kernel=scalar %{check}=SCALAR
// SCALAR: s16 is beyond the 16
kernel scalar, sgprs=10
  s_mov_b32 s15, 0
  s_mov_b32 s16, 0

// RUN: not llvm-gpu-run %t --kernel=indexed %{check}=INDEXED
// INDEXED: an index of 4 goes beyond the registers
kernel indexed, vgprs=16
  s_set_gpr_idx_on 4, gpr_idx(DST)
  v_mov_b32 v4, 0
