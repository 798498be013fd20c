//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs PTX instructions on one lane. The expected values follow the PTX ISA's
/// pseudocode and tables.
///
//===----------------------------------------------------------------------===//

#include "PTX/PTXProgram.h"
#include "llvm/Support/Endian.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::gpurun;

namespace {

/// The code leaves its result in one of p, h, r and d, which start as zero. It
/// may use q, x, y and z, and the 32 zero bytes of global memory at m.
struct Case {
  const char *Code;
  uint64_t Want;
};

constexpr StringLiteral Prologue = R"(
.version 8.8 .target sm_100a .address_size 64
.global .align 32 .b8 m[32];
.entry k(.param .u64 out) {
  .reg .pred p, q; .reg .b16 h, x; .reg .b32 r, y; .reg .b64 d, z;
  mov.pred p, 0; mov.b16 h, 0; mov.b32 r, 0; mov.b64 d, 0;
)";
constexpr StringLiteral Epilogue = R"(;
  cvt.u64.u16 z, h; or.b64 d, d, z; cvt.u64.u32 z, r; or.b64 d, d, z;
  @p or.b64 d, d, 1;
  ld.param.u64 z, [out]; st.global.u64 [z], d;
})";

Expected<uint64_t> evaluate(StringRef Code) {
  std::string Text = (Prologue + Code + Epilogue).str();
  Expected<std::unique_ptr<Program>> P = loadPTX(MemoryBufferRef(Text, "test"));
  if (!P)
    return P.takeError();
  DeviceMemory Memory;
  Buffer Out = cantFail(Memory.allocate("out", 8));
  Launch L;
  L.Args.push_back({SmallVector<uint8_t, 8>(8), /*IsBuffer=*/true});
  support::endian::write64le(L.Args[0].Bytes.data(), Out.Address);
  Statistics Stats;
  if (Error E = (*P)->launch(L, Memory, Stats))
    return E;
  return support::endian::read64le(Out.Data.data());
}

void check(ArrayRef<Case> Cases) {
  for (auto [Code, Want] : Cases) {
    Expected<uint64_t> Got = evaluate(Code);
    if (Got)
      EXPECT_EQ(*Got, Want) << Code;
    else
      ADD_FAILURE() << Code << ": " << toString(Got.takeError());
  }
}

TEST(PTXInstructionTest, IntegerArithmetic) {
  check({
      {"add.s16 h, 0x7fff, 1", 0x8000},
      {"add.sat.s32 r, 0x7fffffff, 1", 0x7fffffff},
      {"mov.b32 r, 0x0001ffff; mov.b32 y, 0x00010001; add.u16x2 r, r, y",
       0x00020000},
      {"sub.sat.s32 r, 0x80000000, 1", 0x80000000},
      {"mul.hi.s32 r, -2, 3", 0xffffffff},
      {"mul.hi.u32 r, -2, 3", 2},
      {"mul.hi.u64 d, -1, -1", 0xfffffffffffffffe},
      {"mul.wide.s16 r, -2, 3", 0xfffffffa},
      {"mul.wide.s32 d, -1, -2147483648", 0x80000000},
      {"mad.wide.u32 d, -1, 2, 2", 0x200000000},
      {"mad.hi.sat.s32 r, 0x7fffffff, 0x7fffffff, 0x7fffffff", 0x7fffffff},
      {"mul24.lo.s32 r, 0x01ffffff, 2", 0xfffffffe},
      {"mul24.hi.u32 r, 0xffffff, 0xffffff", 0xfffffe00},
      {"mad24.lo.u32 r, 0x1000002, 3, 4", 10},
      {"div.s32 r, -7, 2", 0xfffffffd},
      {"div.u16 h, -7, 2", 0x7ffc},
      {"rem.s32 r, -7, 2", 0xffffffff},
      {"div.s64 d, 0x8000000000000000, -1", 0x8000000000000000},
      {"abs.s16 h, -5", 5},
      {"neg.s32 r, 5", 0xfffffffb},
      {"min.u32 r, -1, 1", 1},
      {"mov.b32 r, 0x0001ffff; mov.b32 y, 0xffff0001; min.s16x2 r, r, y",
       0xffffffff},
      {"max.relu.s32 r, -3, -2", 0},
      {"sad.s32 r, -1, 2, 10", 13},
      {"dp4a.s32.u32 r, 0xff010203, 0xff010101, 1000", 751},
      {"dp2a.hi.u32.s32 r, 0xffff0002, 0xff030000, 0", 0xffff0007},
      {"add.cc.u32 y, -1, 1; addc.u32 r, 5, 0", 6},
      {"sub.cc.u32 y, 0, 1; subc.cc.u32 y, 0, 0; subc.u32 r, 5, 0", 4},
      {"mad.lo.cc.u32 y, -1, 1, 1; madc.hi.u32 r, -1, 4, 0", 4},
  });
}

TEST(PTXInstructionTest, Bits) {
  check({
      {"shl.b32 r, 1, 32", 0},
      {"shr.s16 h, 0x8000, 100", 0xffff},
      {"shr.b64 d, -1, 63", 1},
      {"shf.l.wrap.b32 r, 0x80000000, 1, 33", 3},
      {"shf.l.clamp.b32 r, 7, 9, 33", 7},
      {"shf.r.clamp.b32 r, 7, 9, 33", 9},
      {"cnot.b32 r, 0", 1},
      {"not.pred p, 0", 1},
      {"lop3.b32 r, 0xff00, 0xf0f0, 0xcccc, (0xf0 & 0xcc) ^ 0xaa", 0x3ccc},
      {"bfe.s32 r, 0x80, 4, 4", 0xfffffff8},
      {"bfe.s32 r, 0x80000000, 40, 1", 0xffffffff},
      {"mov.b32 y, 256; bfe.s32 r, -1, 3, y", 0},
      {"bfe.u64 d, -1, 60, 16", 15},
      {"bfi.b32 r, 0xfff, 1, 28, 8", 0xf0000001},
      {"bfi.b32 r, 0xfff, 1, 32, 8", 1},
      {"bfind.s32 r, -2", 0},
      {"bfind.u32 r, 0", 0xffffffff},
      {"bfind.shiftamt.u64 r, 1", 63},
      {"bmsk.clamp.b32 r, 4, 40", 0xfffffff0},
      {"bmsk.wrap.b32 r, 33, 34", 6},
      {"szext.wrap.s32 r, 0x80, 40", 0xffffff80},
      {"szext.clamp.u32 r, -2, 40", 0xfffffffe},
      {"brev.b32 r, 6", 0x60000000},
      {"clz.b64 r, 0", 64},
      {"popc.b64 r, -1", 64},
      {"fns.b32 r, 0xaaaaaaaa, 3, 2", 5},
      {"fns.b32 r, 0xaaaaaaaa, 2, -1", 1},
      {"prmt.b32 r, 0x83020100, 0x07060504, 0xb370", 0xff830700},
      {"prmt.b32.f4e r, 0x03020100, 0x07060504, 3", 0x06050403},
      {"prmt.b32.b4e r, 0x03020100, 0x07060504, 1", 0x06070001},
      {"prmt.b32.rc8 r, 0x03020100, 0x07060504, 2", 0x02020202},
      {"prmt.b32.ecl r, 0x03020100, 0x07060504, 1", 0x03020101},
      {"prmt.b32.ecr r, 0x03020100, 0x07060504, 2", 0x02020100},
      {"prmt.b32.rc16 r, 0x03020100, 0x07060504, 1", 0x03020302},
      {"mov.b32 r, 0x01020304; mov.b32 y, 0x04030201; "
       "vabsdiff4.u32.u32.u32.add r, r, y, 100",
       108},
      {"mov.b32 r, 0x7fff8000; mov.b32 y, 0x0001ffff; vadd2.s32.s32.s32.sat r, "
       "r, y, 0",
       0x7fff8000},
      {"mov.b32 r, 0xff000102; mov.b32 y, 0xff010102; vavrg4.u32.u32.u32 r, r, "
       "y, 0",
       0xff010102},
      {"mov.b32 r, 0xff000102; mov.b32 y, 0; vset4.s32.s32.lt r, r, y, 0",
       0x01000000},
      {"vshr.u32.u32.u32.clamp.add r, 256, 4, 1", 17},
  });
}

TEST(PTXInstructionTest, FloatArithmetic) {
  check({
      {"add.rp.f32 r, 1.0, 0f00000001", 0x3f800001},
      {"add.rp.ftz.f32 r, 1.0, 0f00000001", 0x3f800000},
      {"sub.rm.f32 r, 1.0, 1.0", 0x80000000},
      {"mul.sat.f32 r, 3.0, 0.5", 0x3f800000},
      {"mul.f32 r, 0f7f800000, 0.0", 0x7fffffff},
      {"add.f64 d, 0d7ff0000000000123, 1.0", 0x7ff8000000000123},
      {"fma.rn.f32 r, 0f3f800001, 0f3f800001, 0fbf800002", 0x28800000},
      {"fma.rz.f64 d, 1.0, 1.0, -1e-300", 0x3fefffffffffffff},
      {"mov.b32 y, 0x3c00c000; add.f16x2 r, y, y", 0x4000c400},
      {"mov.b32 y, 0x4000bf00; fma.rn.relu.bf16x2 r, y, y, y", 0x40c00000},
      {"mov.b64 z, 0x3f80000040000000; mul.f32x2 d, z, z", 0x3f80000040800000},
      {"mov.b16 x, 0x4000; fma.rn.f32.f16 r, x, x, 1.0", 0x40a00000},
      {"div.rz.f32 r, 1.0, 3.0", 0x3eaaaaaa},
      {"div.full.f32 r, 0f7f000000, 0f7f000000", 0x3f800000},
      {"div.approx.f32 r, 0f7f000000, 0f7f000000", 0},
      {"rcp.rn.f64 d, 4.0", 0x3fd0000000000000},
      {"rcp.approx.ftz.f64 d, 3.0", 0x3fd5555500000000},
      {"sqrt.rp.f32 r, 2.0", 0x3fb504f4},
      {"rsqrt.approx.f32 r, -0.0", 0xff800000},
      {"ex2.approx.ftz.f32 r, -130.0", 0},
      {"lg2.approx.f32 r, 8.0", 0x40400000},
      {"sin.approx.f32 r, -0.0", 0x80000000},
      {"cos.approx.f32 r, 0.0", 0x3f800000},
      {"tanh.approx.f32 r, 0fff800000", 0xbf800000},
      {"neg.ftz.f32 r, 0f00000001", 0x80000000},
      {"mov.b32 y, 0xbc00c000; abs.f16x2 r, y", 0x3c004000},
      {"copysign.f32 r, -1.0, 2.0", 0xc0000000},
      {"min.f32 r, 0f7fa00000, 1.0", 0x3f800000},
      {"min.NaN.f32 r, 0f7fc00000, 1.0", 0x7fffffff},
      {"min.f32 r, 0.0, -0.0", 0x80000000},
      {"max.xorsign.abs.f32 r, -1.0, 2.0", 0xc0000000},
      {"max.f32 r, 1.0, 2.0, 4.0", 0x40800000},
      {"testp.normal.f32 p, 0.0", 1},
      {"testp.subnormal.f64 p, 1.0", 0},
  });
}

TEST(PTXInstructionTest, Conversions) {
  check({
      {"mov.b32 y, 0x180; cvt.s32.s8 r, y", 0xffffff80},
      {"cvt.s8.s32 r, 0x180", 0xffffff80},
      {"cvt.u64.s16 d, -1", 0xffffffffffffffff},
      {"cvt.sat.u8.s32 r, -5", 0},
      {"cvt.sat.s16.u32 h, -5", 0x7fff},
      {"cvt.rz.f32.u32 r, -1", 0x4f7fffff},
      {"cvt.rn.bf16.s64 h, 0x101000001", 0x4f81},
      {"cvt.rni.s32.f32 r, 2.5", 2},
      {"cvt.rmi.s32.f32 r, 0f80000001", 0xffffffff},
      {"cvt.rmi.ftz.s32.f32 r, 0f80000001", 0},
      {"cvt.rzi.u16.f32 h, 1e9", 0xffff},
      {"cvt.rzi.s32.f32 r, 0f7fc00000", 0},
      {"cvt.rzi.u32.f64 r, 0d7ff8000000000000", 0x80000000},
      {"cvt.rzi.s64.f32 d, 0f7fc00000", 0x8000000000000000},
      {"cvt.rpi.f32.f32 r, -0.5", 0x80000000},
      {"cvt.sat.f32.f32 r, 0f7fc00000", 0},
      {"cvt.ftz.f64.f32 d, 0f00000001", 0},
      {"cvt.rn.ftz.f16.f32 h, 0f33800000", 1},
      {"cvt.rn.f16.f32 h, 65520.0", 0x7c00},
      {"cvt.rn.satfinite.f16.f32 h, 0f7f800000", 0x7bff},
      {"cvt.rn.relu.bf16x2.f32 r, 1.0, -1.0", 0x3f800000},
      {"cvt.rna.tf32.f32 r, 0f3f801000", 0x3f802000},
      {"cvt.rn.satfinite.e4m3x2.f32 h, 1e9, -1.0", 0x7eb8},
      {"mov.b16 x, 0x7eb8; cvt.rn.f16x2.e4m3x2 r, x", 0x5f00bc00},
      {"cvt.rn.satfinite.e2m3x2.f32 h, 0f7fc00000, -1.0", 0x1f28},
      {"cvt.pack.sat.u16.s32 r, 70000, -1", 0xffff0000},
      {"cvt.pack.sat.s8.s32.b32 r, 200, -200, 0x12345678", 0x56787f80},
  });
}

TEST(PTXInstructionTest, MovesAndComparisons) {
  check({
      {"mov.b64 d, {1, 2}", 0x200000001},
      {"mov.b64 {_, _, h, x}, 0x0004000300020001", 3},
      {"{ .reg .b128 w; mov.b128 w, {1, 2}; mov.b128 {z, d}, w; } mov.b64 z, 0",
       2},
      {"mov.b32 r, WARP_SZ", 32},
      {"mov.b32 r, 010", 8},
      {"setp.lt.s16 p, -1, 0", 1},
      {"setp.lo.u32 p, -1, 0", 0},
      {"setp.ne.f32 p, 0f7fc00000, 0.0", 0},
      {"setp.neu.f64 p, 0d7ff8000000000000, 0.0", 1},
      {"setp.eq.ftz.f32 p, 0f00000001, -0.0", 1},
      {"setp.eq.b32 q|p, 1, 2", 1},
      {"mov.pred q, 1; setp.eq.xor.b32 p, 1, 1, !q", 1},
      {"mov.b32 y, 0x3c00; mov.b32 r, 0; setp.eq.f16x2 q|p, y, r", 1},
      {"set.gt.f32.s32 r, 1, 0", 0x3f800000},
      {"mov.b32 y, 0x7fff0000; set.num.u32.f16x2 r, y, y", 0xffff},
      {"mov.b32 y, 0x7fff0000; set.nan.bf16x2.bf16x2 r, y, y", 0x3f800000},
      {"selp.b16 h, 1, 2, 0", 2},
      {"slct.b32.f32 r, 1, 2, -0.0", 1},
      {"slct.b32.s32 r, 1, 2, -1", 2},
  });
}

TEST(PTXInstructionTest, Memory) {
  check({
      {"st.global.b32 [m], 0x8000; ld.global.s8 r, [m+1]", 0xffffff80},
      {"st.global.v4.b16 [m], {1, 2, 3, 4}; ld.global.b64 d, [m]",
       0x0004000300020001},
      {"st.global.v4.b64 [m], {1, _, 3, 4}; ld.global.v4.b64 {_, d, _, z}, [m]",
       0},
      {"atom.global.inc.u32 y, [m], 5; atom.global.exch.b32 r, [m], 9", 1},
      {"atom.global.dec.u32 y, [m], 5; ld.global.b32 r, [m]", 5},
      {"red.global.min.s32 [m], -1; ld.global.b32 r, [m]", 0xffffffff},
      {"atom.global.cas.b16 x, [m], 0, 7; atom.global.cas.b16 x, [m], 0, 8; "
       "ld.global.b32 r, [m]",
       7},
      {"red.global.add.f32 [m], 0f00000001; ld.global.b32 r, [m]", 0},
      {"{ .shared .b32 s; st.shared.b32 [s], 0; red.shared.add.f32 [s], "
       "0f00000001; "
       "ld.shared.b32 r, [s]; } mov.b64 z, 0",
       1},
      {"mov.b32 y, 0x3c000001; red.global.add.noftz.f16x2 [m], y; "
       "ld.global.b32 r, [m]",
       0x3c000001},
      {"red.global.add.v2.f32 [m], {1.0, 2.0}; ld.global.b64 d, [m]",
       0x400000003f800000},
      {"{ .reg .b128 a, b; mov.b128 a, {0, 0}; mov.b128 b, {1, 2}; "
       "atom.global.cas.b128 a, [m], a, b; } ld.global.b64 d, [m+8]",
       2},
      {"{ .reg .b128 a, b; mov.b128 a, {0, 5}; mov.b128 b, {1, 2}; "
       "atom.global.cas.b128 a, [m], a, b; } ld.global.b64 d, [m]",
       0},
      {"{ .local .b32 l; cvta.local.u64 z, l; } isspacep.local p, z", 1},
      {"cvta.global.u64 z, m; isspacep.shared p, z", 0},
  });
}

} // namespace
