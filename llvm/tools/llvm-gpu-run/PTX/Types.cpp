//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PTX/Types.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

static std::optional<Type> elementNamed(StringRef Name) {
  auto Float = [](uint8_t Bits, FloatFormat Format) {
    return Type{Type::Float, Bits, 1, Format};
  };
  return StringSwitch<std::optional<Type>>(Name)
      .Case("b32", B32)
      .Case("b64", B64)
      .Case("s32", S32)
      .Case("f32", F32)
      .Case("f64", F64)
      .Case("pred", Pred)
      .Case("b8", Type{Type::Untyped, 8})
      .Case("b16", Type{Type::Untyped, 16})
      .Case("b128", B128)
      .Case("u2", Type{Type::Unsigned, 2})
      .Case("u4", Type{Type::Unsigned, 4})
      .Case("u8", Type{Type::Unsigned, 8})
      .Case("u16", Type{Type::Unsigned, 16})
      .Case("u32", Type{Type::Unsigned, 32})
      .Case("u64", Type{Type::Unsigned, 64})
      .Case("s2", Type{Type::Signed, 2})
      .Case("s4", Type{Type::Signed, 4})
      .Case("s8", Type{Type::Signed, 8})
      .Case("s16", Type{Type::Signed, 16})
      .Case("s64", Type{Type::Signed, 64})
      .Case("f16", Float(16, FloatFormat::F16))
      .Case("bf16", Float(16, FloatFormat::BF16))
      .Case("tf32", Float(32, FloatFormat::TF32))
      .Case("e4m3", Float(8, FloatFormat::E4M3))
      .Case("e5m2", Float(8, FloatFormat::E5M2))
      .Case("e2m3", Float(8, FloatFormat::E2M3))
      .Case("e3m2", Float(8, FloatFormat::E3M2))
      .Case("e2m1", Float(4, FloatFormat::E2M1))
      .Default(std::nullopt);
}

std::optional<Type> ptx::typeNamed(StringRef Name) {
  bool Packed = Name.consume_back("x2");
  std::optional<Type> T = elementNamed(Name);
  if (!T || !Packed)
    return T;
  if (T->isFloat() ? T->Bits > 16 && *T != F32
                   : !T->isInteger() || T->Bits != 16)
    return std::nullopt;
  T->Bits *= 2;
  T->Count = 2;
  return T;
}

std::optional<Space> ptx::spaceNamed(StringRef Name) {
  // A cluster is one workgroup, so its shared memory is the workgroup's.
  return StringSwitch<std::optional<Space>>(Name)
      .Case("global", Space::Global)
      .Cases({"shared", "shared::cta", "shared::cluster"}, Space::Shared)
      .Case("local", Space::Local)
      .Case("const", Space::Const)
      .Cases({"param", "param::entry", "param::func"}, Space::Param)
      .Default(std::nullopt);
}
