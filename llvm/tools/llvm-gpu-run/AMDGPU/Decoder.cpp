//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Offers each instruction to the groups that could implement it, then lists
/// the registers that it uses, for the checks.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Decoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;

std::string amdgpu::registerName(unsigned Reg, const Target &GPU) {
  if (Reg >= reg::V0)
    return Reg >= reg::A0 ? "a" + utostr(Reg - reg::A0)
                          : "v" + utostr(Reg - reg::V0);
  std::string Half = Reg % 2 ? "_hi" : "_lo";
  if (Reg >= reg::Exec)
    return "exec" + Half;
  if (Reg >= reg::M0)
    return Reg == reg::M0 ? "m0" : "scc";
  if (Reg >= reg::TTMP0)
    return "ttmp" + utostr(Reg - reg::TTMP0);
  if (Reg >= reg::VCC)
    return "vcc" + Half;
  if (GPU.Generation == 9 && Reg / 2 == reg::FlatScratch / 2)
    return "flat_scratch" + Half;
  return "s" + utostr(Reg);
}

static bool bindToGroup(Instruction &I, const Machine &M) {
  switch (I.ExecutedBy) {
  case Unit::ScalarALU:
    return bindScalarALU(I, M) || bindControl(I, M) ||
           bindRelativeAddressing(I, M);
  case Unit::VectorALU:
    return bindVectorALU(I, M) || bindCrossLane(I, M) || bindMatrix(I, M) ||
           bindRelativeAddressing(I, M) || bindControl(I, M);
  case Unit::ScalarMemory:
    return bindControl(I, M) || bindMemory(I, M);
  case Unit::LDS:
    return bindCrossLane(I, M) || bindMemory(I, M);
  case Unit::VectorMemory:
    return bindMemory(I, M);
  case Unit::Image:
    return false;
  }
  llvm_unreachable("covered switch");
}

static void addUse(SmallVectorImpl<RegisterUse> &Uses, const Operand &Op,
                   uint8_t Source = 3) {
  if (Op.isRegister())
    Uses.push_back({Op.Reg, Op.Count, Op.Touched, Source});
}

static void listRegisters(const Instruction &From, Instruction &To,
                          const Machine &M) {
  for (auto [Index, Source] : enumerate(From.Src))
    addUse(To.Reads, Source, Index);
  for (const Operand *Op :
       {&From.FlagSrc, &From.LaneAddress, &From.Base, &From.ScalarOffset})
    addUse(To.Reads, *Op);
  if (From.has(ReadsM0))
    addUse(To.Reads, Operand::scalar(reg::M0));
  addUse(To.Writes, From.Dst);
  addUse(To.Writes, From.SecondDst);
  if (From.has(WritesExec))
    addUse(To.Writes, M.laneMask(reg::Exec));
}

static void addNeeds(RegisterCounts &Needs, ArrayRef<RegisterUse> Uses) {
  for (const RegisterUse &Use : Uses) {
    auto Raise = [&](uint16_t &Count, unsigned First) {
      Count = std::max<unsigned>(Count, Use.end() - First);
    };
    if (Use.First >= reg::A0)
      Raise(Needs.Accumulator, reg::A0);
    else if (Use.First >= reg::V0)
      Raise(Needs.Vector, reg::V0);
    else if (Use.First < reg::FlatScratch)
      Raise(Needs.Scalar, 0);
  }
}

Decoder::Decoder(const CodeObject &Object, unsigned WaveSize)
    : Object(Object), Hardware{Object.GPU, WaveSize}, Reader(Hardware),
      Decoded(Object.Code.size() / 4) {}

std::unique_ptr<Instruction> Decoder::decode(uint64_t Address) {
  auto I = std::make_unique<Instruction>();
  I->Address = Address;
  if (!Reader.read(bytesAt(Address), *I) || !bindToGroup(*I, Hardware)) {
    I->Execute = nullptr;
    return I;
  }
  listRegisters(*I, *I, Hardware);
  if (I->Partner)
    listRegisters(*I->Partner, *I, Hardware);
  addNeeds(I->Needs, I->Reads);
  addNeeds(I->Needs, I->Writes);
  return I;
}

std::string Decoder::print(const Instruction &I) const {
  return Reader.print(bytesAt(I.Address));
}

void Decoder::addCoverage(Extent Range, Coverage &Result) {
  uint64_t Address = Range.Address;
  while (Range.contains(Address) &&
         (Address - Object.CodeAddress) / 4 < Decoded.size()) {
    std::unique_ptr<Instruction> I = decode(Address);
    if (I->Execute)
      Result.addImplemented();
    else if (I->ExecutedBy == Unit::Image)
      Result.addImage();
    else
      Result.addUnimplemented(I->Mnemonic);
    Address += I->Size;
  }
}
