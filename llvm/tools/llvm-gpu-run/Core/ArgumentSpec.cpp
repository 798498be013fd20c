//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/ArgumentSpec.h"
#include "Core/InputFile.h"
#include "Semantics/Float.h"
#include "Semantics/Integer.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <cstring>
#include <random>

using namespace llvm;
using namespace llvm::gpurun;

Expected<uint64_t> gpurun::parseUnsigned(StringRef Text, uint64_t Largest) {
  StringRef Digits = Text;
  unsigned Radix = Digits.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Value;
  if (Digits.getAsInteger(Radix, Value) || Value > Largest)
    return createStringError("'" + Text + "' is not a number from 0 to " +
                             Twine(Largest));
  return Value;
}

/// Accepts both the signed and the unsigned range.
static Expected<uint64_t> parseInteger(StringRef Text, unsigned Bits) {
  StringRef Digits = Text;
  bool Negative = Digits.consume_front("-");
  std::optional<uint64_t> Magnitude = expectedToOptional(
      parseUnsigned(Digits, Negative ? lowMask(Bits - 1) + 1 : lowMask(Bits)));
  if (!Magnitude)
    return createStringError("'" + Text + "' is not an integer of " +
                             Twine(Bits) + " bits");
  return Negative ? -*Magnitude : *Magnitude;
}

static std::optional<FloatFormat> floatFormatNamed(StringRef Name) {
  return StringSwitch<std::optional<FloatFormat>>(Name)
      .Case("f16", FloatFormat::F16)
      .Case("bf16", FloatFormat::BF16)
      .Case("f32", FloatFormat::F32)
      .Case("f64", FloatFormat::F64)
      .Default(std::nullopt);
}

static Expected<uint64_t> parseFloat(StringRef Text, FloatFormat F) {
  APFloat Value(F == FloatFormat::F16    ? APFloat::IEEEhalf()
                : F == FloatFormat::BF16 ? APFloat::BFloat()
                : F == FloatFormat::F32  ? APFloat::IEEEsingle()
                                         : APFloat::IEEEdouble());
  std::optional<APFloat::opStatus> Status = expectedToOptional(
      Value.convertFromString(Text, RoundingMode::NearestTiesToEven));
  if (!Status)
    return createStringError("'" + Text + "' is not a floating-point number");
  if (*Status & APFloat::opOverflow)
    return createStringError("'" + Text + "' is too large for its type");
  return Value.bitcastToAPInt().getZExtValue();
}

static Expected<Argument> makeScalar(Expected<uint64_t> Value, unsigned Bits,
                                     bool IsBuffer = false) {
  if (!Value)
    return Value.takeError();
  Argument Result{SmallVector<uint8_t, 8>(Bits / 8), IsBuffer};
  std::memcpy(Result.Bytes.data(), &*Value, Bits / 8);
  return Result;
}

static Expected<Argument> makeBytes(StringRef Hex) {
  std::string Bytes;
  if (Hex.size() % 2 || !tryGetFromHex(Hex, Bytes))
    return createStringError("expected two hexadecimal digits for each byte");
  return Argument{{Bytes.begin(), Bytes.end()}};
}

namespace {
/// Allocates and fills the buffer of one argument.
class BufferBuilder {
public:
  BufferBuilder(DeviceMemory &Memory, unsigned Index)
      : Memory(Memory), Index(Index) {}

  Expected<Buffer> zeros(StringRef Size) {
    Expected<uint64_t> Bytes = parseUnsigned(Size, DeviceMemory::MaxTotalBytes);
    if (!Bytes)
      return Bytes.takeError();
    return allocate(*Bytes);
  }
  Expected<Buffer> words(StringRef List);
  Expected<Buffer> file(StringRef Path);
  Expected<Buffer> random(StringRef Fields);

private:
  Expected<Buffer> allocate(uint64_t Size) {
    return Memory.allocate("argument " + Twine(Index), Size);
  }
  Expected<Buffer> copyOf(const void *Data, uint64_t Size) {
    Expected<Buffer> Result = allocate(Size);
    if (Result)
      std::memcpy(Result->Data.data(), Data, Size);
    return Result;
  }

  DeviceMemory &Memory;
  unsigned Index;
};
} // namespace

Expected<Buffer> BufferBuilder::words(StringRef List) {
  std::vector<uint32_t> Words;
  SmallVector<StringRef> Texts;
  List.split(Texts, ',');
  for (StringRef Text : Texts) {
    Expected<uint64_t> Word = parseInteger(Text.trim(), 32);
    if (!Word)
      return Word.takeError();
    Words.push_back(*Word);
  }
  return copyOf(Words.data(), Words.size() * sizeof(uint32_t));
}

Expected<Buffer> BufferBuilder::file(StringRef Path) {
  auto File = readInput(Path, DeviceMemory::MaxTotalBytes);
  if (!File)
    return File.takeError();
  return copyOf((*File)->getBufferStart(), (*File)->getBufferSize());
}

/// Fills \p Data with elements of \p Bytes bytes. The standard fixes this
/// generator's output, but not that of its distributions.
static void fillRandomly(MutableArrayRef<uint8_t> Data, uint64_t Seed,
                         size_t Bytes,
                         function_ref<uint64_t(uint64_t)> FromBits) {
  std::mt19937_64 Generator(Seed);
  for (size_t Offset = 0; Offset < Data.size(); Offset += Bytes) {
    uint64_t Element = FromBits(Generator());
    std::memcpy(&Data[Offset], &Element, std::min(Bytes, Data.size() - Offset));
  }
}

Expected<Buffer> BufferBuilder::random(StringRef Fields) {
  auto [Size, Rest] = Fields.split(':');
  auto [Kind, SeedText] = Rest.split(':');
  Expected<uint64_t> Seed = SeedText.empty()
                                ? Expected<uint64_t>(Index)
                                : parseUnsigned(SeedText, UINT64_MAX);
  if (!Seed)
    return Seed.takeError();
  Expected<Buffer> Result = zeros(Size);
  if (!Result)
    return Result;

  uint32_t Bound = 0;
  if (Kind.empty() || Kind == "bits")
    fillRandomly(Result->Data, *Seed, 8, [](uint64_t Bits) { return Bits; });
  else if (std::optional<FloatFormat> F = floatFormatNamed(Kind))
    fillRandomly(Result->Data, *Seed, bitWidth(*F) / 8, [&](uint64_t Bits) {
      return fromDouble(*F, (int64_t(Bits) >> 11) * 0x1p-52);
    });
  else if (Kind.starts_with("below") &&
           to_integer(Kind.drop_front(strlen("below")), Bound, 10) && Bound)
    fillRandomly(Result->Data, *Seed, 4,
                 [&](uint64_t Bits) { return Bits % Bound; });
  else
    return createStringError("unknown kind of random data '" + Kind +
                             "'; the kinds are bits, f16, bf16, f32, f64 and "
                             "belowN");
  return Result;
}

Expected<Argument> gpurun::buildArgument(StringRef Spec, unsigned Index,
                                         DeviceMemory &Memory) {
  auto [Kind, Value] = Spec.split(':');
  if (!Spec.contains(':'))
    return createStringError("expected KIND:VALUE, as in zeros:4096 or i32:7");
  if (std::optional<FloatFormat> F = floatFormatNamed(Kind))
    return makeScalar(parseFloat(Value, *F), bitWidth(*F));
  for (unsigned Bits : {8, 16, 32, 64})
    if (Kind == "i" + utostr(Bits))
      return makeScalar(parseInteger(Value, Bits), Bits);
  if (Kind == "bytes")
    return makeBytes(Value);

  auto Build =
      StringSwitch<Expected<Buffer> (BufferBuilder::*)(StringRef)>(Kind)
          .Case("zeros", &BufferBuilder::zeros)
          .Case("words", &BufferBuilder::words)
          .Case("file", &BufferBuilder::file)
          .Case("random", &BufferBuilder::random)
          .Default(nullptr);
  if (!Build)
    return createStringError(
        "unknown kind '" + Kind +
        "'; the kinds are zeros, words, file, random, "
        "i8, i16, i32, i64, f16, bf16, f32, f64 and bytes");
  BufferBuilder Builder(Memory, Index);
  Expected<Buffer> Built = (Builder.*Build)(Value);
  if (!Built)
    return Built.takeError();
  return makeScalar(Built->Address, 64, /*IsBuffer=*/true);
}
