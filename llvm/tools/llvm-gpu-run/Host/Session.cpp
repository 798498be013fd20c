//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Calls, constants and global variables.
///
//===----------------------------------------------------------------------===//

#include "Host/Code.h"
#include "Host/LaneOperations.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

static constexpr unsigned MaxCallDepth = 1024;

Session::Session(const Module &M, const Launch &L, DeviceMemory &Device,
                 unsigned WaveSize, bool Strict)
    : Machine(Device, Strict), L(L), DL(M.getDataLayout()),
      IsAMDGPU(M.getTargetTriple().isAMDGCN()), WaveSize(WaveSize) {}

uint64_t Session::allocatePrivate(WorkItem &Item, uint64_t Size) {
  uint64_t Address = Item.Private.push(Size);
  if (!Address)
    fail(FaultKind::OutOfBounds, "a work-item's private memory is full");
  return Address;
}

void Session::enter(WorkItem &Item, const Function &F,
                    ArrayRef<Scalar> Values) {
  if (F.isDeclaration())
    return fail(FaultKind::Unsupported,
                "the file does not define the function " + F.getName());
  if (Item.Stack.size() == MaxCallDepth)
    return fail(FaultKind::OutOfBounds,
                "calls nest deeper than " + Twine(MaxCallDepth));
  std::unique_ptr<Code> &Callee = Translated[&F];
  if (!Callee)
    Callee = translate(F, *this);
  if (Failed)
    return;
  Item.Stack.push_back(
      {Callee.get(), Callee->NewFrame, 0, Item.Private.size()});
  for (auto [Parameter, Place] : zip_equal(F.args(), Callee->Parameters)) {
    llvm::copy(Values.take_front(Place.Count), Item[Place].begin());
    Values = Values.drop_front(Place.Count);
    if (!Parameter.hasByValAttr())
      continue;
    Scalar &Pointer = Item[Place].front();
    unsigned Space = Parameter.getType()->getPointerAddressSpace();
    uint64_t Size = DL.getTypeAllocSize(Parameter.getParamByValType());
    Scalar Copy = {truncated(Pointer.Bits.getBitWidth(),
                             allocatePrivate(Item, Size) - windowOf(Space))};
    Span From = access(Item, Pointer, Space, Size, 1, Access::Read);
    if (Span To = access(Item, Copy, Space, Size, 1, Access::Write))
      copy(To, From, Size);
    Pointer = Copy;
  }
}

const Function *Session::functionAt(uint64_t Address) const {
  uint64_t Index = Address - FunctionWindow;
  return Index < Functions.size() ? Functions[Index] : nullptr;
}

uint64_t Session::placeShared(const GlobalVariable &G) {
  uint64_t Size = DL.getTypeAllocSize(G.getValueType());
  bool IsDynamic = G.isDeclaration() && Size == 0;
  if (IsDynamic && DynamicShared)
    return DynamicShared;
  uint64_t Address = Shared.push(IsDynamic ? L.DynamicSharedBytes : Size);
  if (!Address)
    fail(FaultKind::OutOfBounds,
         "shared memory has no room for " + G.getName());
  if (IsDynamic)
    DynamicShared = Address;
  return Address;
}

void Session::initialize(uint8_t *Data, const Constant &C) {
  if (C.isNullValue() || isa<UndefValue>(C))
    return;
  if (auto *Array = dyn_cast<ArrayType>(C.getType())) {
    uint64_t Stride = DL.getTypeAllocSize(Array->getElementType());
    for (uint64_t I = 0; I != Array->getNumElements(); ++I)
      initialize(Data + I * Stride, *C.getAggregateElement(I));
  } else if (auto *Struct = dyn_cast<StructType>(C.getType())) {
    for (unsigned I = 0; I != Struct->getNumElements(); ++I)
      initialize(Data + DL.getStructLayout(Struct)->getElementOffset(I),
                 *C.getAggregateElement(I));
  } else {
    Scalars Values;
    evaluate(C, Values);
    encode(Data, Layout(C.getType(), DL), Values.data());
  }
}

uint64_t Session::addressOf(const GlobalValue &G) {
  if (uint64_t Known = Addresses.lookup(&G))
    return Known;
  if (auto *F = dyn_cast<Function>(&G)) {
    Functions.push_back(F);
    return Addresses[&G] = FunctionWindow + Functions.size() - 1;
  }
  auto *Variable = dyn_cast<GlobalVariable>(&G);
  if (Variable && G.getAddressSpace() == SharedSpace)
    return Addresses[&G] = placeShared(*Variable);
  if (!Variable || G.isDeclaration()) {
    fail(FaultKind::Unsupported,
         "the file does not define the variable " + G.getName());
    return 0;
  }
  Expected<Buffer> Placed =
      Device.allocate("@" + G.getName(), DL.getTypeAllocSize(G.getValueType()),
                      !Variable->isConstant(),
                      std::max(DL.getPreferredAlign(Variable).value(),
                               DeviceMemory::DefaultAlignment));
  if (!Placed) {
    fail(FaultKind::OutOfBounds, toString(Placed.takeError()));
    return 0;
  }
  // The initializer may refer to the variable itself.
  Addresses[&G] = Placed->Address;
  initialize(Placed->Data.data(), *Variable->getInitializer());
  return Placed->Address;
}

void Session::evaluate(const Constant &C, SmallVectorImpl<Scalar> &Values) {
  Type *T = C.getType();
  if (!T->isSized())
    return;
  if (!isa<ConstantExpr>(C) && (T->isAggregateType() || T->isVectorTy())) {
    for (unsigned I = 0; const Constant *Part = C.getAggregateElement(I); ++I)
      evaluate(*Part, Values);
    return;
  }
  unsigned Width = DL.getTypeSizeInBits(T->getScalarType());
  if (auto *Int = dyn_cast<ConstantInt>(&C))
    return Values.push_back({Int->getValue()});
  if (auto *Float = dyn_cast<ConstantFP>(&C))
    return Values.push_back({Float->getValue().bitcastToAPInt()});
  if (C.isNullValue() || isa<UndefValue>(C))
    return Values.push_back(exactIf(C.isNullValue(), APInt(Width, 0)));
  if (auto *Alias = dyn_cast<GlobalAlias>(&C))
    return evaluate(*Alias->getAliasee(), Values);
  if (auto *G = dyn_cast<GlobalValue>(&C))
    return Values.push_back(
        {truncated(Width, addressOf(*G) - windowOf(G->getAddressSpace()))});
  if (isa<ConstantExpr>(C) && !T->isVectorTy()) {
    unique_value Owner(cast<ConstantExpr>(C).getAsInstruction());
    auto &I = cast<Instruction>(*Owner);
    if (LaneOperation Operation = integerOperation(I, DL, IsAMDGPU)) {
      Scalars Operands;
      for (const Value *Operand : C.operands())
        evaluate(*cast<Constant>(Operand), Operands);
      return Values.push_back(apply(
          Operation,
          {to_vector_of<const Scalar *, 4>(make_pointer_range(Operands))}));
    }
  }
  std::string Text;
  raw_string_ostream(Text) << C;
  fail(FaultKind::Unsupported, "the constant " + Text);
  Values.append(countScalars(T), unknown(Width));
}
