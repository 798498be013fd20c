//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Integer and pointer operations, as the Language Reference defines them.
///
//===----------------------------------------------------------------------===//

#include "Host/LaneOperations.h"
#include "Host/Machine.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace llvm::gpurun::host;

std::pair<APInt, bool> gpurun::host::withOverflow(unsigned Opcode, bool Signed,
                                                  const APInt &A,
                                                  const APInt &B) {
  bool Over = false;
  APInt Result;
  if (Opcode == Instruction::Add)
    Result = Signed ? A.sadd_ov(B, Over) : A.uadd_ov(B, Over);
  else if (Opcode == Instruction::Sub)
    Result = Signed ? A.ssub_ov(B, Over) : A.usub_ov(B, Over);
  else if (Opcode == Instruction::Mul)
    Result = Signed ? A.smul_ov(B, Over) : A.umul_ov(B, Over);
  else
    Result = Signed ? A.sshl_ov(B, Over) : A.ushl_ov(B, Over);
  return {Result, Over};
}

static Scalar binary(unsigned Opcode, const APInt &A, const APInt &B) {
  unsigned Width = A.getBitWidth();
  if (Instruction::isIntDivRem(Opcode) && B.isZero())
    return unknown(Width);
  auto Fits = [&] { return !A.isMinSignedValue() || !B.isAllOnes(); };
  switch (Opcode) {
  case Instruction::Add:
    return {A + B};
  case Instruction::Sub:
    return {A - B};
  case Instruction::Mul:
    return {A * B};
  case Instruction::And:
    return {A & B};
  case Instruction::Or:
    return {A | B};
  case Instruction::Xor:
    return {A ^ B};
  case Instruction::Shl:
    return exactIf(B.ult(Width), A.shl(B));
  case Instruction::LShr:
    return exactIf(B.ult(Width), A.lshr(B));
  case Instruction::AShr:
    return exactIf(B.ult(Width), A.ashr(B));
  case Instruction::UDiv:
    return {A.udiv(B)};
  case Instruction::URem:
    return {A.urem(B)};
  case Instruction::SDiv:
    return exactIf(Fits(), A.sdiv(B));
  default:
    return exactIf(Fits(), A.srem(B));
  }
}

/// Whether the promises that the flags of \p I make are true of its operands.
static bool flagsHold(const Instruction &I, Inputs In, const APInt &Result) {
  unsigned Opcode = I.getOpcode();
  if (isa<OverflowingBinaryOperator>(I) && I.isBinaryOp())
    return !(I.hasNoSignedWrap() &&
             withOverflow(Opcode, true, In[0], In[1]).second) &&
           !(I.hasNoUnsignedWrap() &&
             withOverflow(Opcode, false, In[0], In[1]).second);
  switch (Opcode) {
  case Instruction::Or:
    return !In[0].intersects(In[1]);
  case Instruction::LShr:
  case Instruction::AShr:
    return Result.shl(In[1]) == In[0];
  case Instruction::UDiv:
  case Instruction::SDiv:
    return Result * In[1] == In[0];
  case Instruction::Trunc:
    return (!I.hasNoSignedWrap() || In[0].isSignedIntN(Result.getBitWidth())) &&
           (!I.hasNoUnsignedWrap() || In[0].isIntN(Result.getBitWidth()));
  case Instruction::ZExt:
    return In[0].isNonNegative();
  case Instruction::ICmp:
    return In[0].isNegative() == In[1].isNegative();
  default:
    return true;
  }
}

static Scalar funnelShift(Inputs In, bool Left) {
  unsigned Width = In[0].getBitWidth(), Amount = In[2].urem(Width);
  return {
      In[0].concat(In[1]).extractBits(Width, Left ? Width - Amount : Amount)};
}

static Scalar count(Inputs In, unsigned Count) {
  return exactIf(!In[0].isZero() || In[1].isZero(),
                 APInt(In[0].getBitWidth(), Count));
}

/// The IR leaves the direction of rounding open.
static Scalar fixedProduct(Inputs In, bool Signed, bool Saturates) {
  unsigned Width = In[0].getBitWidth(), Scale = In.value(2);
  APInt Product = Signed ? In[0].sext(2 * Width) * In[1].sext(2 * Width)
                         : In[0].zext(2 * Width) * In[1].zext(2 * Width);
  APInt Scaled = Signed ? Product.ashr(Scale) : Product.lshr(Scale);
  bool Fits = Signed ? Scaled.isSignedIntN(Width) : Scaled.isIntN(Width);
  return exactIf((Fits || Saturates) && Product.countr_zero() >= Scale,
                 Signed ? Scaled.truncSSat(Width) : Scaled.truncUSat(Width));
}

static LaneOperation intrinsic(unsigned ID, unsigned Width) {
#define OPERATION(NAME, ...)                                                   \
  case Intrinsic::NAME:                                                        \
    return [=](Inputs In) -> Scalar { return {__VA_ARGS__}; }
  switch (ID) {
    OPERATION(smin, APIntOps::smin(In[0], In[1]));
    OPERATION(smax, APIntOps::smax(In[0], In[1]));
    OPERATION(umin, APIntOps::umin(In[0], In[1]));
    OPERATION(umax, APIntOps::umax(In[0], In[1]));
    OPERATION(sadd_sat, In[0].sadd_sat(In[1]));
    OPERATION(uadd_sat, In[0].uadd_sat(In[1]));
    OPERATION(ssub_sat, In[0].ssub_sat(In[1]));
    OPERATION(usub_sat, In[0].usub_sat(In[1]));
    OPERATION(sshl_sat, exactIf(In[1].ult(Width), In[0].sshl_sat(In[1])));
    OPERATION(ushl_sat, exactIf(In[1].ult(Width), In[0].ushl_sat(In[1])));
    OPERATION(smul_fix, fixedProduct(In, true, false));
    OPERATION(umul_fix, fixedProduct(In, false, false));
    OPERATION(smul_fix_sat, fixedProduct(In, true, true));
    OPERATION(umul_fix_sat, fixedProduct(In, false, true));
    OPERATION(abs, exactIf(!In[0].isMinSignedValue() || !In[1], In[0].abs()));
    OPERATION(ctlz, count(In, In[0].countl_zero()));
    OPERATION(cttz, count(In, In[0].countr_zero()));
    OPERATION(ctpop, APInt(Width, In[0].popcount()));
    OPERATION(bitreverse, In[0].reverseBits());
    OPERATION(bswap, In[0].byteSwap());
    OPERATION(fshl, funnelShift(In, /*Left=*/true));
    OPERATION(fshr, funnelShift(In, /*Left=*/false));
    OPERATION(scmp, APInt(Width, In[0].sgt(In[1])) - In[0].slt(In[1]));
    OPERATION(ucmp, APInt(Width, In[0].ugt(In[1])) - In[0].ult(In[1]));
    OPERATION(ptrmask, In[0] & ~(~In[1]).zext(Width));
    OPERATION(expect, In[0]);
  default:
    return nullptr;
  }
#undef OPERATION
}

static LaneOperation elementPointer(const GetElementPtrInst &GEP,
                                    const DataLayout &DL) {
  // An index into a struct adds a constant; any other is scaled.
  uint64_t Constant = 0;
  SmallVector<uint64_t, 4> Scales;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
    StructType *Struct = It.getStructTypeOrNull();
    Scales.push_back(Struct ? 0 : uint64_t(It.getSequentialElementStride(DL)));
    if (Struct)
      Constant += DL.getStructLayout(Struct)->getElementOffset(
          cast<llvm::Constant>(It.getOperand())
              ->getUniqueInteger()
              .getZExtValue());
  }
  unsigned Width = std::min(DL.getIndexSizeInBits(GEP.getAddressSpace()), 64u);
  bool MayWrap = !GEP.hasNoUnsignedWrap();
  return [=](Inputs In) {
    uint64_t Offset = Constant;
    for (auto [I, Scale] : enumerate(Scales))
      Offset += Scale * In[I + 1].sextOrTrunc(64).getZExtValue();
    bool Wraps;
    APInt Result = In[0];
    Result.insertBits(
        In[0].trunc(Width).uadd_ov(truncated(Width, Offset), Wraps), 0);
    return exactIf(MayWrap || !Wraps, Result);
  };
}

static LaneOperation spaceCast(const AddrSpaceCastInst &Cast, unsigned Width,
                               bool IsAMDGPU) {
  uint64_t From = windowOf(Cast.getSrcAddressSpace());
  uint64_t To = windowOf(Cast.getDestAddressSpace());
  if (Cast.getSrcAddressSpace() == DescriptorSpace)
    return
        [=](Inputs In) -> Scalar { return {In[0].zextOrTrunc(Width) << 32}; };
  bool ToFlat = Cast.getDestAddressSpace() == FlatSpace;
  if (Width > 64)
    return nullptr;
  // On AMDGPU, all ones in a window stands for the flat null pointer.
  auto Null = [=](uint64_t Window, unsigned Bits) {
    return Window && IsAMDGPU ? APInt::getAllOnes(Bits) : APInt(Bits, 0);
  };
  return [=](Inputs In) -> Scalar {
    if (In[0] == Null(From, In[0].getBitWidth()))
      return {Null(To, Width)};
    uint64_t Flat = From + In[0].getLimitedValue();
    bool InTarget = To ? isInWindow(Flat, To) : ToFlat || Flat < SharedWindow;
    return exactIf(InTarget, truncated(Width, Flat - To));
  };
}

static LaneOperation unflagged(const Instruction &I, const DataLayout &DL,
                               bool IsAMDGPU) {
  unsigned Width = DL.getTypeSizeInBits(I.getType()->getScalarType());
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return intrinsic(Call->getIntrinsicID(), Width);
  if (I.isBinaryOp())
    return combiningOperation(I.getOpcode(), 0, I.getType());
  switch (I.getOpcode()) {
  case Instruction::ICmp:
    return [Predicate = cast<ICmpInst>(I).getPredicate()](Inputs In) -> Scalar {
      return {APInt(1, ICmpInst::compare(In[0], In[1], Predicate))};
    };
  case Instruction::SExt:
    return [=](Inputs In) -> Scalar { return {In[0].sext(Width)}; };
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::IntToPtr:
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    return [=](Inputs In) -> Scalar { return {In[0].zextOrTrunc(Width)}; };
  case Instruction::GetElementPtr:
    return elementPointer(cast<GetElementPtrInst>(I), DL);
  case Instruction::AddrSpaceCast:
    return spaceCast(cast<AddrSpaceCastInst>(I), Width, IsAMDGPU);
  default:
    return nullptr;
  }
}

LaneOperation gpurun::host::integerOperation(const Instruction &I,
                                             const DataLayout &DL,
                                             bool IsAMDGPU) {
  if (!I.getType()->isIntOrIntVectorTy() && !I.getType()->isPtrOrPtrVectorTy())
    return nullptr;
  LaneOperation Operation = unflagged(I, DL, IsAMDGPU);
  if (!Operation || !I.hasPoisonGeneratingFlags() || isa<GetElementPtrInst>(I))
    return Operation;
  return [&I, Operation](Inputs In) {
    Scalar Result = Operation(In);
    return exactIf(Result.isExact() && flagsHold(I, In, Result.Bits),
                   Result.Bits);
  };
}

LaneOperation gpurun::host::combiningOperation(unsigned Opcode,
                                               unsigned IntrinsicID, Type *T) {
  if (T->isFPOrFPVectorTy())
    return floatCombiningOperation(Opcode, IntrinsicID, T);
  if (IntrinsicID)
    return intrinsic(IntrinsicID, T->getScalarSizeInBits());
  return [=](Inputs In) { return binary(Opcode, In[0], In[1]); };
}
