//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Integer operations that take more than one C++ operator.
///
/// Operands may hold anything above their width, and so may results. Where
/// instruction sets differ on a count that is out of range, the engine masks or
/// clamps it first.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_INTEGER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_INTEGER_H

#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"
#include <algorithm>
#include <cstdint>

namespace llvm::gpurun {

/// Holds any sum of 64-bit values, and any signed product, exactly.
__extension__ using WideInt = __int128;
__extension__ using WideUInt = unsigned __int128;

/// The low \p Bits bits set, for 0 to 64 bits.
constexpr uint64_t lowMask(unsigned Bits) {
  return Bits >= 64 ? ~uint64_t(0) : (uint64_t(1) << Bits) - 1;
}

/// An integer's width, from 1 to 64 bits, and signedness.
struct IntType {
  uint8_t Bits;
  bool Signed;

  /// Sign-extends or zero-extends the low bits of \p A.
  constexpr uint64_t extend(uint64_t A) const {
    // Without a branch, so that loops over lanes vectorize.
    uint64_t Sign = uint64_t(Signed) << (Bits - 1);
    return ((A & (~uint64_t(0) >> (64 - Bits))) ^ Sign) - Sign;
  }
  /// The number that the low bits of \p A stand for.
  constexpr WideInt value(uint64_t A) const {
    return Signed ? WideInt(int64_t(extend(A))) : WideInt(extend(A));
  }
  constexpr WideInt max() const { return lowMask(Bits - Signed); }
  constexpr WideInt min() const { return Signed ? -max() - 1 : 0; }
  /// The value of this type that is nearest to \p Value.
  constexpr uint64_t saturate(WideInt Value) const {
    return uint64_t(std::clamp(Value, min(), max()));
  }
};

constexpr bool intLess(IntType T, uint64_t A, uint64_t B) {
  return T.Signed ? int64_t(T.extend(A)) < int64_t(T.extend(B))
                  : T.extend(A) < T.extend(B);
}
constexpr uint64_t intMin(IntType T, uint64_t A, uint64_t B) {
  return intLess(T, A, B) ? A : B;
}
constexpr uint64_t intMax(IntType T, uint64_t A, uint64_t B) {
  return intLess(T, A, B) ? B : A;
}
constexpr uint64_t intMedian(IntType T, uint64_t A, uint64_t B, uint64_t C) {
  return intMax(T, intMin(T, A, B), intMin(T, intMax(T, A, B), C));
}
constexpr uint64_t absoluteDifference(IntType T, uint64_t A, uint64_t B) {
  return T.extend(intMax(T, A, B)) - T.extend(intMin(T, A, B));
}
constexpr uint64_t addSaturating(IntType T, uint64_t A, uint64_t B) {
  return T.saturate(T.value(A) + T.value(B));
}
constexpr uint64_t subSaturating(IntType T, uint64_t A, uint64_t B) {
  return T.saturate(T.value(A) - T.value(B));
}

struct CarryResult {
  uint64_t Value;
  bool Carry;
};
constexpr CarryResult addWithCarry(unsigned Bits, uint64_t A, uint64_t B,
                                   bool Carry) {
  WideUInt Sum = WideUInt(A & lowMask(Bits)) + (B & lowMask(Bits)) + Carry;
  return {uint64_t(Sum), bool(Sum >> Bits)};
}
constexpr CarryResult subWithBorrow(unsigned Bits, uint64_t A, uint64_t B,
                                    bool Borrow) {
  CarryResult Sum = addWithCarry(Bits, A, ~B, !Borrow);
  return {Sum.Value, !Sum.Carry};
}

/// The whole product, for types of up to 32 bits; {24, Signed} gives mul24.
constexpr uint64_t mulWide(IntType T, uint64_t A, uint64_t B) {
  return T.extend(A) * T.extend(B);
}
/// The upper half of the whole product.
constexpr uint64_t mulHigh(IntType T, uint64_t A, uint64_t B) {
  if (T.Bits <= 32)
    return mulWide(T, A, B) >> T.Bits;
  return uint64_t(WideUInt(T.value(A)) * WideUInt(T.value(B)) >> T.Bits);
}

/// These two shift everything out when \p Count is the width or more.
constexpr uint64_t shiftLeft(uint64_t A, uint64_t Count) {
  return Count < 64 ? A << Count : 0;
}
constexpr uint64_t shiftRight(IntType T, uint64_t A, uint64_t Count) {
  if (T.Signed)
    return int64_t(T.extend(A)) >> std::min<uint64_t>(Count, 63);
  return Count < 64 ? T.extend(A) >> Count : 0;
}

/// The low word of High:Low >> Count, for a count of 0 to 32.
constexpr uint32_t funnelShiftRight(uint32_t High, uint32_t Low,
                                    unsigned Count) {
  return uint32_t(Make_64(High, Low) >> Count);
}

/// \p Width bits of \p A from bit \p Offset up, extended as \p T is. Bits past
/// the top of \p A repeat its sign. An empty field is 0.
constexpr uint64_t bitFieldExtract(IntType T, uint64_t A, unsigned Offset,
                                   unsigned Width) {
  if (Width == 0)
    return 0;
  IntType Field = {uint8_t(std::min(Width, 64u)), T.Signed};
  return Field.extend(shiftRight(T, A, Offset));
}
constexpr uint64_t bitFieldMask(unsigned Offset, unsigned Width) {
  return shiftLeft(lowMask(Width), Offset);
}
/// The bits of \p IfSet where \p Mask is 1, and of \p IfClear elsewhere.
constexpr uint64_t bitSelect(uint64_t Mask, uint64_t IfSet, uint64_t IfClear) {
  return (Mask & IfSet) | (~Mask & IfClear);
}
constexpr uint64_t bitFieldInsert(uint64_t Base, uint64_t Field,
                                  unsigned Offset, unsigned Width) {
  return bitSelect(bitFieldMask(Offset, Width), shiftLeft(Field, Offset), Base);
}

inline uint64_t bitReverse(unsigned Bits, uint64_t A) {
  return reverseBits(A) >> (64 - Bits);
}

/// The position of the highest bit that is set or, if \p T is signed, that
/// differs from the sign. -1 if there is none.
inline int highestSignificantBit(IntType T, uint64_t A) {
  uint64_t Value = T.extend(A);
  return 63 - countl_zero(T.Signed && int64_t(Value) < 0 ? ~Value : Value);
}
/// The same bit, counted from the top.
inline int highestSignificantBitFromTop(IntType T, uint64_t A) {
  int Position = highestSignificantBit(T, A);
  return Position < 0 ? -1 : T.Bits - 1 - Position;
}

/// Each result bit is bit 4a + 2b + c of \p Table (lop3, v_bitop3).
constexpr uint64_t ternaryLogic(uint8_t Table, uint64_t A, uint64_t B,
                                uint64_t C) {
  auto Row = [&](unsigned I) {
    return bitSelect(C, -uint64_t(Table >> (I + 1) & 1),
                     -uint64_t(Table >> I & 1));
  };
  return bitSelect(A, bitSelect(B, Row(6), Row(4)),
                   bitSelect(B, Row(2), Row(0)));
}

/// Byte \p Index, from 0 to 7, of \p Bytes; with \p SignFill, eight copies of
/// its top bit. Byte permutes are four of these.
constexpr uint8_t selectByte(uint64_t Bytes, unsigned Index, bool SignFill) {
  uint8_t Byte = Bytes >> 8 * Index;
  return SignFill ? uint8_t(int8_t(Byte) >> 7) : Byte;
}

/// The sum of the products of the first \p Count packed elements of A and B.
constexpr int64_t dotProduct(IntType ElementA, uint64_t A, IntType ElementB,
                             uint64_t B, unsigned Count) {
  uint64_t Sum = 0;
  for (unsigned I = 0; I != Count; ++I)
    Sum += ElementA.extend(A >> I * ElementA.Bits) *
           ElementB.extend(B >> I * ElementB.Bits);
  return Sum;
}

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_SEMANTICS_INTEGER_H
