//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// These run once, after upstream's combiner, whose canonical forms some of
/// them undo. Each stands under the identity that makes it legal.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUGenericCombines.h"
#include "AMDGPUSelectionStep.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LanewiseOptimization.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

static LanewiseOptimization
    Combines("gisel-combines",
             "AMDGPU: GlobalISel drops unused masks and exposes offsets");

static constexpr LLT S32 = LLT::scalar(32);

namespace {

class Combiner {
public:
  explicit Combiner(MachineFunction &MF) : MRI(MF.getRegInfo()), B(MF) {}

  void visit(MachineInstr &MI);

private:
  bool allow(MachineInstr &MI, const char *Remark) {
    return Combines.shouldApply(MI, Remark);
  }
  void useLowBits(MachineOperand &Use, unsigned Count);
  void dropUnusedMasks(MachineInstr &MI);
  bool clearLowBits(MachineInstr &MI);
  Register takeConstant(Register Sum, int64_t &Constant, unsigned Depth);
  bool splitLocalAddress(MachineInstr &MI);

  MachineRegisterInfo &MRI;
  MachineIRBuilder B;
};

} // namespace

/// Skips whatever changes only the bits of \p Use above the low \p Count.
void Combiner::useLowBits(MachineOperand &Use, unsigned Count) {
  const LLT Ty = MRI.getType(Use.getReg());
  if (!Ty.isScalar())
    return;
  MachineInstr &Def = *MRI.getVRegDef(Use.getReg());
  Register Source;
  APInt Mask;
  if (mi_match(Def, MRI, m_GAnd(m_Reg(Source), m_ICst(Mask)))) {
    if (Mask.countr_one() < Count)
      return;
  } else if (Def.getOpcode() == G_SEXT_INREG) {
    Source = Def.getOperand(1).getReg();
    if (Def.getOperand(2).getImm() < Count)
      return;
  } else if (!mi_match(
                 Def, MRI,
                 m_any_of(m_GZExt(m_Reg(Source)), m_GSExt(m_Reg(Source)))) ||
             MRI.getType(Source).getSizeInBits() < std::max(Count, 16U) ||
             Ty != S32) {
    return;
  }
  MachineInstr &User = *Use.getParent();
  if (!allow(User, "skipped an extension or a mask"))
    return;
  Use.setReg(MRI.getType(Source) == Ty ? Source
                                       : B.buildAnyExt(Ty, Source).getReg(0));
  User.clearFlags(MachineInstr::NoUWrap | MachineInstr::NoSWrap);
}

void Combiner::dropUnusedMasks(MachineInstr &MI) {
  if (auto *Call = dyn_cast<GIntrinsic>(&MI)) {
    if (Call->is(Intrinsic::amdgcn_mul_i24) ||
        Call->is(Intrinsic::amdgcn_mul_u24))
      for (unsigned Index : {2, 3})
        useLowBits(MI.getOperand(Index), 24);
    return;
  }
  if (auto *Store = dyn_cast<GStore>(&MI))
    return useLowBits(MI.getOperand(0), Store->getMemSizeInBits().getValue());
  if (!is_contained({G_TRUNC, G_SEXT_INREG, G_SHL}, MI.getOpcode()))
    return;
  const unsigned Width = MRI.getType(MI.getOperand(0).getReg()).getSizeInBits();
  int64_t Amount;
  if (MI.getOpcode() == G_TRUNC)
    useLowBits(MI.getOperand(1), Width);
  else if (MI.getOpcode() == G_SEXT_INREG)
    useLowBits(MI.getOperand(1), MI.getOperand(2).getImm());
  else if (mi_match(MI.getOperand(2).getReg(), MRI, m_ICst(Amount)) &&
           uint64_t(Amount) < Width)
    useLowBits(MI.getOperand(1), Width - Amount);
}

/// (x >> c) << c is x & -2^c.
bool Combiner::clearLowBits(MachineInstr &MI) {
  Register X, Result = MI.getOperand(0).getReg();
  int64_t Left, Right;
  if (MRI.getType(Result) != S32 ||
      !mi_match(MI, MRI,
                m_GShl(m_any_of(m_GLShr(m_Reg(X), m_ICst(Right)),
                                m_GAShr(m_Reg(X), m_ICst(Right))),
                       m_ICst(Left))) ||
      Left != Right || uint64_t(Left) >= 32 ||
      !allow(MI, "made two shifts a mask"))
    return false;
  B.buildAnd(Result, X, B.buildConstant(S32, -(int64_t(1) << Left)));
  return true;
}

/// Returns \p Sum less a constant term, which it adds to \p Constant.
Register Combiner::takeConstant(Register Sum, int64_t &Constant,
                                unsigned Depth) {
  MachineInstr &Def = *MRI.getVRegDef(Sum);
  if (Depth == 3 ||
      (Def.getOpcode() != G_ADD &&
       !(Def.getOpcode() == G_OR && Def.getFlag(MachineInstr::Disjoint))))
    return Sum;
  Register X = Def.getOperand(1).getReg(), Y = Def.getOperand(2).getReg();
  if (int64_t Term; mi_match(Y, MRI, m_ICst(Term))) {
    if (!isUInt<16>(Constant + Term))
      return Sum;
    Constant += Term;
    return X;
  }
  if (!MRI.hasOneNonDBGUse(Sum))
    return Sum;
  Register NewX = takeConstant(X, Constant, Depth + 1);
  Register NewY = takeConstant(Y, Constant, Depth + 1);
  return NewX == X && NewY == Y ? Sum : B.buildAdd(S32, NewX, NewY).getReg(0);
}

/// An LDS address is a sum modulo 2^32, in any order. The patterns that fuse an
/// addition match only integers, and an offset field only an outer constant.
bool Combiner::splitLocalAddress(MachineInstr &MI) {
  auto [Result, Base, Offset] = MI.getFirst3Regs();
  const LLT Ty = MRI.getType(Result);
  if (!Ty.isPointer() || Ty.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS ||
      getIConstantVRegVal(Offset, MRI) || !allow(MI, "added as integers"))
    return false;
  int64_t Constant = 0;
  const bool IsFixed = mi_match(Base, MRI, m_ICst(Constant));
  Register Sum = takeConstant(Offset, Constant, 0);
  if (!IsFixed)
    Sum = B.buildAdd(S32, B.buildPtrToInt(S32, Base), Sum).getReg(0);
  if (Constant)
    B.buildPtrAdd(Result, B.buildIntToPtr(Ty, Sum),
                  B.buildConstant(S32, Constant));
  else
    B.buildIntToPtr(Result, Sum);
  return true;
}

void Combiner::visit(MachineInstr &MI) {
  if (isTriviallyDead(MI, MRI)) {
    salvageDebugInfo(MRI, MI);
    return MI.eraseFromParent();
  }
  B.setInstrAndDebugLoc(MI);
  dropUnusedMasks(MI);
  if ((MI.getOpcode() == G_SHL && clearLowBits(MI)) ||
      (MI.getOpcode() == G_PTR_ADD && splitLocalAddress(MI)))
    MI.eraseFromParent();
}

static void combine(MachineFunction &MF) {
  Combiner Rules(MF);
  for (MachineBasicBlock *MBB : post_order(&MF))
    for (MachineInstr &MI : make_early_inc_range(reverse(*MBB)))
      Rules.visit(MI);
}

FunctionPass *llvm::createAMDGPUGenericCombinesPass() {
  static char ID;
  if (!Combines.isEnabled())
    return nullptr;
  return new AMDGPUSelectionStep(ID, "AMDGPU Generic Combines",
                                 AMDGPUSelectionStep::Optimization, combine);
}
