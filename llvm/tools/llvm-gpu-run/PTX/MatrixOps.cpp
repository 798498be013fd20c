//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Warp-level matrix instructions: mma, wmma, ldmatrix, stmatrix, movmatrix.
///
/// PTX fixes which lane holds which element for mma, but not for wmma; here a
/// wmma fragment is dealt out in row-major order. PTX leaves the order and the
/// rounding of the accumulation open too; here it is in double precision.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
struct Shape {
  uint8_t M, N, K;
};

enum Role : uint8_t { MatrixA, MatrixB, MatrixC };

/// A matrix that is spread over registers of a warp.
struct Fragment {
  Fragment(Shape S, Role R, Type T, bool IsWMMA)
      : R(R), T(T), IsWMMA(IsWMMA), Rows(R == MatrixB ? S.K : S.M),
        Columns(R == MatrixA ? S.K : S.N) {}

  Type registerType() const { return T.Bits == 64 ? B64 : B32; }
  unsigned perRegister() const { return registerType().Bits / T.Bits; }
  /// wmma's f16 multiplicands always take 8 registers, and repeat elements.
  unsigned registers() const {
    if (IsWMMA && R != MatrixC && T.isFloat(FloatFormat::F16))
      return 8;
    return Rows * Columns / WarpSize / perRegister();
  }
  unsigned perLane() const { return registers() * perRegister(); }

  /// The row-major position of a lane's element number \p Element.
  unsigned position(unsigned Lane, unsigned Element) const {
    if (IsWMMA)
      return (Lane * perLane() + Element) % (Rows * Columns);
    unsigned Quad = Lane / 4, InQuad = Lane % 4;
    if (R == MatrixC)
      return (Quad + Element / 2 * 8) * Columns + InQuad * 2 + Element % 2;
    unsigned Number = Element / perRegister();
    unsigned RowBlocks = R == MatrixA ? Rows / 8 : 1;
    unsigned Inner = (Number / RowBlocks * 4 + InQuad) * perRegister() +
                     Element % perRegister();
    return R == MatrixA ? (Quad + Number % RowBlocks * 8) * Columns + Inner
                        : Inner * Columns + Quad;
  }

  /// The bits of each element, from the operands that start at \p First.
  std::vector<uint64_t> gather(Execution &E, unsigned First) const {
    std::vector<uint64_t> Matrix(Rows * Columns);
    for (unsigned Element = 0; Element != perLane(); ++Element) {
      Source From = E.source(First + Element / perRegister());
      for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
        Matrix[position(Lane, Element)] =
            From[Lane] >> Element % perRegister() * T.Bits & lowMask(T.Bits);
    }
    return Matrix;
  }

  /// The reverse, into the first operands.
  void scatter(Execution &E, ArrayRef<uint64_t> Matrix) const {
    for (unsigned Element = 0; Element != perLane(); ++Element) {
      Register &To = E.result(Element / perRegister());
      for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
        To[Lane] = bitFieldInsert(To[Lane], Matrix[position(Lane, Element)],
                                  Element % perRegister() * T.Bits, T.Bits);
    }
  }

  Role R;
  Type T;
  bool IsWMMA;
  unsigned Rows, Columns;
};

/// What does not fit a Form travels as the instruction's last operands.
struct ProductInfo {
  Shape S;
  bool IsWMMA;
  Type A;
};
struct OtherTypes {
  Type B, C;
};
} // namespace

template <typename T> static T fromEnd(Execution &E, unsigned Position) {
  static_assert(sizeof(T) == sizeof(uint64_t));
  T Value;
  std::memcpy(static_cast<void *>(&Value),
              &E.I->Operands.end()[-int(Position)].Value, sizeof(T));
  return Value;
}

static bool isWholeWarp(Execution &E) {
  if (E.Active != AllLanes)
    E.fail(FaultKind::Undefined,
           "all 32 lanes must execute this instruction together",
           countr_one(E.Active));
  return E.Active == AllLanes;
}

static std::vector<double> valuesOf(Execution &E, const Fragment &F,
                                    unsigned First) {
  std::vector<double> Values;
  for (uint64_t Bits : F.gather(E, First))
    Values.push_back(F.T.isInteger() ? double(int64_t(F.T.asInt().extend(Bits)))
                     : F.T.Format == FloatFormat::TF32
                         ? toDouble(F.T.Format, Bits >> TF32Padding)
                         : toDouble(F.T.Format, Bits));
  return Values;
}

static uint64_t roundSum(Form F, double Sum) {
  if (F.T.isFloat())
    return fromDouble(F.T.Format, Sum, F.Mode);
  return F.Saturate ? S32.asInt().saturate(int64_t(Sum)) : int64_t(Sum);
}

static void completeProduct(Execution &E) {
  if (!isWholeWarp(E))
    return;
  Form F = E.form();
  auto [S, IsWMMA, TypeA] = fromEnd<ProductInfo>(E, 2);
  auto [TypeB, TypeC] = fromEnd<OtherTypes>(E, 1);
  Fragment D(S, MatrixC, F.T, IsWMMA), A(S, MatrixA, TypeA, IsWMMA),
      B(S, MatrixB, TypeB, IsWMMA), C(S, MatrixC, TypeC, IsWMMA);
  unsigned First = D.registers();
  std::vector<double> Left = valuesOf(E, A, First),
                      Right = valuesOf(E, B, First + A.registers()),
                      Sums =
                          valuesOf(E, C, First + A.registers() + B.registers());
  // Only double precision has a rounding mode, and it applies to each step.
  auto Accumulate = [&](double X, double Y, double Sum) {
    if (F.T != F64)
      return Sum + X * Y;
    return bit_cast<double>(floatFma(FloatFormat::F64, bit_cast<uint64_t>(X),
                                     bit_cast<uint64_t>(Y),
                                     bit_cast<uint64_t>(Sum), F.Mode));
  };
  std::vector<uint64_t> Result;
  for (auto [Index, Sum] : enumerate(Sums)) {
    for (unsigned Inner = 0; Inner != S.K; ++Inner)
      Sum = Accumulate(Left[Index / S.N * S.K + Inner],
                       Right[Inner * S.N + Index % S.N], Sum);
    Result.push_back(roundSum(F, Sum));
  }
  D.scatter(E, Result);
}

static std::optional<Shape> parseShape(StringRef Text) {
  Shape S;
  for (auto [Letter, Length] :
       {std::pair("m", &S.M), std::pair("n", &S.N), std::pair("k", &S.K)})
    if (!Text.consume_front(Letter) || Text.consumeInteger(10, *Length) ||
        !isPowerOf2_32(*Length))
      return std::nullopt;
  return Text.empty() ? std::optional(S) : std::nullopt;
}

static Shape takeShape(Decoder &D) {
  std::optional<Shape> S = D.takeParsed(parseShape);
  D.require(S && S->M >= 8 && S->M <= 32 && S->N >= 8 && S->N <= 32);
  return S.value_or(Shape{16, 8, 16});
}

static bool isValid(const Fragment &F) {
  return F.T.Count == 1 && F.T.Bits >= 4 && F.T.Bits <= 64 &&
         (F.T.isInteger() || F.T.isFloat()) &&
         F.Rows * F.Columns >= WarpSize * F.perRegister() && F.registers() <= 8;
}

static void decodeProduct(Decoder &D, Shape S, bool IsWMMA, Type A, Type B,
                          Type C) {
  Type T = D.F.T;
  const Fragment Fragments[] = {{S, MatrixC, T, IsWMMA},
                                {S, MatrixA, A, IsWMMA},
                                {S, MatrixB, B, IsWMMA},
                                {S, MatrixC, C, IsWMMA}};
  if (!all_of(Fragments, isValid) || A.Bits != B.Bits || T.Bits < 16 ||
      (A.isFloat() ? A.Bits < 8 : T != S32 || A.Bits > 8))
    return D.require(false);
  takeFloatMode(D, T);
  if (T == F64)
    takeRounding(D);
  D.F.Saturate = T == S32 && D.take("satfinite");
  D.results(Fragments[0].registerType(), Fragments[0].registers());
  for (const Fragment &F : drop_begin(Fragments))
    D.sources(F.registerType(), F.registers());
  D.constant(bit_cast<uint64_t>(ProductInfo{S, IsWMMA, A}));
  D.constant(bit_cast<uint64_t>(OtherTypes{B, C}));
  D.I.Class = InstClass::Matrix;
  convergeWarp(D, completeProduct);
}

static void decodeMma(Decoder &D) {
  Shape S = takeShape(D);
  D.require(D.take("row") && D.take("col") && S.M <= 16 && S.N == 8);
  D.F.T = D.takeType();
  Type A = D.takeType(), B = D.takeType(), C = D.takeType();
  decodeProduct(D, S, /*IsWMMA=*/false, A, B, C);
}

/// wmma.load and wmma.store. Form::Variant is the role, and Form::Secondary
/// says that memory is column-major.
template <Access Kind> static void completeTransfer(Execution &E) {
  if (!isWholeWarp(E))
    return;
  Form F = E.form();
  Fragment Held(fromEnd<ProductInfo>(E, 1).S, Role(F.Variant), F.T, true);
  bool Loads = Kind == Access::Read;
  Register Base = E.addresses(Loads ? Held.registers() : 0);
  Source Stride = E.source(Held.registers() + 1);
  std::vector<uint64_t> Matrix =
      Loads ? std::vector<uint64_t>(Held.Rows * Held.Columns)
            : Held.gather(E, 1);
  uint32_t Bytes = F.T.bytes();
  for (unsigned First = 0; First < Matrix.size(); First += WarpSize) {
    Register Addresses;
    for (unsigned Lane : E.lanes()) {
      uint64_t Outer = (First + Lane) / Held.Columns;
      uint64_t Inner = (First + Lane) % Held.Columns;
      if (F.Secondary)
        std::swap(Outer, Inner);
      Addresses[Lane] = Base[Lane] + (Outer * Stride[Lane] + Inner) * Bytes;
    }
    PerLane<Location> At;
    if (!E.locateAll({F.Where, Kind, Bytes, Bytes}, Addresses, AllLanes, At))
      return;
    for (unsigned Lane : E.lanes())
      if (Loads)
        std::memcpy(&Matrix[First + Lane], At[Lane].Storage, Bytes);
      else
        std::memcpy(At[Lane].Storage, &Matrix[First + Lane], Bytes);
  }
  if (Loads)
    Held.scatter(E, Matrix);
}

static void decodeTransfer(Decoder &D, Shape S, bool Loads) {
  D.F.Variant = Loads ? D.takeOne({"a", "b", "c"}) : MatrixC + D.takeOne({"d"});
  D.F.Secondary = D.takeOne({"row", "col"});
  D.takeSpace();
  D.F.T = D.takeType();
  Fragment Held(S, Role(D.F.Variant), D.F.T, true);
  if (!isValid(Held) || D.F.T.Bits < 8)
    return D.require(false);
  if (Loads)
    D.results(Held.registerType(), Held.registers());
  D.address(D.F.Where);
  if (!Loads)
    D.sources(Held.registerType(), Held.registers());
  if (D.hasMoreOperands())
    D.source(B32);
  else
    D.constant(D.F.Secondary ? Held.Rows : Held.Columns);
  D.constant(bit_cast<uint64_t>(ProductInfo{S, true, D.F.T}));
  D.I.Class = classOfAccess(D.F.Where);
  convergeWarp(D, Loads ? completeTransfer<Access::Read>
                        : completeTransfer<Access::Write>);
}

static void decodeWmma(Decoder &D) {
  enum { Load, Store, Multiply };
  unsigned Kind = D.takeOne({"load", "store", "mma"});
  Shape S = takeShape(D);
  if (Kind != Multiply)
    return decodeTransfer(D, S, Kind == Load);
  // A fragment is the same whatever the layout that it was loaded from.
  D.takeOne({"row", "col"});
  D.takeOne({"row", "col"});
  D.F.T = D.takeType();
  Type Second = D.takeType();
  // With two types, they are those of the accumulators of an f16 product.
  if (std::optional<Type> B = D.takeParsed(typeNamed))
    return decodeProduct(D, S, /*IsWMMA=*/true, Second, *B, D.takeType());
  Type Half = *typeNamed("f16");
  decodeProduct(D, S, /*IsWMMA=*/true, Half, Half, Second);
}

/// An 8 x 8 matrix of 16-bit elements, as one register holds it.
static Fragment tileFragment() {
  return Fragment({8, 8, 8}, MatrixC, {Type::Unsigned, 16}, false);
}

static unsigned transposed(unsigned Position) {
  return Position % 8 * 8 + Position / 8;
}

/// ldmatrix and stmatrix: each 8 lanes give the addresses of one tile's rows.
template <Access Kind> static void completeTiles(Execution &E) {
  Form F = E.form();
  bool Loads = Kind == Access::Read;
  PerLane<Location> Rows;
  if (!isWholeWarp(E) ||
      !E.locateAll({F.Where, Kind, 16, 16}, E.addresses(Loads ? F.Elements : 0),
                   lowMask(8 * F.Elements), Rows))
    return;
  for (unsigned Tile = 0; Tile != F.Elements; ++Tile)
    for (unsigned Lane : E.lanes())
      for (unsigned Half : {0, 1}) {
        unsigned Position = tileFragment().position(Lane, Half);
        Position = F.Secondary ? transposed(Position) : Position;
        uint8_t *Memory =
            Rows[8 * Tile + Position / 8].Storage + Position % 8 * 2;
        uint16_t Value = Loads ? 0 : E.source(1 + Tile)[Lane] >> 16 * Half;
        if (!Loads) {
          std::memcpy(Memory, &Value, sizeof(Value));
          continue;
        }
        std::memcpy(&Value, Memory, sizeof(Value));
        uint64_t &Result = E.result(Tile)[Lane];
        Result = bitFieldInsert(Result, Value, 16 * Half, 16);
      }
}

template <Access Kind> static void decodeTiles(Decoder &D) {
  D.require(D.take("m8n8") && D.take("b16"));
  D.F.Elements = 1 << D.takeOne({"x1", "x2", "x4"});
  D.F.Secondary = D.take("trans");
  D.takeSpace();
  if (Kind == Access::Read)
    D.results(B32, D.F.Elements);
  D.address(D.F.Where);
  if (Kind == Access::Write)
    D.sources(B32, D.F.Elements);
  D.I.Class = InstClass::SharedMemory;
  convergeWarp(D, completeTiles<Kind>);
}

static void completeTranspose(Execution &E) {
  if (!isWholeWarp(E))
    return;
  std::vector<uint64_t> Tile = tileFragment().gather(E, 1), Result(Tile.size());
  for (auto [Position, Value] : enumerate(Tile))
    Result[transposed(Position)] = Value;
  tileFragment().scatter(E, Result);
}

static void decodeMovmatrix(Decoder &D) {
  D.require(D.take("m8n8") && D.take("trans") && D.take("b16"));
  D.result(B32);
  D.source(B32);
  convergeWarp(D, completeTranspose);
}

ArrayRef<OpcodeEntry> ptx::matrixOpcodes() {
  static constexpr OpcodeEntry Table[] = {
      {"ldmatrix", decodeTiles<Access::Read>},
      {"mma", decodeMma},
      {"movmatrix", decodeMovmatrix},
      {"stmatrix", decodeTiles<Access::Write>},
      {"wmma", decodeWmma}};
  return Table;
}
