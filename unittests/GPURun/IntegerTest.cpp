//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks Semantics/Integer.h against APInt, and Semantics/Atomic.h by example.
///
//===----------------------------------------------------------------------===//

#include "Semantics/Integer.h"
#include "Semantics/Atomic.h"
#include "llvm/ADT/APInt.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace llvm::gpurun;

namespace {

/// Calls \p Check with seeded operands, which have junk above their width.
template <typename Function> void forEachPair(Function Check) {
  std::mt19937_64 Random(1);
  for (unsigned Trial = 0; Trial != 20000 && !testing::Test::HasFailure();
       ++Trial) {
    IntType T = {uint8_t(8 << Random() % 4), bool(Random() % 2)};
    auto Pick = [&] {
      const uint64_t Values[] = {Random() % 3 - 1, Random(), Random() % 80,
                                 lowMask(T.Bits - 1) + Random() % 2};
      return bitSelect(lowMask(T.Bits), Values[Random() % 4], Random());
    };
    uint64_t A = Pick(), B = Pick();
    auto Wrap = [&](uint64_t Value) { return APInt(64, Value).trunc(T.Bits); };
    Check(T, A, B, Wrap(A), Wrap(B));
  }
}

bool sameLowBits(uint64_t Got, const APInt &Want) {
  return Want == APInt(64, Got).trunc(Want.getBitWidth());
}

TEST(IntegerTest, Arithmetic) {
  forEachPair([](IntType T, uint64_t A, uint64_t B, const APInt &X,
                 const APInt &Y) {
    using namespace APIntOps;
    bool S = T.Signed;
    EXPECT_TRUE(sameLowBits(intMin(T, A, B), S ? smin(X, Y) : umin(X, Y)));
    EXPECT_TRUE(sameLowBits(intMax(T, A, B), S ? smax(X, Y) : umax(X, Y)));
    EXPECT_TRUE(
        sameLowBits(addSaturating(T, A, B), S ? X.sadd_sat(Y) : X.uadd_sat(Y)));
    EXPECT_TRUE(
        sameLowBits(subSaturating(T, A, B), S ? X.ssub_sat(Y) : X.usub_sat(Y)));
    EXPECT_TRUE(sameLowBits(mulHigh(T, A, B), S ? mulhs(X, Y) : mulhu(X, Y)));
    EXPECT_TRUE(
        sameLowBits(absoluteDifference(T, A, B), S ? abds(X, Y) : abdu(X, Y)));
    EXPECT_TRUE(sameLowBits(subWithBorrow(T.Bits, A, B, S).Value, X - Y - S));
    EXPECT_EQ(subWithBorrow(T.Bits, A, B, S).Carry, S ? X.ule(Y) : X.ult(Y));
    EXPECT_EQ(addWithCarry(T.Bits, A, B, S).Carry, S ? X.uge(~Y) : X.ugt(~Y));
  });
}

TEST(IntegerTest, Bits) {
  forEachPair([](IntType T, uint64_t A, uint64_t B, const APInt &X,
                 const APInt &Y) {
    EXPECT_TRUE(sameLowBits(shiftLeft(A, Y.getZExtValue()), X.shl(Y)));
    EXPECT_TRUE(sameLowBits(shiftRight(T, A, Y.getZExtValue()),
                            T.Signed ? X.ashr(Y) : X.lshr(Y)));
    EXPECT_TRUE(sameLowBits(bitReverse(T.Bits, A), X.reverseBits()));
    EXPECT_EQ(highestSignificantBit(T, A) + 1,
              int(T.Signed ? X.getSignificantBits() - 1 : X.getActiveBits()));

    unsigned Offset = B % T.Bits, Width = 1 + (B >> 3) % (T.Bits - Offset);
    APInt Field = X.extractBits(Width, Offset), Inserted = Y;
    EXPECT_TRUE(sameLowBits(bitFieldExtract(T, A, Offset, Width),
                            T.Signed ? Field.sext(64) : Field.zext(64)));
    Inserted.insertBits(X.trunc(Width), Offset);
    EXPECT_TRUE(sameLowBits(bitFieldInsert(B, A, Offset, Width), Inserted));
  });
}

TEST(IntegerTest, TernaryLogicOfTheMagicNumbersIsItsTable) {
  for (unsigned Table = 0; Table != 256; ++Table)
    EXPECT_EQ(ternaryLogic(Table, 0xf0, 0xcc, 0xaa) & 0xff, Table);
}

TEST(IntegerTest, MedianAndDotProduct) {
  EXPECT_EQ(intMedian({8, true}, 0xff, 5, 2), 2u);
  EXPECT_EQ(intMedian({8, false}, 0xff, 5, 2), 5u);
  EXPECT_EQ(dotProduct({4, true}, 0x7f8, {4, false}, 0xf21, 3), -8 - 2 + 105);
}

TEST(AtomicTest, Results) {
  struct {
    AtomicOp Op;
    uint32_t Old, Operand, Want;
  } Cases[] = {{AtomicOp::Exchange, 1, 2, 2},
               {AtomicOp::CompareExchange, 7, 2, 2},
               {AtomicOp::CompareExchange, 6, 2, 6},
               {AtomicOp::Sub, 1, 2, ~0u},
               {AtomicOp::SignedMin, 1, ~0u, ~0u},
               {AtomicOp::UnsignedMin, 1, ~0u, 1},
               {AtomicOp::IncrementWrap, 4, 5, 5},
               {AtomicOp::IncrementWrap, 5, 5, 0},
               {AtomicOp::DecrementWrap, 0, 5, 5},
               {AtomicOp::DecrementWrap, 6, 5, 5},
               {AtomicOp::DecrementWrap, 5, 5, 4},
               {AtomicOp::SubIfNoBorrow, 4, 5, 4},
               {AtomicOp::SubSaturating, 4, 5, 0},
               {AtomicOp::FloatMax, 0x7fc00000, 0x3f800000, 0x3f800000}};
  for (auto [Op, Old, Operand, Want] : Cases)
    EXPECT_EQ(atomicResult({Op, 4}, Old, Operand, 7), Want) << unsigned(Op);
}

TEST(AtomicTest, AddsPackedHalvesInPlace) {
  uint32_t Memory[] = {0x3c004000, 9};
  EXPECT_EQ(applyAtomic({AtomicOp::FloatAdd, 4, FloatFormat::F16},
                        reinterpret_cast<uint8_t *>(Memory), 0x3c003c00),
            0x3c004000u);
  EXPECT_EQ(Memory[0], 0x40004200u);
  EXPECT_EQ(Memory[1], 9u);
}

} // namespace
