//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The order and the contents of a module's variables, as PTX needs them.
///
//===----------------------------------------------------------------------===//

#include "NVPTXGlobalData.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

GlobalOrder::GlobalOrder(const Module &M) {
  // A depth-first walk with its own stack, since a linked list can be long.
  DenseMap<const Constant *, bool> IsFinished;
  SmallVector<std::pair<const Constant *, unsigned>> Stack;
  auto Visit = [&](const Constant *C) {
    if (!isa<GlobalVariable, GlobalAlias, ConstantAggregate, ConstantExpr>(C))
      return;
    const auto *Variable = dyn_cast<GlobalVariable>(C);
    auto [Entry, IsNew] = IsFinished.try_emplace(C, false);
    // An unfinished expression leads back to a variable, so it is followed.
    if (IsNew || (!Variable && !Entry->second))
      Stack.emplace_back(C, 0);
    else if (!Entry->second)
      Declarations.insert(Variable);
  };

  for (const GlobalVariable &Root : M.globals()) {
    Visit(&Root);
    while (!Stack.empty()) {
      auto [C, Next] = Stack.back();
      if (Next != C->getNumOperands()) {
        ++Stack.back().second;
        Visit(cast<Constant>(C->getOperand(Next)));
        continue;
      }
      Stack.pop_back();
      IsFinished[C] = true;
      if (const auto *Variable = dyn_cast<GlobalVariable>(C))
        Definitions.push_back(Variable);
    }
  }
}

void llvm::exposeCyclicGlobals(Module &M) {
  GlobalOrder Order(M);
  std::string Suffix;
  for (GlobalVariable &Variable : M.globals()) {
    if (!Variable.hasLocalLinkage() || !Order.Declarations.contains(&Variable))
      continue;
    if (Suffix.empty())
      Suffix =
          "$" +
          utohexstr(xxh3_64bits(M.getSourceFileName() + getUniqueModuleId(&M)));
    Variable.setName(Variable.getName() + Suffix);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
  }
}

/// The bits of a number or of a vector of numbers, whose elements are packed.
static std::optional<APInt> getBits(const Constant &C, const DataLayout &DL) {
  unsigned Width = DL.getTypeSizeInBits(C.getType());
  if (isa<UndefValue>(C) || C.isNullValue())
    return APInt::getZero(Width);
  if (auto *Vector = dyn_cast<FixedVectorType>(C.getType())) {
    APInt Bits = APInt::getZero(Width);
    for (unsigned I = 0; I != Vector->getNumElements(); ++I) {
      const Constant *Element = C.getAggregateElement(I);
      std::optional<APInt> Lane =
          Element ? getBits(*Element, DL) : std::nullopt;
      if (!Lane)
        return std::nullopt;
      Bits.insertBits(*Lane, I * Lane->getBitWidth());
    }
    return Bits;
  }
  if (const auto *Integer = dyn_cast<ConstantInt>(&C))
    return Integer->getValue();
  if (const auto *Float = dyn_cast<ConstantFP>(&C))
    return Float->getValueAPF().bitcastToAPInt();
  if (Operator::getOpcode(&C) == Instruction::IntToPtr)
    if (auto Bits = getBits(*cast<Constant>(C.getOperand(0)), DL))
      return Bits->zextOrTrunc(Width);
  return std::nullopt;
}

InitializerImage::InitializerImage(const Constant &Initializer,
                                   const DataLayout &DL)
    : Bytes(DL.getTypeStoreSize(Initializer.getType())) {
  place(Initializer, 0, DL);
}

void InitializerImage::place(const Constant &Original, uint64_t Offset,
                             const DataLayout &DL) {
  if (isa<UndefValue>(Original) || Original.isNullValue())
    return;
  Type *Ty = Original.getType();
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    for (auto [I, Start] :
         enumerate(DL.getStructLayout(Struct)->getMemberOffsets()))
      place(*Original.getAggregateElement(I), Offset + Start, DL);
    return;
  }
  if (auto *Data = dyn_cast<ConstantDataArray>(&Original);
      Data && sys::IsLittleEndianHost) {
    copy(Data->getRawDataValues(), Bytes.begin() + Offset);
    return;
  }
  if (auto *Array = dyn_cast<ArrayType>(Ty)) {
    uint64_t Stride = DL.getTypeAllocSize(Array->getElementType());
    for (uint64_t I = 0; I != Array->getNumElements(); ++I)
      place(*Original.getAggregateElement(I), Offset + I * Stride, DL);
    return;
  }

  const Constant &C =
      Ty->isPointerTy() ? Original : *ConstantFoldConstant(&Original, DL);
  uint64_t Size = DL.getTypeStoreSize(Ty);
  if (std::optional<APInt> Bits = getBits(C, DL)) {
    APInt Whole = Bits->zext(Size * 8);
    for (uint64_t I = 0; I != Size; ++I)
      Bytes[Offset + I] = Whole.extractBitsAsZExtValue(8, I * 8);
    return;
  }
  if (isa<ConstantVector>(C) &&
      DL.typeSizeEqualsStoreSize(Ty->getScalarType())) {
    for (auto [I, Element] : enumerate(C.operands()))
      place(*cast<Constant>(Element), Offset + I * Size / C.getNumOperands(),
            DL);
    return;
  }

  const Constant *Pointer = &C;
  if (Operator::getOpcode(&C) == Instruction::PtrToInt)
    Pointer = cast<Constant>(C.getOperand(0));
  if (!Pointer->getType()->isPointerTy())
    reportFatalUsageError("PTX cannot initialize a variable with arithmetic on "
                          "addresses, other than an offset");
  Size = std::min<uint64_t>(Size, DL.getTypeStoreSize(Pointer->getType()));
  Addresses.push_back({Offset, static_cast<unsigned>(Size), Pointer});
}
