// RUN: %link(gfx90a)
// DEFINE: %{run} = llvm-gpu-run %t --block=4 --arg=zeros:12
// DEFINE: %{check} = 2>&1 | FileCheck %s --check-prefix

.include "kernel.inc"

.macro start name
  kernel \name, lds=12, scratch=8
  s_load_dwordx2 s[4:5], s[0:1], 0
  v_lshlrev_b32 v1, 2, v0
  s_waitcnt lgkmcnt(0)
.endm

// RUN: not %{run} --kernel=global %{check}=GLOBAL
// GLOBAL: out of bounds: 4-byte write at offset 12 of argument 0, which has 12 bytes
// GLOBAL-NEXT: at global+0x10: global_store_dword v1, v0, s[4:5]
// GLOBAL-NEXT: in workgroup (0,0,0), wave 0, lane 3
start global
  global_store_dword v1, v0, s[4:5]

// RUN: not %{run} --kernel=lds %{check}=LDS
// RUN: %{run} --kernel=lds --shared=4
// LDS: out of bounds: 4-byte read at offset 12 of LDS, which has 12 bytes
start lds
  ds_read_b32 v2, v1
  s_endpgm

// RUN: not %{run} --kernel=no_flat_scratch %{check}=FLAT
// FLAT: FLAT_SCRATCH does not point to the wave's scratch
start no_flat_scratch
  scratch_store_dword v1, v0, off

// RUN: not %{run} --kernel=constant %{check}=CONSTANT
// CONSTANT: out of bounds: 4-byte write to a read-only segment of the code object
start constant
  s_getpc_b64 s[4:5]
  global_store_dword v1, v0, s[4:5]

// RUN: not %{run} --kernel=atomic %{check}=ATOMIC
// ATOMIC: misaligned{{.*}} not a multiple of 4
// ATOMIC: lane 1
start atomic
  global_atomic_add v0, v0, s[4:5]

// RUN: not %{run} --kernel=scalar %{check}=SCALAR
// SCALAR: misaligned{{.*}} not a multiple of 4
start scalar
  s_load_dword s2, s[4:5], 2

// A load that was rounded up to a power of two may overhang. One of twice the
// size was not.
// RUN: not %{run} --kernel=overhang %{check}=OVERHANG
// OVERHANG: out of bounds: 32-byte read at offset 0 of argument 0
start overhang
  s_load_dwordx4 s[8:11], s[4:5], 0
  s_load_dwordx8 s[16:23], s[4:5], 0

// RUN: not %{run} --kernel=jump %{check}=JUMP
// JUMP: out of bounds: the next instruction, at 0x{{.*}}, is outside the code
// JUMP-NEXT: s_setpc_b64 s[4:5]
start jump
  s_setpc_b64 s[4:5]
