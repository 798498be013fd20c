//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The targets' own integer intrinsics: bit fields, permutes and dot products.
///
//===----------------------------------------------------------------------===//

#include "Host/LaneOperations.h"
#include "Host/Machine.h"
#include "Semantics/Integer.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

namespace {
/// Up to six operands of at most 64 bits; the rest are zero.
using Words = std::array<uint64_t, 6>;
using WordOperation = uint64_t (*)(const Words &);
constexpr IntType S32 = {32, true}, U32 = {32, false};
constexpr IntType S24 = {24, true}, U24 = {24, false};
} // namespace

template <typename Fn> static uint64_t gatherBytes(Fn Byte) {
  uint64_t Result = 0;
  for (unsigned I = 0; I != 4; ++I)
    Result |= uint64_t(uint8_t(Byte(I))) << 8 * I;
  return Result;
}

static uint64_t permuteAMDGPU(const Words &W) {
  return gatherBytes([&](unsigned I) -> uint8_t {
    uint8_t Selector = W[2] >> 8 * I;
    if (Selector >= 12)
      return Selector == 12 ? 0 : 0xff;
    bool Sign = Selector >= 8;
    return selectByte(Make_64(W[0], W[1]),
                      Sign ? (Selector - 8) * 2 + 1 : Selector, Sign);
  });
}

static uint64_t permuteNVPTX(const Words &W) {
  return gatherBytes([&](unsigned I) {
    uint64_t Selector = W[2] >> 4 * I;
    return selectByte(Make_64(W[1], W[0]), Selector & 7, Selector & 8);
  });
}

static uint64_t sumOfByteDifferences(const Words &W) {
  uint64_t Sum = W[2];
  for (unsigned I = 0; I != 32; I += 8)
    Sum += absoluteDifference({8, false}, W[0] >> I, W[1] >> I);
  return Sum;
}

/// The operands are two packed words, an addend, and whether to saturate.
static uint64_t dot(const Words &W, uint8_t Bits, bool SignedA, bool SignedB) {
  IntType Sum = {32, SignedA || SignedB};
  WideInt Total =
      Sum.value(W[2]) +
      dotProduct({Bits, SignedA}, W[0], {Bits, SignedB}, W[1], 32 / Bits);
  return W[3] ? Sum.saturate(Total) : uint64_t(Total);
}

static WordOperation wordOperation(unsigned ID) {
#define OPERATION(NAME, ...)                                                   \
  case Intrinsic::NAME:                                                        \
    return [](const Words &W) -> uint64_t { return __VA_ARGS__; }
  switch (ID) {
    OPERATION(amdgcn_ubfe, bitFieldExtract(U32, W[0], W[1] & 31, W[2] & 31));
    OPERATION(amdgcn_sbfe, bitFieldExtract(S32, W[0], W[1] & 31, W[2] & 31));
    OPERATION(amdgcn_perm, permuteAMDGPU(W));
    OPERATION(amdgcn_alignbyte, funnelShiftRight(W[0], W[1], (W[2] & 3) * 8));
    OPERATION(amdgcn_sad_u8, sumOfByteDifferences(W));
    OPERATION(amdgcn_mul_i24, mulWide(S24, W[0], W[1]));
    OPERATION(amdgcn_mul_u24, mulWide(U24, W[0], W[1]));
    OPERATION(amdgcn_bitop3, ternaryLogic(W[3], W[0], W[1], W[2]));
    OPERATION(amdgcn_sdot2, dot(W, 16, true, true));
    OPERATION(amdgcn_udot2, dot(W, 16, false, false));
    OPERATION(amdgcn_sdot4, dot(W, 8, true, true));
    OPERATION(amdgcn_udot4, dot(W, 8, false, false));
    OPERATION(amdgcn_sdot8, dot(W, 4, true, true));
    OPERATION(amdgcn_udot8, dot(W, 4, false, false));
    OPERATION(amdgcn_sudot4, dot({W[1], W[3], W[4], W[5]}, 8, W[0], W[2]));
    OPERATION(amdgcn_sudot8, dot({W[1], W[3], W[4], W[5]}, 4, W[0], W[2]));
    OPERATION(amdgcn_is_shared, isInWindow(W[0], SharedWindow));
    OPERATION(amdgcn_is_private, isInWindow(W[0], PrivateWindow));
    OPERATION(nvvm_prmt, permuteNVPTX(W));
    OPERATION(nvvm_mul24_i, mulWide(S24, W[0], W[1]));
    OPERATION(nvvm_mul24_ui, mulWide(U24, W[0], W[1]));
    OPERATION(nvvm_mulhi_i, mulHigh(S32, W[0], W[1]));
    OPERATION(nvvm_mulhi_ui, mulHigh(U32, W[0], W[1]));
    OPERATION(nvvm_mulhi_ll, mulHigh({64, true}, W[0], W[1]));
    OPERATION(nvvm_mulhi_ull, mulHigh({64, false}, W[0], W[1]));
    OPERATION(nvvm_sad_i, absoluteDifference(S32, W[0], W[1]) + W[2]);
    OPERATION(nvvm_sad_ui, absoluteDifference(U32, W[0], W[1]) + W[2]);
    OPERATION(nvvm_idp4a_s_s, dot(W, 8, true, true));
    OPERATION(nvvm_idp4a_s_u, dot(W, 8, true, false));
    OPERATION(nvvm_idp4a_u_s, dot(W, 8, false, true));
    OPERATION(nvvm_idp4a_u_u, dot(W, 8, false, false));
    OPERATION(nvvm_isspacep_shared, isInWindow(W[0], SharedWindow));
    OPERATION(nvvm_isspacep_local, isInWindow(W[0], PrivateWindow));
    OPERATION(nvvm_isspacep_global, W[0] < SharedWindow);
  default:
    return nullptr;
  }
#undef OPERATION
}

LaneOperation gpurun::host::packedOperation(const IntrinsicInst &I) {
  unsigned ID = I.getIntrinsicID();
  unsigned Width = I.getDataLayout().getTypeSizeInBits(I.getType());
  if (ID == Intrinsic::amdgcn_make_buffer_rsrc)
    // The base, the size and the flags; a buffer pointer adds a zero offset.
    return [=](Inputs In) -> Scalar {
      APInt Descriptor = In[3].concat(In[2].trunc(32)).concat(In[0].zext(64));
      // Only a raw buffer is plain memory: no stride, and a valid format.
      bool IsRaw = In[1].isZero() && In[3].extractBitsAsZExtValue(7, 12);
      return exactIf(IsRaw, Descriptor.zext(Width) << (Width - 128));
    };
  WordOperation Operation = wordOperation(ID);
  bool IsBitField =
      ID == Intrinsic::amdgcn_ubfe || ID == Intrinsic::amdgcn_sbfe;
  if (!Operation || (IsBitField && Width != 32))
    return nullptr;
  return [=](Inputs In) -> Scalar {
    Words W = {};
    for (auto [N, Operand] : enumerate(In.Operands))
      W[N] = Operand->value();
    return {truncated(Width, Operation(W))};
  };
}
