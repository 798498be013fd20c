//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The dense matrix instructions, D = A * B + C: MFMA on CDNA and WMMA on RDNA.
/// They differ only in where the elements lie. Products are added in order of
/// k, each with one rounding, in at least single precision.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

namespace {
/// Where an element lies: Item counts elements within the lane's registers.
struct Position {
  unsigned Lane, Item;
};

class MatrixProduct {
public:
  MatrixProduct(Wave &W, const Instruction &I) : W(W), I(I), S(I.Matrix) {}
  void run();

private:
  Position inputPosition(unsigned Block, unsigned Line, unsigned K) const;
  Position resultPosition(unsigned Block, unsigned Row, unsigned Column) const;
  uint64_t read(const Operand &Op, Position P, unsigned Bits) const;
  void write(Position P, uint64_t Value);
  bool isNegated(unsigned Source, unsigned K) const;
  uint64_t readInput(unsigned Source, Position P, unsigned K);
  void readInputs(unsigned Block);
  uint64_t resultFor(unsigned Row, unsigned Column, uint64_t Addend) const;

  bool isGFX11() const { return W.GPU.Generation == 11; }
  FloatFormat sumFormat() const {
    return S.ResultBits == 64 ? FloatFormat::F64 : FloatFormat::F32;
  }

  Wave &W;
  const Instruction &I;
  const MatrixShape &S;
  /// The rows of A and the columns of B, widened.
  SmallVector<uint64_t, 1024> Rows, Columns;
};
} // namespace

/// \p Line is a row of A or a column of B.
Position MatrixProduct::inputPosition(unsigned Block, unsigned Line,
                                      unsigned K) const {
  if (isGFX11())
    return {Line, K};
  // Each group of lanes holds a run of k, and fills at least one register.
  unsigned GroupLanes = S.Size * S.Blocks;
  unsigned Run = std::max(S.Depth * GroupLanes / W.Size, 32u / S.InputBits);
  return {Line + S.Size * Block + GroupLanes * (K / Run), K % Run};
}

Position MatrixProduct::resultPosition(unsigned Block, unsigned Row,
                                       unsigned Column) const {
  if (isGFX11()) {
    // A 16-bit result has a register to itself; op_sel picks the half.
    unsigned Groups = W.Size / 16, Reg = Row / Groups;
    return {Column + 16 * (Row % Groups),
            S.ResultBits == 16 ? 2 * Reg + I.Src[2].OpSel : Reg};
  }
  if (I.has(IsWMMA)) {
    if (W.Size == 32)
      return {Column + 16 * (Row / 8), Row % 8};
    return {Column + 16 * (Row / 8) + 32 * (Row / 4 % 2), Row % 4};
  }
  if (S.ResultBits == 64)
    return {Column + S.Size * Block + 16 * (Row % 4), Row / 4};
  // Runs of four rows, block after block, are dealt to the groups of lanes.
  unsigned Run = (Block * S.Size + Row) / 4, Groups = 64 / S.Size;
  return {Column + S.Size * (Run % Groups), Run / Groups * 4 + Row % 4};
}

uint64_t MatrixProduct::read(const Operand &Op, Position P,
                             unsigned Bits) const {
  if (Op.Kind != Operand::Vector)
    return W.readScalar(Op) & lowMask(Bits);
  Operand Part = {Operand::Vector, uint8_t(divideCeil(Bits, 32)),
                  uint16_t(Op.Reg + P.Item * Bits / 32)};
  return W.readLane(Part, P.Lane) >> P.Item * Bits % 32 & lowMask(Bits);
}

void MatrixProduct::write(Position P, uint64_t Value) {
  unsigned Bits = S.ResultBits;
  Operand Part = {Operand::Vector, uint8_t(divideCeil(Bits, 32)),
                  uint16_t(I.Dst.Reg + P.Item * Bits / 32)};
  W.writeLane(Part, P.Lane,
              bitFieldInsert(W.readLane(Part, P.Lane), Value,
                             P.Item * Bits % 32, Bits));
}

bool MatrixProduct::isNegated(unsigned Source, unsigned K) const {
  // Double-precision MFMA reuses blgp for this.
  if (I.has(IsMFMA))
    return S.InputBits == 64 && I.LanePattern >> Source & 1;
  return K % 2 ? I.Src[Source].Abs : I.Src[Source].Neg;
}

uint64_t MatrixProduct::readInput(unsigned Source, Position P, unsigned K) {
  const Operand &Op = I.Src[Source];
  uint64_t Bits = read(Op, P, S.InputBits);
  if (isGFX11())
    for (unsigned Lane = P.Lane + 16; Lane < W.Size; Lane += 16)
      if (read(Op, {Lane, P.Item}, S.InputBits) != Bits)
        W.fail(FaultKind::Undefined,
               "each group of 16 lanes must hold the same A and B", Lane);
  if (S.IsInteger)
    return IntType{S.InputBits, I.has(IsMFMA) || Op.Neg}.extend(Bits);

  FloatFormat Format = Source == 0 ? S.A : S.B;
  Bits = floatConvert(sumFormat(), Format,
                      Bits >> (S.InputBits - bitWidth(Format)), {});
  return isNegated(Source, K) ? floatNeg(sumFormat(), Bits) : Bits;
}

/// MFMA's blgp.
static unsigned permuteB(unsigned Pattern, unsigned Lane) {
  if (Pattern >= 4)
    return Lane % 16 + 16 * (Pattern - 4);
  if (Pattern == 3)
    return (Lane + 16) % 64;
  return Pattern ? Lane % 32 + 32 * (Pattern - 1) : Lane;
}

void MatrixProduct::readInputs(unsigned Block) {
  unsigned BlockOfA =
      bitFieldInsert(Block, I.BroadcastBlock, 0, I.BroadcastSize);
  Rows.clear();
  Columns.clear();
  for (unsigned Line = 0; Line != S.Size; ++Line) {
    for (unsigned K = 0; K != S.Depth; ++K) {
      Position B = inputPosition(Block, Line, K);
      if (S.InputBits != 64)
        B.Lane = permuteB(I.LanePattern, B.Lane);
      Rows.push_back(readInput(0, inputPosition(BlockOfA, Line, K), K));
      Columns.push_back(readInput(1, B, K));
    }
  }
}

uint64_t MatrixProduct::resultFor(unsigned Row, unsigned Column,
                                  uint64_t Addend) const {
  const uint64_t *A = &Rows[Row * S.Depth], *B = &Columns[Column * S.Depth];
  if (S.IsInteger) {
    constexpr IntType I32 = {32, true};
    uint64_t Sum = I32.extend(Addend);
    for (unsigned K = 0; K != S.Depth; ++K)
      Sum += A[K] * B[K];
    return I.Clamp ? I32.saturate(int64_t(Sum)) : Sum;
  }
  FloatFormat F = sumFormat();
  uint64_t Sum = floatConvert(F, S.Result, Addend, {});
  Sum = I.Src[2].Abs ? floatAbs(F, Sum) : Sum;
  Sum = isNegated(2, 0) ? floatNeg(F, Sum) : Sum;
  for (unsigned K = 0; K != S.Depth; ++K)
    Sum = floatFma(F, A[K], B[K], Sum, {});
  return floatConvert(S.Result, F, Sum, {});
}

void MatrixProduct::run() {
  // D may overlap the sources, so nothing is written until all is read.
  SmallVector<std::pair<Position, uint64_t>, 1024> Results;
  for (unsigned Block = 0; Block != S.Blocks; ++Block) {
    readInputs(Block);
    for (unsigned Row = 0; Row != S.Size; ++Row) {
      for (unsigned Column = 0; Column != S.Size; ++Column) {
        Position P = resultPosition(Block, Row, Column);
        Results.emplace_back(
            P, resultFor(Row, Column, read(I.Src[2], P, S.ResultBits)));
      }
    }
  }
  for (auto [P, Value] : Results)
    write(P, Value);
}

static void executeMatrix(Wave &W, const Instruction &I) {
  // MFMA ignores EXEC, and WMMA is defined only for whole waves.
  if (I.has(IsWMMA) && W.exec() != lowMask(W.Size)) {
    if (W.exec())
      W.fail(FaultKind::Undefined, "WMMA needs every lane to be active",
             countr_one(W.exec()));
    return;
  }
  MatrixProduct(W, I).run();
}

static std::optional<FloatFormat> parseFormat(StringRef Name,
                                              const Target &GPU) {
  bool FNUZ = GPU.hasUnsignedZeroFP8();
  return StringSwitch<std::optional<FloatFormat>>(Name)
      .Case("f16", FloatFormat::F16)
      .Case("bf16", FloatFormat::BF16)
      .Case("f32", FloatFormat::F32)
      .Case("xf32", FloatFormat::TF32)
      .Case("f64", FloatFormat::F64)
      .Case("fp8", FNUZ ? FloatFormat::E4M3FNUZ : FloatFormat::E4M3)
      .Case("bf8", FNUZ ? FloatFormat::E5M2FNUZ : FloatFormat::E5M2)
      .Default(std::nullopt);
}

/// Parses what follows the sizes, as in "f16", "_4b_i8" or "_fp8_bf8".
static bool parseInputTypes(StringRef Name, MatrixShape &S, const Target &GPU) {
  Name.consume_front("_");
  Name.consume_back("_1k");
  if (size_t End = Name.find("b_"); End != StringRef::npos)
    Name = Name.drop_front(End + 2);
  if (S.IsInteger)
    return !Name.ltrim("iu").getAsInteger(10, S.InputBits);
  auto [NameA, NameB] = Name.split('_');
  std::optional<FloatFormat> A = parseFormat(NameA, GPU);
  std::optional<FloatFormat> B = NameB.empty() ? A : parseFormat(NameB, GPU);
  if (!A || !B)
    return false;
  S.A = *A;
  S.B = *B;
  S.InputBits = PowerOf2Ceil(bitWidth(*A));
  return true;
}

bool amdgpu::bindMatrix(Instruction &I, const Machine &M) {
  StringRef Name = I.Mnemonic;
  bool IsCDNA = Name.consume_front("v_mfma_");
  if (!IsCDNA && !Name.consume_front("v_wmma_"))
    return false;
  auto [ResultName, Rest] = Name.split('_');
  std::optional<ValueType> Result = ValueType::parse(ResultName);
  MatrixShape &S = I.Matrix;
  if (!Result || Rest.consumeInteger(10, S.Size) || !Rest.consume_front("x") ||
      Rest.consumeInteger(10, S.Size) || !Rest.consume_front("x") ||
      Rest.consumeInteger(10, S.Depth))
    return false;
  S.IsInteger = !Result->IsFloat;
  S.Result = Result->Format;
  S.ResultBits = Result->Int.Bits;
  // gfx90a's mnemonics leave out the number of blocks; they fill the result.
  if (IsCDNA)
    S.Blocks = I.Dst.Count * 32 * M.WaveSize / (S.Size * S.Size * S.ResultBits);
  I.Traits |= IsCDNA ? IsMFMA : IsWMMA;
  I.Class = InstClass::Matrix;
  I.Execute = executeMatrix;
  return parseInputTypes(Rest, S, M.GPU) && 1u << I.BroadcastSize <= S.Blocks;
}
