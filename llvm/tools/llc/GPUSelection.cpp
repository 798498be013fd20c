//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Which GPU llc compiles for.
///
//===----------------------------------------------------------------------===//

#include "GPUSelection.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

Error llvm::checkGPUName(const Target &TheTarget, const Triple &TT,
                         StringRef Name) {
  if (Name.empty() || !TT.isGPU())
    return Error::success();
  std::unique_ptr<MCSubtargetInfo> Info(
      TheTarget.createMCSubtargetInfo(TT, "", ""));
  if (Info->isCPUStringValid(Name))
    return Error::success();

  constexpr size_t NumSuggestions = 3;
  SmallVector<StringRef> Names;
  for (const SubtargetSubTypeKV &Processor :
       Info->getAllProcessorDescriptions())
    Names.push_back(Processor.Key);
  stable_sort(Names, [&](StringRef A, StringRef B) {
    return A.edit_distance_insensitive(Name) <
           B.edit_distance_insensitive(Name);
  });
  Names.truncate(NumSuggestions);
  return createStringError("unknown GPU '" + Name + "' for " +
                           TT.getArchName() + "; the nearest names are " +
                           join(Names, ", "));
}

bool llvm::adoptNVPTXTarget(const Module &M, std::string &CPU,
                            std::string &Features) {
  if (!CPU.empty())
    return false;
  StringRef NewestGPU, NewestPTX;
  auto KeepNewer = [](StringRef &Newest, StringRef Candidate) {
    if (Candidate.compare_numeric(Newest) > 0)
      Newest = Candidate;
  };
  for (const Function &F : M) {
    KeepNewer(NewestGPU, F.getFnAttribute("target-cpu").getValueAsString());
    for (StringRef Feature :
         split(F.getFnAttribute("target-features").getValueAsString(), ','))
      if (Feature.starts_with("+ptx"))
        KeepNewer(NewestPTX, Feature);
  }
  // A GPU can also be chosen as a feature.
  if (!NewestGPU.starts_with("sm_") || StringRef(Features).contains("+sm_"))
    return false;

  CPU = NewestGPU;
  if (!NewestPTX.empty() && !StringRef(Features).contains("+ptx"))
    Features += (Features.empty() ? "" : ",") + NewestPTX.str();
  return true;
}
