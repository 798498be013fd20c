//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Integer arithmetic, logic and bit manipulation.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

using Word = uint64_t;

namespace {
enum ProductPart : uint8_t { LowHalf, HighHalf, WholeProduct };
} // namespace

static Type takeInteger(Decoder &D, bool MayBePacked = false) {
  Type T = D.F.T = D.takeType();
  D.require(T.isInteger() && (T.isPlain() || (MayBePacked && T.Count == 2)));
  return T;
}

/// Takes a type of 32 bits or, if \p Widest allows, of 64.
static Type takeWord(Decoder &D, bool IsInteger, unsigned Widest) {
  Type T = D.F.T = D.takeType();
  D.require((IsInteger ? T.isInteger() : T.Kind == Type::Untyped) &&
            T.isPlain() && T.Bits >= 32 && T.Bits <= Widest);
  return T;
}

static Word multiply(IntType T, unsigned Part, Word A, Word B) {
  return Part == HighHalf ? mulHigh(T, A, B) : mulWide(T, A, B);
}

/// Runs add, sub or mad with a carry in, a carry out, or both. The carry in is
/// the last operand, and the carry out is operand 1.
template <bool Subtract> static void runWithCarry(Execution &E) {
  Form F = E.form();
  bool Multiplies = E.I->Operands.size() == 6;
  Source A = E.source(2), B = E.source(3), Addend = E.source(3 + Multiplies),
         Carry = E.source(4 + Multiplies);
  for (unsigned Lane : E.lanes()) {
    Word Left = Multiplies ? multiply(F.T.asInt(), F.Variant, A[Lane], B[Lane])
                           : A[Lane];
    CarryResult Result = (Subtract ? subWithBorrow : addWithCarry)(
        F.T.Bits, Left, Addend[Lane], Carry[Lane]);
    E.result(0)[Lane] = Result.Value;
    E.result(1)[Lane] = Result.Carry;
  }
}

/// Returns false if the instruction does not use the carry flag.
static bool decodeWithCarry(Decoder &D, unsigned Sources) {
  bool CarryIn = D.opcode().ends_with("c"), CarryOut = D.take("cc");
  if (!CarryIn && !CarryOut)
    return false;
  Type T = takeWord(D, /*IsInteger=*/true, 64);
  D.result(T);
  D.I.Operands.push_back({OperandKind::Register, 1, true,
                          CarryOut ? CarryRegister : SinkRegister});
  for (unsigned Index = 0; Index != Sources; ++Index)
    D.source(T);
  if (CarryIn)
    D.I.Operands.push_back({OperandKind::Register, 1, false, CarryRegister});
  else
    D.constant(0);
  D.I.Run =
      D.opcode().starts_with("sub") ? runWithCarry<true> : runWithCarry<false>;
  return true;
}

static bool takeSaturation(Decoder &D) {
  D.F.Saturate = D.take("sat");
  D.require(!D.F.Saturate || D.F.T == S32);
  return D.F.Saturate;
}

static void decodeAdd(Decoder &D) {
  if (decodeWithCarry(D, 2))
    return;
  Type T = takeInteger(D, /*MayBePacked=*/true);
  if (takeSaturation(D))
    return D.compute(T, {T, T}, [](Form, Word A, Word B) {
      return addSaturating(S32.asInt(), A, B);
    });
  if (T.Count == 1)
    return D.compute(T, {T, T}, [](Form, Word A, Word B) { return A + B; });
  D.compute(T, {T, T}, [](Form F, Word A, Word B) {
    return perElement(F.T, std::plus<Word>(), A, B);
  });
}

static void decodeSub(Decoder &D) {
  if (decodeWithCarry(D, 2))
    return;
  Type T = takeInteger(D);
  if (takeSaturation(D))
    return D.compute(T, {T, T}, [](Form, Word A, Word B) {
      return subSaturating(S32.asInt(), A, B);
    });
  D.compute(T, {T, T}, [](Form, Word A, Word B) { return A - B; });
}

/// Takes the type of the factors, and returns that of the product.
static Type takeProductType(Decoder &D) {
  Type T = takeInteger(D);
  D.require(D.F.Variant != WholeProduct || T.Bits <= 32);
  return D.F.Variant == WholeProduct && T.Bits <= 32 ? T.widened() : T;
}

static void decodeMul(Decoder &D) {
  D.F.Variant = D.takeOne({"lo", "hi", "wide"});
  Type Product = takeProductType(D);
  D.compute(Product, {D.F.T, D.F.T}, [](Form F, Word A, Word B) {
    return multiply(F.T.asInt(), F.Variant, A, B);
  });
}

static Word accumulate(Form F, Word Product, Word Addend) {
  return F.Saturate ? addSaturating(S32.asInt(), Product, Addend)
                    : Product + Addend;
}

static void decodeMad(Decoder &D) {
  D.F.Variant = D.takeOne({"lo", "hi", "wide"});
  if (decodeWithCarry(D, 3))
    return D.require(D.F.Variant != WholeProduct);
  Type Product = takeProductType(D);
  D.require(!takeSaturation(D) || D.F.Variant == HighHalf);
  D.compute(Product, {D.F.T, D.F.T, Product},
            [](Form F, Word A, Word B, Word C) {
              return accumulate(F, multiply(F.T.asInt(), F.Variant, A, B), C);
            });
}

static void decodeMul24(Decoder &D) {
  D.F.Variant = D.takeOne({"lo", "hi"});
  Type T = takeWord(D, /*IsInteger=*/true, 32);
  D.compute(T, {T, T}, [](Form F, Word A, Word B, Word C) {
    Word Product = mulWide({24, F.T.Kind == Type::Signed}, A, B);
    return accumulate(F, F.Variant == HighHalf ? Product >> 16 : Product, C);
  });
  if (D.opcode() == "mul24")
    return D.constant(0);
  D.require(!takeSaturation(D) || D.F.Variant == HighHalf);
  D.source(T);
}

/// PTX leaves the result of a division by zero unspecified.
template <bool Remainder> static void decodeDivision(Decoder &D) {
  Type T = takeInteger(D);
  D.I.Class = InstClass::Transcendental;
  D.compute(T, {T, T}, [](Form F, Word A, Word B) -> Word {
    if (B == 0)
      return UnsetValue;
    if (F.T.Kind == Type::Unsigned)
      return Remainder ? A % B : A / B;
    int64_t Left = F.T.asInt().extend(A), Right = F.T.asInt().extend(B);
    if (Right == -1)
      return Remainder ? 0 : -A;
    return Remainder ? Left % Right : Left / Right;
  });
}

template <bool OnlyIfNegative> static void decodeNegation(Decoder &D) {
  Type T = takeInteger(D);
  D.require(T.Kind == Type::Signed);
  D.compute(T, {T}, [](Form F, Word A) {
    return OnlyIfNegative ? absoluteDifference(F.T.asInt(), A, 0) : -A;
  });
}

template <Word (*Choose)(IntType, Word, Word)>
static void decodeMinMax(Decoder &D) {
  Type T = takeInteger(D, /*MayBePacked=*/true);
  D.F.Relu = T.Kind == Type::Signed && D.take("relu");
  D.compute(T, {T, T}, [](Form F, Word A, Word B) {
    auto OnElement = [F](Word X, Word Y) {
      Word Chosen = Choose(F.T.asInt(), X, Y);
      return F.Relu ? intMax(F.T.asInt(), Chosen, 0) : Chosen;
    };
    return perElement(F.T, OnElement, A, B);
  });
}

static void decodeSad(Decoder &D) {
  Type T = takeInteger(D);
  D.compute(T, {T, T, T}, [](Form F, Word A, Word B, Word C) {
    return absoluteDifference(F.T.asInt(), A, B) + C;
  });
}

/// dp4a and dp2a.
template <unsigned Count> static void decodeDot(Decoder &D) {
  D.F.Variant = Count == 2 ? D.takeOne({"lo", "hi"}) : 0;
  D.F.From = takeWord(D, /*IsInteger=*/true, 32);
  takeWord(D, /*IsInteger=*/true, 32);
  D.compute(B32, {B32, B32, B32}, [](Form F, Word A, Word B, Word C) {
    return C + dotProduct({32 / Count, F.From.Kind == Type::Signed}, A,
                          {8, F.T.Kind == Type::Signed}, B >> 16 * F.Variant,
                          Count);
  });
}

static Type takeLogicType(Decoder &D) {
  Type T = D.takeType();
  D.require(T == Pred || (T.Kind == Type::Untyped && T.isPlain()));
  return T;
}

template <typename Operation> static void decodeLogic(Decoder &D) {
  Type T = takeLogicType(D);
  D.compute(T, {T, T}, [](Form, Word A, Word B) { return Operation()(A, B); });
}

template <typename Operation> static void decodeNot(Decoder &D) {
  Type T = takeLogicType(D);
  D.compute(T, {T}, [](Form, Word A) -> Word { return Operation()(A); });
}

static void decodeLop3(Decoder &D) {
  takeWord(D, /*IsInteger=*/false, 32);
  D.compute(B32, {B32, B32, B32, B32},
            [](Form, Word A, Word B, Word C, Word Table) {
              return ternaryLogic(Table, A, B, C);
            });
}

static void decodeShl(Decoder &D) {
  Type T = D.takeType();
  D.require(T.Kind == Type::Untyped && T.isPlain());
  D.compute(T, {T, B32},
            [](Form, Word A, Word Count) { return shiftLeft(A, Count); });
}

static void decodeShr(Decoder &D) {
  Type T = D.F.T = D.takeType();
  D.require(!T.isFloat() && T.isPlain());
  D.compute(T, {T, B32}, [](Form F, Word A, Word Count) {
    return shiftRight(F.T.asInt(), A, Count);
  });
}

/// Takes .wrap or .clamp, for limitCount.
static void takeCountMode(Decoder &D) {
  D.F.Saturate = D.takeOne({"wrap", "clamp"});
}

static unsigned limitCount(Form F, Word Count) {
  return F.Saturate ? std::min<Word>(Count, 32) : Count % 32;
}

static void decodeShf(Decoder &D) {
  D.F.Variant = D.takeOne({"r", "l"});
  takeCountMode(D);
  takeWord(D, /*IsInteger=*/false, 32);
  D.compute(B32, {B32, B32, B32}, [](Form F, Word Low, Word High, Word Count) {
    unsigned Limited = limitCount(F, Count);
    return funnelShiftRight(High, Low, F.Variant ? 32 - Limited : Limited);
  });
}

static void decodeSzext(Decoder &D) {
  takeCountMode(D);
  takeWord(D, /*IsInteger=*/true, 32);
  D.compute(B32, {B32, B32}, [](Form F, Word A, Word Width) {
    return bitFieldExtract(F.T.asInt(), A, 0, limitCount(F, Width));
  });
}

static void decodeBmsk(Decoder &D) {
  takeCountMode(D);
  takeWord(D, /*IsInteger=*/false, 32);
  D.compute(B32, {B32, B32}, [](Form F, Word Offset, Word Width) {
    return bitFieldMask(limitCount(F, Offset), limitCount(F, Width));
  });
}

static void decodeBfe(Decoder &D) {
  Type T = takeWord(D, /*IsInteger=*/true, 64);
  D.compute(T, {T, B32, B32}, [](Form F, Word A, Word Offset, Word Width) {
    return bitFieldExtract(F.T.asInt(), A, Offset & 0xff, Width & 0xff);
  });
}

static void decodeBfi(Decoder &D) {
  Type T = takeWord(D, /*IsInteger=*/false, 64);
  D.compute(T, {T, T, B32, B32},
            [](Form, Word Field, Word Base, Word Offset, Word Width) {
              return bitFieldInsert(Base, Field, Offset & 0xff, Width & 0xff);
            });
}

static void decodePopc(Decoder &D) {
  Type T = takeWord(D, /*IsInteger=*/false, 64);
  D.compute(B32, {T}, [](Form, Word A) { return popcount(A); });
}

static void decodeClz(Decoder &D) {
  Type T = takeWord(D, /*IsInteger=*/false, 64);
  D.compute(B32, {T}, [](Form F, Word A) { return F.T.Bits - bit_width(A); });
}

static void decodeBrev(Decoder &D) {
  Type T = takeWord(D, /*IsInteger=*/false, 64);
  D.compute(T, {T}, [](Form F, Word A) { return bitReverse(F.T.Bits, A); });
}

static void decodeBfind(Decoder &D) {
  D.F.Variant = D.take("shiftamt");
  Type T = takeWord(D, /*IsInteger=*/true, 64);
  D.compute(B32, {T}, [](Form F, Word A) {
    return F.Variant ? highestSignificantBitFromTop(F.T.asInt(), A)
                     : highestSignificantBit(F.T.asInt(), A);
  });
}

/// The position of set bit number |Offset|, counting from \p Base in the
/// direction of the offset's sign.
static int findNthSetBit(Word Mask, uint32_t Base, int32_t Offset) {
  if (Offset == 0)
    return Base < 32 && (Mask >> Base & 1) ? int(Base) : -1;
  int64_t Left = std::abs(int64_t(Offset));
  for (uint32_t Bit = Base; Bit < 32; Bit += Offset > 0 ? 1 : -1)
    if ((Mask >> Bit & 1) && --Left == 0)
      return Bit;
  return -1;
}

static void decodeFns(Decoder &D) {
  takeWord(D, /*IsInteger=*/false, 32);
  D.compute(B32, {B32, B32, B32}, [](Form, Word Mask, Word Base, Word Offset) {
    return findNthSetBit(Mask, Base, Offset);
  });
}

static void decodePrmt(Decoder &D) {
  // What each named mode makes of the two low bits of the selector.
  static constexpr uint16_t Selectors[][4] = {
      {0x3210, 0x4321, 0x5432, 0x6543}, {0x5670, 0x6701, 0x7012, 0x0123},
      {0x0000, 0x1111, 0x2222, 0x3333}, {0x3210, 0x3211, 0x3222, 0x3333},
      {0x0000, 0x1110, 0x2210, 0x3210}, {0x1010, 0x3232, 0x1010, 0x3232}};
  D.F.Variant = D.takeAny({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"})
                    .value_or(std::size(Selectors));
  takeWord(D, /*IsInteger=*/false, 32);
  D.compute(B32, {B32, B32, B32}, [](Form F, Word A, Word B, Word Selector) {
    if (F.Variant < std::size(Selectors))
      Selector = Selectors[F.Variant][Selector % 4];
    Word Result = 0;
    for (unsigned Byte = 0; Byte != 4; ++Byte, Selector >>= 4)
      Result |= Word(selectByte(Make_64(B, A), Selector & 7, Selector & 8))
                << 8 * Byte;
    return Result;
  });
}

ArrayRef<OpcodeEntry> ptx::integerOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"abs", decodeNegation<true>},
      {"add", decodeAdd},
      {"addc", decodeAdd},
      {"and", decodeLogic<std::bit_and<>>},
      {"bfe", decodeBfe},
      {"bfi", decodeBfi},
      {"bfind", decodeBfind},
      {"bmsk", decodeBmsk},
      {"brev", decodeBrev},
      {"clz", decodeClz},
      {"cnot", decodeNot<std::logical_not<>>},
      {"div", decodeDivision<false>},
      {"dp2a", decodeDot<2>},
      {"dp4a", decodeDot<4>},
      {"fns", decodeFns},
      {"lop3", decodeLop3},
      {"mad", decodeMad},
      {"mad24", decodeMul24},
      {"madc", decodeMad},
      {"max", decodeMinMax<intMax>},
      {"min", decodeMinMax<intMin>},
      {"mul", decodeMul},
      {"mul24", decodeMul24},
      {"neg", decodeNegation<false>},
      {"not", decodeNot<std::bit_not<>>},
      {"or", decodeLogic<std::bit_or<>>},
      {"popc", decodePopc},
      {"prmt", decodePrmt},
      {"rem", decodeDivision<true>},
      {"sad", decodeSad},
      {"shf", decodeShf},
      {"shl", decodeShl},
      {"shr", decodeShr},
      {"sub", decodeSub},
      {"subc", decodeSub},
      {"szext", decodeSzext},
      {"xor", decodeLogic<std::bit_xor<>>},
  };
  return Table;
}
