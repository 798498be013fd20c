//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes each word of a vector of 8-bit or 16-bit lanes as a whole, where
/// instruction selection would unpack, compute and repack every lane.
///
//===----------------------------------------------------------------------===//

#include "NVPTXLanes.h"
#include "NVPTXRewrites.h"
#include "NVPTXSubtarget.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::NVPTX;
using namespace llvm::PatternMatch;

static LanewiseOptimization
    LanePermute("lane-permute",
                "NVPTX: a word of bytes from two words is one prmt");
static LanewiseOptimization
    PackedBytes("packed-bytes",
                "NVPTX: arithmetic on bytes works a word at a time");
static LanewiseOptimization
    ClampPack("clamp-pack", "NVPTX: clamping and packing is cvt.pack.sat");
static LanewiseOptimization
    ByteToHalf("byte-to-half",
               "NVPTX: two bytes become halves by a prmt and a subtraction");
static LanewiseOptimization
    PairedFP8("paired-fp8", "NVPTX: one conversion to fp8 serves two lanes");

namespace {

/// How to compute a word. There is no rule if that gains nothing by itself.
struct Plan {
  LanewiseOptimization *Rule = nullptr;
  std::function<Value *(IRBuilderBase &)> Build;

  explicit operator bool() const { return bool(Build); }
};

struct Clamp {
  Lane Input;
  bool IsSigned;
};

} // namespace

static Plan planWord(ArrayRef<Lane> Lanes, const Value *Root,
                     const NVPTXSubtarget &ST, unsigned Depth);

static Plan planPermute(ArrayRef<Lane> Lanes, const Value *Root) {
  WordBytes Bytes;
  unsigned PerLane = 4 / Lanes.size();
  bool HasPacked = false;
  for (unsigned At = 0; At < 4; ++At) {
    Field F = findField(Lanes[At / PerLane]);
    std::optional<Byte> Found = findByte(F, At % PerLane);
    if (!Found || F.Source == Root)
      return {};
    Bytes[At] = *Found;
    HasPacked |= F.isPacked() || isa<Constant>(F.Source);
  }
  unsigned Permutes = countPermutes(Bytes);
  if (Permutes > 1 || !HasPacked)
    return {};
  return {Permutes ? &LanePermute : nullptr,
          [=](IRBuilderBase &B) { return gather(B, Bytes); }};
}

static Plan planByteOperation(ArrayRef<Lane> Lanes, const Value *Root,
                              const NVPTXSubtarget &ST, unsigned Depth) {
  constexpr unsigned MaxDepth = 5;
  auto *First = dyn_cast<Instruction>(Lanes[0].get());
  auto IsAlike = [&](Lane L) {
    auto *I = dyn_cast<Instruction>(L.get());
    // An inner vector gets a plan of its own.
    return I && isByteOperation(*I) && I->getOpcode() == First->getOpcode() &&
           (I->getType()->isVectorTy() ? I == Root : I->hasOneUse()) &&
           (!isa<CallInst>(I) || cast<CallInst>(I)->getIntrinsicID() ==
                                     cast<CallInst>(First)->getIntrinsicID());
  };
  if (!First || Depth == MaxDepth || !all_of(Lanes, IsAlike))
    return {};

  std::array<Plan, 2> Operands;
  for (unsigned Number : {0, 1}) {
    auto Inputs =
        map_to_vector<4>(Lanes, [&](Lane L) { return L.getOperand(Number); });
    Operands[Number] = planWord(Inputs, Root, ST, Depth + 1);
    if (!Operands[Number])
      return {};
  }
  return {&PackedBytes, [=](IRBuilderBase &B) {
            // Each operand is read more than once.
            Value *X = B.CreateFreeze(Operands[0].Build(B));
            Value *Y = B.CreateFreeze(Operands[1].Build(B));
            return buildByteOperation(B, *First, X, Y);
          }};
}

/// Matches a signed value that is clamped to a range of \p Bits bits.
static std::optional<Clamp> matchClamp(Lane L, unsigned Bits) {
  if (isa<TruncInst>(L.get()))
    L = L.getOperand(0);
  Value *X;
  const APInt *Low, *High;
  auto Floor = m_Intrinsic<Intrinsic::smax>(m_Value(X), m_APInt(Low));
  if (L.getWidth() <= Bits || L.getWidth() > 32 ||
      !(match(L.get(), m_Intrinsic<Intrinsic::smin>(Floor, m_APInt(High))) ||
        (match(L.get(), m_Intrinsic<Intrinsic::umin>(Floor, m_APInt(High))) &&
         Low->isZero()) ||
        match(L.get(),
              m_Intrinsic<Intrinsic::smax>(
                  m_Intrinsic<Intrinsic::smin>(m_Value(X), m_APInt(High)),
                  m_APInt(Low)))))
    return std::nullopt;
  bool IsSigned = !Low->isZero();
  if (IsSigned ? Low->getSExtValue() != minIntN(Bits) ||
                     High->getSExtValue() != maxIntN(Bits)
               : !High->isMask(Bits))
    return std::nullopt;
  return Clamp{L.in(X), IsSigned};
}

/// cvt.pack.sat clamps two signed words, and packs them with the first on top.
/// For bytes, a third operand supplies the upper half.
static Plan planClampPack(ArrayRef<Lane> Lanes, const NVPTXSubtarget &ST) {
  if (ST.getSmVersion() < 72 || ST.getPTXVersion() < 65)
    return {};
  unsigned Bits = 32 / Lanes.size();
  SmallVector<Clamp, 4> Clamps;
  for (Lane L : Lanes) {
    std::optional<Clamp> Found = matchClamp(L, Bits);
    if (!Found || (!Clamps.empty() && Found->IsSigned != Clamps[0].IsSigned))
      return {};
    Clamps.push_back(*Found);
  }
  return {
      &ClampPack, [=](IRBuilderBase &B) {
        // There is no intrinsic for it.
        bool IsBytes = Bits == 8;
        std::string Text =
            (Twine("cvt.pack.sat.") + (Clamps[0].IsSigned ? "s" : "u") +
             (IsBytes ? "8.s32.b32 $0, $1, $2, $3;" : "16.s32 $0, $1, $2;"))
                .str();
        SmallVector<Type *, 3> Words(IsBytes ? 3 : 2, B.getInt32Ty());
        auto *Pack =
            InlineAsm::get(FunctionType::get(B.getInt32Ty(), Words, false),
                           Text, IsBytes ? "=r,r,r,r" : "=r,r,r", false);
        auto Input = [&](unsigned At) {
          return B.CreateSExt(Clamps[At].Input.materialize(B), B.getInt32Ty());
        };
        Value *Result = B.getInt32(0);
        for (unsigned End = Clamps.size(); End != 0; End -= 2) {
          Value *Operands[] = {Input(End - 1), Input(End - 2), Result};
          CallInst *Call = B.CreateCall(Pack, ArrayRef(Operands, Words.size()));
          Call->setDoesNotAccessMemory();
          Result = Call;
        }
        return Result;
      }};
}

/// The half with 0x64 above the byte x is 1024 + x, so subtracting 1024 is
/// exact. Flipping the top bit of a signed byte adds 128 to it.
static Plan planByteToHalf(ArrayRef<Lane> Lanes, const NVPTXSubtarget &ST) {
  if (!ST.allowFP16Math() ||
      !Lanes[0].get()->getType()->getScalarType()->isHalfTy())
    return {};
  WordBytes Bytes;
  unsigned Flip = 0;
  for (auto [At, L] : enumerate(Lanes)) {
    if (!isa<SIToFPInst, UIToFPInst>(L.get()))
      return {};
    Lane Integer = L.getOperand(0);
    Field F = findField(Integer);
    bool IsSigned = isa<SIToFPInst>(L.get());
    if (F.Width < Integer.getWidth()) {
      if (F.IsSigned && !IsSigned)
        return {};
      IsSigned = F.IsSigned;
    }
    std::optional<Byte> Found = findByte(F, 0);
    if (!Found || F.Width > 8 || (IsSigned && F.Width < 8))
      return {};
    Bytes[2 * At] = *Found;
    Bytes[2 * At + 1] = Byte::getConstant(0x64);
    Flip |= (IsSigned ? 0x80 : 0) << 16 * At;
  }
  return {&ByteToHalf, [=](IRBuilderBase &B) {
            Type *Pair = FixedVectorType::get(B.getHalfTy(), 2);
            Value *Biased =
                B.CreateBitCast(B.CreateXor(gather(B, Bytes), Flip), Pair);
            Value *Bias = B.CreateBitCast(B.getInt32(0x64006400 | Flip), Pair);
            return B.CreateBitCast(B.CreateFSub(Biased, Bias), B.getInt32Ty());
          }};
}

/// The instruction converts two floats, and CUDA's scalar types use one half
/// of it. Returns the intrinsic and the float behind that half.
static std::pair<Intrinsic::ID, Value *> matchFP8(Lane L) {
  Field F = findField(L);
  auto *Call = dyn_cast<CallInst>(F.Source);
  if (!Call || F.Offset != 0 || F.Width < 8 || Call->arg_size() != 2 ||
      !Call->getArgOperand(0)->getType()->isFloatTy())
    return {};
  if (isAssembly(Call, "cvt.rn.satfinite.e4m3x2.f32$0,$2,$1;"))
    return {Intrinsic::nvvm_ff_to_e4m3x2_rn, Call->getArgOperand(0)};
  if (isAssembly(Call, "cvt.rn.satfinite.e5m2x2.f32$0,$2,$1;"))
    return {Intrinsic::nvvm_ff_to_e5m2x2_rn, Call->getArgOperand(0)};
  return {};
}

static Plan planFP8(ArrayRef<Lane> Lanes, const NVPTXSubtarget &ST) {
  if (Lanes.size() != 4 || !ST.hasFP8ConversionSupport())
    return {};
  auto Inputs = map_to_vector<4>(Lanes, matchFP8);
  if (!Inputs[0].second || !all_equal(make_first_range(Inputs)))
    return {};
  return {&PairedFP8, [=](IRBuilderBase &B) {
            Value *Halves =
                PoisonValue::get(FixedVectorType::get(B.getInt16Ty(), 2));
            for (unsigned At : {0, 2})
              Halves = B.CreateInsertElement(
                  Halves,
                  B.CreateIntrinsic(Inputs[0].first,
                                    {Inputs[At + 1].second, Inputs[At].second}),
                  At / 2);
            return B.CreateBitCast(Halves, B.getInt32Ty());
          }};
}

static Plan planWord(ArrayRef<Lane> Lanes, const Value *Root,
                     const NVPTXSubtarget &ST, unsigned Depth) {
  for (const Plan &P :
       {planClampPack(Lanes, ST), planFP8(Lanes, ST), planByteToHalf(Lanes, ST),
        planPermute(Lanes, Root), planByteOperation(Lanes, Root, ST, Depth)})
    if (P && (!P.Rule || P.Rule->isEnabled()))
      return P;
  return {};
}

/// Finds the values whose low bytes a tree of ors puts together. \p V reaches
/// the result shifted left by \p Shift, in the bits of \p Mask.
static bool collectBytes(Value *V, unsigned Shift, uint64_t Mask,
                         MutableArrayRef<Value *> Bytes, unsigned Depth) {
  constexpr unsigned MaxDepth = 16;
  unsigned Width = V->getType()->getScalarSizeInBits();
  if (Depth == MaxDepth || Shift / 8 >= Bytes.size())
    return false;
  Mask &= maskTrailingOnes<uint64_t>(Width) << Shift;
  Value *X, *Y;
  uint64_t C;
  if (Width > 8) {
    if (match(V, m_Or(m_Value(X), m_Value(Y))))
      return (Depth == 0 || V->hasOneUse()) &&
             collectBytes(X, Shift, Mask, Bytes, Depth + 1) &&
             collectBytes(Y, Shift, Mask, Bytes, Depth + 1);
    if (match(V, m_ZExt(m_Value(X))))
      return collectBytes(X, Shift, Mask, Bytes, Depth + 1);
    if (match(V, m_And(m_Value(X), m_ConstantInt(C))))
      return collectBytes(X, Shift, Mask & C << Shift, Bytes, Depth + 1);
    if (match(V, m_Shl(m_Value(X), m_ConstantInt(C))) && C % 8 == 0 &&
        C < Width)
      return collectBytes(X, Shift + C, Mask, Bytes, Depth + 1);
  }
  uint64_t Place = uint64_t(0xff) << Shift;
  if (std::optional<Clamp> Found = matchClamp(V, 8); Found && !Found->IsSigned)
    Mask &= Place;
  return Mask == Place && !std::exchange(Bytes[Shift / 8], V);
}

/// The lanes of a vector, or the bytes of an integer that was put together
/// from them, as SROA does for a small struct.
static SmallVector<Lane, 16> findLanes(Instruction &I) {
  SmallVector<Lane, 16> Lanes;
  unsigned Bits = I.getType()->getScalarSizeInBits();
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  if (!Ty) {
    if (I.getOpcode() != Instruction::Or || (Bits != 32 && Bits != 64))
      return {};
    SmallVector<Value *, 8> Bytes(Bits / 8);
    if (collectBytes(&I, 0, ~uint64_t(0), Bytes, 0) &&
        !is_contained(Bytes, nullptr))
      Lanes.append(Bytes.begin(), Bytes.end());
    return Lanes;
  }

  constexpr unsigned MaxLanes = 64;
  if ((Bits != 8 && Bits != 16) || Ty->getNumElements() > MaxLanes ||
      Ty->getNumElements() * Bits % 32 != 0 || isa<BitCastInst, PHINode>(I) ||
      (isa<InsertElementInst>(I) &&
       all_of(I.users(), IsaPred<InsertElementInst>)))
    return {};
  for (unsigned At = 0; At < Ty->getNumElements(); ++At)
    Lanes.emplace_back(&I, At);
  return Lanes;
}

Value *NVPTX::combinePackedWords(IRBuilderBase &B, Instruction &I,
                                 const NVPTXSubtarget &ST) {
  SmallVector<Lane, 16> Lanes = findLanes(I);
  Type *Ty = I.getType();
  unsigned PerWord = Ty->getScalarSizeInBits() == 16 ? 2 : 4;
  SmallVector<Plan, 4> Plans;
  for (unsigned At = 0; At < Lanes.size(); At += PerWord) {
    Plans.push_back(planWord(ArrayRef(Lanes).slice(At, PerWord), &I, ST, 0));
    if (!Plans.back())
      return nullptr;
  }
  auto *Gain = find_if(Plans, [](const Plan &P) { return P.Rule; });
  if (Gain == Plans.end() ||
      !Gain->Rule->shouldApply(I, "built each word as a whole"))
    return nullptr;

  if (Plans.size() == 1)
    return B.CreateBitCast(Plans[0].Build(B), Ty);
  Value *Words =
      PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), Plans.size()));
  for (auto [At, P] : enumerate(Plans))
    Words = B.CreateInsertElement(Words, P.Build(B), At);
  return B.CreateBitCast(Words, Ty);
}
