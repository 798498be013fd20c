//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A 64-bit addition in each lane takes two instructions and a carry. These
/// forms take one, and absorb what made an operand. All compute modulo 2^64.
///
///   base + (extend(x) << c)   v_mad_i64_i32 or v_mad_u64_u32 x, 2^c, base
///   base + x * y              the same, with x and y
///   base + (x << c)           v_lshl_add_u64 x, c, base
///
//===----------------------------------------------------------------------===//

#include "AMDGPUScaledIndex.h"
#include "AMDGPUSelectorRules.h"
#include "GCNSubtarget.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace MIPatternMatch;

static LanewiseOptimization
    Additions("gisel-additions",
              "AMDGPU: GlobalISel fuses 64-bit additions, and logic");

bool AMDGPU::usesSelectorRules() { return Additions.isEnabled(); }

namespace {

class AdditionSelector {
public:
  explicit AdditionSelector(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        ST(MI.getMF()->getSubtarget<GCNSubtarget>()) {}

  bool run();

private:
  bool isVector(Register Reg) const;
  std::optional<int64_t> getConstant(Register Reg) const;
  std::pair<Register, uint64_t> splitShift(Register Reg) const;
  MachineInstrBuilder build(unsigned Opcode) const;
  bool finish(MachineInstr &New) const;
  bool buildMultiplyAdd(bool IsSigned, Register X, MachineOperand Y,
                        Register Base) const;
  bool selectProduct(Register Term, Register Base) const;
  bool selectScaledIndex(Register Term, Register Base) const;

  MachineInstr &MI;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
};

} // namespace

bool AdditionSelector::isVector(Register Reg) const {
  return ST.getRegBankInfo()
             ->getRegBank(Reg, MRI, *ST.getRegisterInfo())
             ->getID() == AMDGPU::VGPRRegBankID;
}

std::optional<int64_t> AdditionSelector::getConstant(Register Reg) const {
  auto Constant = getIConstantVRegValWithLookThrough(Reg, MRI);
  return Constant ? Constant->Value.trySExtValue() : std::nullopt;
}

/// What is not a shift by a constant is one by zero.
std::pair<Register, uint64_t> AdditionSelector::splitShift(Register Reg) const {
  Register Shifted, Amount;
  if (mi_match(Reg, MRI, m_GShl(m_Reg(Shifted), m_Reg(Amount))))
    if (std::optional<int64_t> Bits = getConstant(Amount))
      return {Shifted, *Bits};
  return {Reg, 0};
}

MachineInstrBuilder AdditionSelector::build(unsigned Opcode) const {
  return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(),
                 ST.getInstrInfo()->get(Opcode), MI.getOperand(0).getReg());
}

bool AdditionSelector::finish(MachineInstr &New) const {
  if (!Additions.shouldApply(MI, "added 64 bits at once")) {
    New.eraseFromParent();
    return false;
  }
  MI.eraseFromParent();
  return constrainSelectedInstRegOperands(
      New, *ST.getInstrInfo(), *ST.getRegisterInfo(), *ST.getRegBankInfo());
}

bool AdditionSelector::buildMultiplyAdd(bool IsSigned, Register X,
                                        MachineOperand Y, Register Base) const {
  Register Carry = MRI.createVirtualRegister(ST.getBoolRC());
  return finish(*build(getMultiplyAdd64(ST, IsSigned))
                     .addDef(Carry, RegState::Dead)
                     .addUse(X)
                     .add(Y)
                     .addUse(Base)
                     .addImm(/*clamp=*/0));
}

bool AdditionSelector::selectProduct(Register Term, Register Base) const {
  MachineInstr &Product = *MRI.getVRegDef(Term);
  const bool IsSigned = Product.getOpcode() == AMDGPU::G_AMDGPU_MAD_I64_I32;
  return (IsSigned || Product.getOpcode() == AMDGPU::G_AMDGPU_MAD_U64_U32) &&
         MRI.hasOneNonDBGUse(Term) && Product.getParent() == MI.getParent() &&
         getConstant(Product.getOperand(4).getReg()) == 0 &&
         buildMultiplyAdd(IsSigned, Product.getOperand(2).getReg(),
                          Product.getOperand(3), Base);
}

/// RegBankSelect has made the extension a pair of words.
bool AdditionSelector::selectScaledIndex(Register Term, Register Base) const {
  auto [Extended, Shift] = splitShift(Term);
  auto *Words = dyn_cast<GMerge>(MRI.getVRegDef(Extended));
  if (!Words || Words->getNumSources() != 2 || getConstant(Base) ||
      !isWorthScaling(ST, Shift, [&](unsigned Most) {
        return MRI.hasAtMostUserInstrs(Term, Most);
      }))
    return false;
  Register Index = Words->getSourceReg(0), High = Words->getSourceReg(1),
           Source, Amount;
  const bool IsSigned =
      mi_match(High, MRI, m_GAShr(m_Reg(Source), m_Reg(Amount))) &&
      getSrcRegIgnoringCopies(Source, MRI) ==
          getSrcRegIgnoringCopies(Index, MRI) &&
      getConstant(Amount) == 31;
  return (IsSigned || (Shift && getConstant(High) == 0)) &&
         buildMultiplyAdd(IsSigned, Index,
                          MachineOperand::CreateImm(1 << Shift), Base);
}

bool AdditionSelector::run() {
  auto [Sum, X, Y] = MI.getFirst3Regs();
  if (MRI.getType(Sum).isVector() || MRI.getType(Sum).getSizeInBits() != 64 ||
      !isVector(Sum) || !isVector(X) || !isVector(Y) || !ST.hasMad64_32() ||
      ST.hasMadU64U32NoCarry())
    return false;
  for (auto [Term, Base] : {std::pair(Y, X), {X, Y}})
    if (selectProduct(Term, Base) || selectScaledIndex(Term, Base))
      return true;
  if (!ST.hasLshlAddU64Inst())
    return false;
  constexpr uint64_t MaxShift = 4;
  for (auto [Term, Base] : {std::pair(Y, X), {X, Y}})
    if (auto [Shifted, Shift] = splitShift(Term); Shift && Shift <= MaxShift)
      return finish(*build(AMDGPU::V_LSHL_ADD_U64_e64)
                         .addUse(Shifted)
                         .addImm(Shift)
                         .addUse(Base));
  return finish(
      *build(AMDGPU::V_LSHL_ADD_U64_e64).addUse(X).addImm(0).addUse(Y));
}

bool AMDGPU::selectAddition(MachineInstr &MI) {
  return is_contained({TargetOpcode::G_ADD, TargetOpcode::G_PTR_ADD},
                      MI.getOpcode()) &&
         Additions.isEnabled() && AdditionSelector(MI).run();
}
