// Each lane of v1 holds its number plus 0x100.
// RUN: %link(gfx90a) && llvm-gpu-run %t --block=64 %check-results \
// RUN:   --check-prefixes=CHECK,GFX9
// RUN: %link(gfx1100 -mattr=+wavefrontsize64) && llvm-gpu-run %t --block=64 \
// RUN:   %check-results --check-prefixes=CHECK,GFX11

.include "kernel.inc"
kernel k
  v_or_b32 v1, 0x100, v0
  v_mov_b32 v2, 7
  s_nop 1

  // A lane without a source keeps its value, or with bound_ctrl reads zero.
  v_mov_b32 v2, v1 row_shr:2
  peek v2, 18                               // CHECK: s8 = 0x110
  peek v2, 17                               // CHECK: s8 = 0x7
  v_or_b32 v2, v1, v0 row_shl:1 bound_ctrl:1
  peek v2, 15                               // CHECK: s8 = 0xf
  v_mov_b32 v2, v1 row_ror:1
  peek v2, 16                               // CHECK: s8 = 0x11f
  v_mov_b32 v2, v1 quad_perm:[3,2,1,0] row_mask:0x2 bank_mask:0x1
  peek v2, 16                               // CHECK: s8 = 0x113
  peek v2, 20                               // CHECK: s8 = 0x113
  peek v2, 32                               // CHECK: s8 = 0x12f
  v_mov_b32 v2, v1 row_half_mirror
  peek v2, 9                                // CHECK: s8 = 0x10e

  // Before gfx12, an RDNA wave permutes within its halves.
  v_mov_b32 v3, 4 * 40
  ds_bpermute_b32 v2, v3, v1 offset:4
  s_waitcnt lgkmcnt(0)
  peek v2, 0                                // GFX9: s8 = 0x129
                                            // GFX11: s8 = 0x109
  v_lshlrev_b32 v3, 2, v0
  ds_permute_b32 v2, v3, v1 offset:8
  s_waitcnt lgkmcnt(0)
  peek v2, 5                                // CHECK: s8 = 0x103
  ds_swizzle_b32 v2, v1 offset:swizzle(SWAP, 16)
  s_waitcnt lgkmcnt(0)
  peek v2, 33                               // CHECK: s8 = 0x131

.if .amdgcn.gfx_generation_number == 9
  v_mov_b32 v2, v1 row_bcast:15
  peek v2, 35                               // GFX9: s8 = 0x11f
  v_mov_b32 v2, v1 wave_shr:1
  peek v2, 32                               // GFX9: s8 = 0x11f
.else
  v_mov_b32 v2, v1 dpp8:[7,0,0,0,0,0,0,5]
  peek v2, 15                               // GFX11: s8 = 0x10d
  v_mov_b32 v2, v1 row_xmask:5
  peek v2, 17                               // GFX11: s8 = 0x114
  v_permlanex16_b32 v2, v1, 0x30, 0
  peek v2, 1                                // GFX11: s8 = 0x113
  v_permlane64_b32 v2, v1
  peek v2, 1                                // GFX11: s8 = 0x121
.endif

  // An inactive lane is no source for DPP, but v_writelane reaches it.
  s_mov_b64 exec, 2
  v_mov_b32 v8, v1 row_shr:1 bound_ctrl:1   // CHECK: v8 = 0x0
  v_writelane_b32 v2, 42, 63
  peek v2, 63                               // CHECK: s8 = 0x2a
  s_endpgm
