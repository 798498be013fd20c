//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs an operation on scalar registers.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Operation.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

static uint64_t compute(Wave &W, const Instruction &I) {
  const Operation &Op = *I.Op;
  LaneBlock X(W, I, /*Active=*/1);
  for (unsigned Index = 0; Index != Op.NumSources; ++Index) {
    uint64_t Bits = W.readScalar(I.Src[Index]);
    X.Sources[Index][0] =
        Op.Sources[Index].IsPair ? Lo_32(Bits) : I.Views[0][Index].apply(Bits);
  }
  X.FlagsIn = W.Scalars[reg::SCC];
  Op.Compute(X);
  uint64_t Result = X.Results[0] & lowMask(Op.Result.width());
  if (I.SecondDst)
    W.Scalars[reg::SCC] = Op.Flags & WritesFlag ? X.FlagsOut : Result != 0;
  return Result;
}

static void executeScalar(Wave &W, const Instruction &I) {
  W.writeScalar(I.Dst, compute(W, I));
}

static void executeSaveExec(Wave &W, const Instruction &I) {
  uint64_t Old = W.readScalar(I.Src[1]), New = compute(W, I);
  W.writeScalar(I.Dst, Old);
  W.writeScalar(I.Src[1], New);
}

static void executeWriteExec(Wave &W, const Instruction &I) {
  uint64_t New = compute(W, I);
  W.writeScalar(I.Dst, New);
  W.writeScalar(I.Src[1], New);
}

/// Binds an instruction such as s_and_saveexec_b64 to the operation s_and_b64.
static const Operation *findExecOperation(Instruction &I) {
  auto [Stem, Type] = I.Mnemonic.rsplit('_');
  if (Stem.consume_back("_saveexec"))
    I.Execute = executeSaveExec;
  else if (Stem.consume_back("_wrexec"))
    I.Execute = executeWriteExec;
  else
    return nullptr;
  I.Src[1] = Operand::scalar(reg::Exec, Type == "b64" ? 2 : 1);
  I.Traits |= WritesExec;
  return findOperation((Stem + "_" + Type).str());
}

static const Operation *findScalarOperation(Instruction &I) {
  StringRef Name = I.Mnemonic;
  if (Name.consume_front("s_cmpk_")) {
    I.Src[1].Value = IntType{16, Name.ends_with("i32")}.extend(I.Src[1].Value);
    return findComparison(Name, I);
  }
  if (Name.consume_front("s_cmp_"))
    return findComparison(Name, I);
  const Operation *Op = findOperation(Name);
  return Op ? Op : findExecOperation(I);
}

bool amdgpu::bindScalarALU(Instruction &I, const Machine &) {
  I.Execute = executeScalar;
  const Operation *Op = findScalarOperation(I);
  if (!Op)
    return false;
  if (Op->Flags & ReadsFlag)
    I.FlagSrc = Operand::scalar(reg::SCC);
  if (Op->Flags & (WritesFlag | TestsResult))
    I.SecondDst = Operand::scalar(reg::SCC);
  return bindOperation(I, *Op);
}
