//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Fault.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::gpurun;

char Fault::ID;

static StringRef nameOf(FaultKind Kind) {
  switch (Kind) {
  case FaultKind::OutOfBounds:
    return "out of bounds";
  case FaultKind::Misaligned:
    return "misaligned";
  case FaultKind::MissingWait:
    return "missing wait";
  case FaultKind::BadRegister:
    return "bad register";
  case FaultKind::Hazard:
    return "hazard";
  case FaultKind::Deadlock:
    return "deadlock";
  case FaultKind::Trap:
    return "trap";
  case FaultKind::Undefined:
    return "undefined behaviour";
  case FaultKind::Unsupported:
    return "unsupported";
  case FaultKind::StepLimit:
    return "step limit";
  }
  llvm_unreachable("covered switch");
}

void Fault::log(raw_ostream &OS) const {
  OS << nameOf(Kind) << ": " << Detail;
  if (!Site.Location.empty() || !Site.Instruction.empty())
    OS << "\n  at " << Site.Location
       << (Site.Location.empty() || Site.Instruction.empty() ? "" : ": ")
       << Site.Instruction;
  OS << "\n  in workgroup (" << Site.Workgroup.X << ',' << Site.Workgroup.Y
     << ',' << Site.Workgroup.Z << "), wave " << Site.Wave;
  if (Site.Lane)
    OS << ", lane " << *Site.Lane;
}

std::error_code Fault::convertToErrorCode() const {
  return inconvertibleErrorCode();
}

Error gpurun::makeStepLimitFault(const Launch &L, FaultSite Site) {
  return makeFault(FaultKind::StepLimit,
                   "the workgroup is still running after " +
                       Twine(L.StepLimit) +
                       " steps; if that is no endless loop, raise --max-steps",
                   std::move(Site));
}
