//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operands are found by their names in the instruction definitions. Nothing
/// about what an instruction does is taken from there.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Disassembler.h"
#include "MCTargetDesc/AMDGPUMCExpr.h"
#include "SIDefines.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/TargetSelect.h"

#define GET_INSTRINFO_OPERAND_ENUM
#include "AMDGPUGenInstrInfo.inc"

// Inside the namespace, Instruction and Target are ours and not LLVM's.
namespace llvm::gpurun::amdgpu {

using AMDGPU::OpName;

namespace {
/// Copies the operands of one MCInst.
class OperandReader {
public:
  OperandReader(const MCInst &Inst, const MCInstrDesc &Desc,
                const MCRegisterInfo &Registers, const Target &GPU,
                ArrayRef<uint8_t> Bytes)
      : Inst(Inst), Desc(Desc), Registers(Registers), GPU(GPU), Bytes(Bytes) {}

  void readScalarALU(Instruction &I);
  void readVectorALU(Instruction &I);
  void readDual(Instruction &I);
  void readMemory(Instruction &I);
  bool succeeded() const { return !Failed; }

private:
  Operand readRegister(MCRegister Reg);
  Operand readSpecial(unsigned Encoding, bool IsLowWord);
  Operand readImmediate(unsigned Index);
  Operand at(int Index);
  int indexOf(OpName Name) const {
    return AMDGPU::getNamedOperandIdx(Inst.getOpcode(), Name);
  }
  bool has(OpName Name) const { return indexOf(Name) >= 0; }
  Operand named(OpName Name) { return at(indexOf(Name)); }
  uint64_t immediate(OpName Name) { return named(Name).Value; }
  void readSources(Instruction &I, ArrayRef<OpName> Names);
  void readModifiers(Instruction &I);
  void readSDWA(Instruction &I);
  void readDPP(Instruction &I);

  const MCInst &Inst;
  const MCInstrDesc &Desc;
  const MCRegisterInfo &Registers;
  const Target &GPU;
  ArrayRef<uint8_t> Bytes;
  bool Failed = false;
};
} // namespace

static Operand constant(uint64_t Value) {
  Operand Result;
  Result.Kind = Operand::Constant;
  Result.Value = Value;
  return Result;
}

Operand OperandReader::readSpecial(unsigned Encoding, bool IsLowWord) {
  enum { SharedBase = 235, SharedLimit, PrivateBase, PrivateLimit, SCC = 253 };
  uint64_t Width = lowMask(IsLowWord ? 32 : 64);
  switch (Encoding) {
  case SharedBase:
    return constant(SharedAperture & Width);
  case SharedLimit:
    return constant((SharedAperture + ApertureBytes - 1) & Width);
  case PrivateBase:
    return constant(PrivateAperture & Width);
  case PrivateLimit:
    return constant((PrivateAperture + ApertureBytes - 1) & Width);
  case SCC:
    return Operand::scalar(reg::SCC);
  default:
    Failed = true;
    return {};
  }
}

Operand OperandReader::readRegister(MCRegister Reg) {
  using namespace AMDGPU::HWEncoding;
  unsigned Encoding = Registers.getEncodingValue(Reg);
  unsigned Index = Encoding & REG_IDX_MASK;
  // There is a unit for each 16 bits.
  unsigned Count = divideCeil(range_size(Registers.regunits(Reg)), 2);
  if (Encoding & (IS_VGPR | IS_AGPR)) {
    Failed |= Index + Count > reg::A0 - reg::V0;
    Operand Result = {
        Operand::Vector, uint8_t(Count),
        uint16_t(Index + (Encoding & IS_AGPR ? reg::A0 : reg::V0))};
    Result.OpSel = Encoding & IS_HI16;
    return Result;
  }
  StringRef Name = Registers.getName(Reg);
  if (Name.starts_with("SGPR_NULL"))
    return constant(0);
  if (Index >= reg::V0)
    return readSpecial(Index, Name.ends_with("_LO"));
  // gfx11 exchanged the encodings of m0 and null.
  return Operand::scalar(Index == reg::SCC ? unsigned(reg::M0) : Index, Count);
}

/// The disassembler gives an inline float as a half to a 16-bit integer
/// operand, which in hardware reads the low half of the single.
Operand OperandReader::readImmediate(unsigned Index) {
  Operand Result = constant(Inst.getOperand(Index).getImm());
  bool IsInteger16 = Index < Desc.getNumOperands() &&
                     is_contained({AMDGPU::OPERAND_REG_IMM_INT16,
                                   AMDGPU::OPERAND_REG_INLINE_C_INT16},
                                  Desc.operands()[Index].OperandType);
  bool IsLiteral =
      Bytes.size() > Desc.getSize() &&
      support::endian::read32le(Bytes.take_back(4).data()) == Result.Value;
  if (IsInteger16 && !IsLiteral)
    Result.widenInlineFloat();
  return Result;
}

Operand OperandReader::at(int Index) {
  if (Index < 0 || unsigned(Index) >= Inst.getNumOperands())
    return {};
  const MCOperand &Op = Inst.getOperand(Index);
  if (Op.isImm())
    return readImmediate(Index);
  if (Op.isReg() && Op.getReg())
    return readRegister(Op.getReg());
  if (Op.isExpr() && AMDGPU::isLitExpr(Op.getExpr())) {
    Operand Literal = constant(AMDGPU::getLitValue(Op.getExpr()));
    Literal.IsLiteral = true;
    return Literal;
  }
  Failed = true;
  return {};
}

/// Most scalar instructions have no names for their operands.
void OperandReader::readScalarALU(Instruction &I) {
  unsigned First = Desc.getNumDefs();
  if (First)
    I.Dst = at(0);
  for (unsigned Index = 0; Index != std::size(I.Src); ++Index)
    I.Src[Index] = at(First + Index);
}

/// Takes them in the order of the assembly, which puts the constant of a
/// v_fmamk or v_fmaak where a plain fma would have it.
void OperandReader::readSources(Instruction &I, ArrayRef<OpName> Names) {
  bool IsMatrix = Desc.TSFlags & (SIInstrFlags::IsMAI | SIInstrFlags::IsWMMA);
  unsigned Count = 0;
  for (unsigned Index = 0; Index != Desc.getNumOperands(); ++Index) {
    OpName Name = AMDGPU::getOperandIdxName(Inst.getOpcode(), Index);
    bool IsAccumulator = Name == OpName::src2 && !IsMatrix &&
                         Desc.getOperandConstraint(Index, MCOI::TIED_TO) >= 0;
    if (is_contained(Names, Name) && !IsAccumulator && Count != 3)
      I.Src[Count++] = at(Index);
  }
}

void OperandReader::readModifiers(Instruction &I) {
  constexpr OpName Names[] = {OpName::src0_modifiers, OpName::src1_modifiers,
                              OpName::src2_modifiers};
  for (auto [Source, Name] : zip(I.Src, Names)) {
    unsigned Bits = immediate(Name);
    Source.Neg = Bits & SISrcMods::NEG;
    Source.Abs = Bits & SISrcMods::ABS;
    Source.SignExtend = Bits & SISrcMods::SEXT;
    Source.OpSel |= bool(Bits & SISrcMods::OP_SEL_0);
    Source.OpSelHi = Bits & SISrcMods::OP_SEL_1;
  }
  if (!I.has(IsVOP3P))
    I.Dst.OpSel |= bool(immediate(Names[0]) & SISrcMods::DST_OP_SEL);
  if (has(OpName::op_sel))
    I.Traits |= HasOpSel;
  if (has(OpName::byte_sel))
    I.Src[0].Part = Select(immediate(OpName::byte_sel));
  I.Clamp = immediate(OpName::clamp);
  I.OutputModifier = immediate(OpName::omod);
}

void OperandReader::readSDWA(Instruction &I) {
  I.Traits |= IsSDWA;
  auto ReadPart = [&](Operand &Op, OpName Name) {
    if (has(Name))
      Op.Part = Select(immediate(Name));
  };
  ReadPart(I.Src[0], OpName::src0_sel);
  ReadPart(I.Src[1], OpName::src1_sel);
  ReadPart(I.Dst, OpName::dst_sel);
  I.UnusedBits = immediate(OpName::dst_unused);
}

void OperandReader::readDPP(Instruction &I) {
  I.Traits |= IsDPP;
  I.DPP.IsDPP8 = has(OpName::dpp8);
  if (I.DPP.IsDPP8) {
    I.DPP.Pattern = immediate(OpName::dpp8);
    I.DPP.BoundControl = true;
    I.DPP.FetchInactive = immediate(OpName::fi) == AMDGPU::DPP::DPP8_FI_1;
    return;
  }
  I.DPP.Pattern = immediate(OpName::dpp_ctrl);
  I.DPP.RowMask = immediate(OpName::row_mask);
  I.DPP.BankMask = immediate(OpName::bank_mask);
  I.DPP.BoundControl = immediate(OpName::bound_ctrl);
  I.DPP.FetchInactive = immediate(OpName::fi);
}

void OperandReader::readVectorALU(Instruction &I) {
  if (Desc.TSFlags & SIInstrFlags::VOP3P)
    I.Traits |= IsVOP3P;
  I.Dst = named(OpName::vdst);
  I.SecondDst = named(OpName::sdst);
  readSources(I, {OpName::src0, OpName::src1, OpName::src2, OpName::imm});
  readModifiers(I);
  if (Desc.TSFlags & SIInstrFlags::SDWA)
    readSDWA(I);
  if (has(OpName::dpp_ctrl) || has(OpName::dpp8))
    readDPP(I);
  I.Immediate = immediate(OpName::bitop3);
  I.BroadcastSize = immediate(OpName::cbsz);
  I.BroadcastBlock = immediate(OpName::abid);
  I.LanePattern = immediate(OpName::blgp);
}

void OperandReader::readDual(Instruction &I) {
  Instruction &Y = *I.Partner;
  Y.ExecutedBy = Unit::VectorALU;
  I.Dst = named(OpName::vdstX);
  Y.Dst = named(OpName::vdstY);
  // X's constant is named immX only if Y has one too. Operands are in order.
  bool ImmIsOfX =
      has(OpName::imm) && indexOf(OpName::imm) < indexOf(OpName::src0Y);
  readSources(I, {OpName::src0X, OpName::vsrc1X,
                  ImmIsOfX ? OpName::imm : OpName::immX});
  readSources(Y, {OpName::src0Y, OpName::vsrc1Y,
                  ImmIsOfX ? OpName::immX : OpName::imm});
}

void OperandReader::readMemory(Instruction &I) {
  auto Either = [&](OpName A, OpName B) { return named(has(A) ? A : B); };
  if (Desc.getNumDefs())
    I.Dst = at(0);
  if (I.ExecutedBy == Unit::LDS) {
    I.Src[0] = named(OpName::data0);
    I.Src[1] = named(OpName::data1);
    Failed |= immediate(OpName::gds) != 0;
  } else if (indexOf(OpName::vdata) >= int(Desc.getNumDefs())) {
    I.Src[0] = named(OpName::vdata);
  } else {
    // A buffer instruction calls its result vdata.
    I.Src[0] = named(OpName::vdata_in);
  }
  I.LaneAddress = Either(OpName::vaddr, OpName::addr);
  I.Base = has(OpName::saddr) ? named(OpName::saddr)
                              : Either(OpName::sbase, OpName::srsrc);
  I.ScalarOffset = named(OpName::soffset);
  I.Offset = Either(OpName::offset, OpName::offset0).Value;
  I.SecondOffset = immediate(OpName::offset1);

  // The field comes undecoded. Before gfx12 it is unsigned for flat addresses.
  if (!(Desc.TSFlags & SIInstrFlags::FLAT))
    return;
  if (GPU.Generation >= 12)
    I.Offset = SignExtend32<24>(I.Offset);
  else if (!I.Mnemonic.starts_with("flat_"))
    I.Offset = SignExtend32(I.Offset, GPU.Generation == 10 ? 12 : 13);
}

static Unit unitOf(uint64_t Flags) {
  using namespace SIInstrFlags;
  if (Flags & (MIMG | VIMAGE | VSAMPLE))
    return Unit::Image;
  if (Flags & (FLAT | MUBUF | MTBUF))
    return Unit::VectorMemory;
  if (Flags & DS)
    return Unit::LDS;
  if (Flags & SMRD)
    return Unit::ScalarMemory;
  return Flags & SALU ? Unit::ScalarALU : Unit::VectorALU;
}

/// These bits of the encoding select an opcode rather than an operand.
static uint32_t memoryTraits(StringRef Opcode) {
  uint32_t Traits = Opcode.contains("_LDS_") ? uint32_t(WritesLDS) : 0;
  if (Opcode.contains("_IDXEN") || Opcode.contains("_BOTHEN"))
    Traits |= UsesIndex;
  if (Opcode.contains("_OFFEN") || Opcode.contains("_BOTHEN"))
    Traits |= UsesOffset;
  return Traits;
}

/// The disassembler lets these through, and the printer crashes on them.
static bool hasReservedSDWAField(const MCInst &Inst) {
  auto Exceeds = [&](OpName Name, int64_t Largest) {
    unsigned Index = AMDGPU::getNamedOperandIdx(Inst.getOpcode(), Name);
    return Index < Inst.getNumOperands() && Inst.getOperand(Index).isImm() &&
           Inst.getOperand(Index).getImm() > Largest;
  };
  using namespace AMDGPU::SDWA;
  return Exceeds(OpName::src0_sel, DWORD) || Exceeds(OpName::src1_sel, DWORD) ||
         Exceeds(OpName::dst_sel, DWORD) ||
         Exceeds(OpName::dst_unused, UNUSED_PRESERVE);
}

static const llvm::Target &registerTarget(const Triple &TT) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUDisassembler();
  std::string Unused;
  return *TargetRegistry::lookupTarget(TT, Unused);
}

static std::string featuresOf(const Machine &M) {
  std::string Features = "+wavefrontsize" + utostr(M.WaveSize);
  // Hardware has one meaning for 16-bit operands, whatever the compiler used.
  return M.GPU.Generation >= 11 ? Features + ",+real-true16" : Features;
}

struct Disassembler::State {
  explicit State(const Machine &M)
      : GPU(M.GPU), Backend(registerTarget(TT)),
        Registers(Backend.createMCRegInfo(TT)),
        Syntax(Backend.createMCAsmInfo(*Registers, TT, MCTargetOptions())),
        Subtarget(Backend.createMCSubtargetInfo(TT, GPU.Name, featuresOf(M))),
        Opcodes(Backend.createMCInstrInfo()),
        Context(TT, Syntax.get(), Registers.get(), Subtarget.get()),
        Reader(Backend.createMCDisassembler(*Subtarget, Context)),
        Printer(Backend.createMCInstPrinter(TT, 0, *Syntax, *Opcodes,
                                            *Registers)) {}

  bool decode(ArrayRef<uint8_t> Bytes, MCInst &Inst, uint64_t &Size) const {
    return Reader->getInstruction(Inst, Size, Bytes, 0, nulls()) ==
               MCDisassembler::Success &&
           !hasReservedSDWAField(Inst);
  }

  std::string print(const MCInst &Inst) const {
    std::string Text;
    raw_string_ostream OS(Text);
    Printer->printInst(&Inst, 0, "", *Subtarget, OS);
    return StringRef(Text).trim().str();
  }

  StringRef saveMnemonic(StringRef Text) {
    StringRef Name = Text.split(' ').first;
    for (StringRef Suffix : {"_dpp", "_sdwa", "_e32", "_e64"})
      Name.consume_back(Suffix);
    return Saver.save(Name);
  }

  /// The second is empty except for VOPD.
  std::pair<StringRef, StringRef> mnemonicsOf(const MCInst &Inst) {
    auto [It, IsNew] = Mnemonics.try_emplace(Inst.getOpcode());
    if (IsNew) {
      std::string Text = print(Inst);
      auto [X, Y] = StringRef(Text).split(" :: ");
      It->second = {saveMnemonic(X), saveMnemonic(Y)};
    }
    return It->second;
  }

  const Target &GPU;
  Triple TT{"amdgcn-amd-amdhsa"};
  const llvm::Target &Backend;
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  std::unique_ptr<MCInstrInfo> Opcodes;
  MCContext Context;
  std::unique_ptr<MCDisassembler> Reader;
  std::unique_ptr<MCInstPrinter> Printer;
  BumpPtrAllocator Storage;
  StringSaver Saver{Storage};
  DenseMap<unsigned, std::pair<StringRef, StringRef>> Mnemonics;
};

Disassembler::Disassembler(const Machine &M) : MC(std::make_unique<State>(M)) {}

Disassembler::~Disassembler() = default;

bool Disassembler::read(ArrayRef<uint8_t> Bytes, Instruction &I) {
  MCInst Inst;
  uint64_t Size;
  if (!MC->decode(Bytes, Inst, Size)) {
    I.Size = 4;
    I.Mnemonic = "<invalid encoding>";
    return false;
  }
  const MCInstrDesc &Desc = MC->Opcodes->get(Inst.getOpcode());
  auto [Mnemonic, SecondMnemonic] = MC->mnemonicsOf(Inst);
  I.Size = Size;
  I.Mnemonic = Mnemonic;
  I.ExecutedBy = unitOf(Desc.TSFlags);

  OperandReader Operands(Inst, Desc, *MC->Registers, MC->GPU,
                         Bytes.take_front(Size));
  if (!SecondMnemonic.empty()) {
    I.Partner = std::make_unique<Instruction>();
    I.Partner->Mnemonic = SecondMnemonic;
    Operands.readDual(I);
  } else if (I.ExecutedBy == Unit::ScalarALU) {
    Operands.readScalarALU(I);
  } else if (I.ExecutedBy == Unit::VectorALU) {
    Operands.readVectorALU(I);
  } else {
    Operands.readMemory(I);
  }
  if (I.ExecutedBy == Unit::VectorMemory)
    I.Traits |= memoryTraits(MC->Opcodes->getName(Inst.getOpcode()));
  return Operands.succeeded();
}

std::string Disassembler::print(ArrayRef<uint8_t> Bytes) const {
  MCInst Inst;
  uint64_t Size;
  if (MC->decode(Bytes, Inst, Size))
    return MC->print(Inst);
  return ".long 0x" + utohexstr(support::endian::read32le(Bytes.data()),
                                /*LowerCase=*/true, /*Width=*/8);
}

} // namespace llvm::gpurun::amdgpu
