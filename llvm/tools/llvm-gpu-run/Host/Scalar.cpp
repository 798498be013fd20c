//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Flattens types into scalars.
///
//===----------------------------------------------------------------------===//

#include "Host/Scalar.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace llvm::gpurun::host;

static void addFields(Layout &L, Type *T, uint64_t BitOffset,
                      const DataLayout &DL) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    const StructLayout *Offsets = DL.getStructLayout(Struct);
    for (auto [I, Member] : enumerate(Struct->elements()))
      addFields(L, Member, BitOffset + Offsets->getElementOffsetInBits(I), DL);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    uint64_t Stride = DL.getTypeAllocSizeInBits(Array->getElementType());
    for (uint64_t I = 0; I != Array->getNumElements(); ++I)
      addFields(L, Array->getElementType(), BitOffset + I * Stride, DL);
  } else {
    unsigned Width = DL.getTypeSizeInBits(T->getScalarType());
    for (uint64_t I = 0, E = countScalars(T); I != E; ++I)
      L.Fields.push_back({BitOffset + I * Width, Width});
  }
}

Layout::Layout(Type *T, const DataLayout &DL) : Bytes(DL.getTypeStoreSize(T)) {
  addFields(*this, T, 0, DL);
}

uint64_t gpurun::host::countScalars(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  if (auto *Array = dyn_cast<ArrayType>(T))
    return SaturatingMultiply(Array->getNumElements(),
                              countScalars(Array->getElementType()));
  if (!T->isStructTy())
    return T->isSized();
  uint64_t Count = 0;
  for (Type *Member : T->subtypes())
    Count = SaturatingAdd(Count, countScalars(Member));
  return Count;
}

void gpurun::host::reinterpret(ArrayRef<Scalar> From,
                               MutableArrayRef<Scalar> To, unsigned Width) {
  APInt Bits(To.size() * Width, 0), Open = Bits;
  unsigned Position = 0;
  for (const Scalar &Part : From) {
    unsigned End = Position + Part.Bits.getBitWidth();
    Bits.insertBits(Part.Bits, Position);
    if (!Part.isExact())
      Open.setBits(Position, End);
    Position = End;
  }
  for (auto [I, Part] : enumerate(To))
    Part = exactIf(Open.extractBits(Width, I * Width).isZero(),
                   Bits.extractBits(Width, I * Width));
}
