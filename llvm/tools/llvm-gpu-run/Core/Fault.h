//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Errors that a running kernel causes, with the instruction and the lane.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_FAULT_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_FAULT_H

#include "Core/Launch.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace llvm::gpurun {

enum class FaultKind : uint8_t {
  OutOfBounds,
  Misaligned,
  /// A result was used before a wait covered it.
  MissingWait,
  /// A register beyond the kernel's count, or one that holds no value.
  BadRegister,
  /// A missing wait state.
  Hazard,
  Deadlock,
  Trap,
  /// Anything else that the instruction set forbids or leaves undefined.
  Undefined,
  /// An instruction, or a form of one, that the emulator lacks.
  Unsupported,
  StepLimit,
};

struct FaultSite {
  /// The instruction's text; empty if the engine cannot tell.
  std::string Instruction;
  /// Where it is in the file, as in "line 12" or "k+0x1c".
  std::string Location;
  Dim3 Workgroup = {0, 0, 0};
  unsigned Wave = 0;
  /// Within the wave; none if the whole wave is at fault.
  std::optional<unsigned> Lane;
};

/// Prints as:
///   out of bounds: DETAIL
///     at line 12: st.global.b32 [%rd1], %r1
///     in workgroup (0,0,0), wave 1, lane 3
class Fault : public ErrorInfo<Fault> {
public:
  static char ID;

  Fault(FaultKind Kind, const Twine &Detail, FaultSite Site)
      : Kind(Kind), Detail(Detail.str()), Site(std::move(Site)) {}

  FaultKind kind() const { return Kind; }
  const FaultSite &site() const { return Site; }
  void log(raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  FaultKind Kind;
  std::string Detail;
  FaultSite Site;
};

inline Error makeFault(FaultKind Kind, const Twine &Detail, FaultSite Site) {
  return make_error<Fault>(Kind, Detail, std::move(Site));
}

/// For a workgroup that has used up Launch::StepLimit.
Error makeStepLimitFault(const Launch &L, FaultSite Site);

} // namespace llvm::gpurun

#endif // LLVM_TOOLS_LLVM_GPU_RUN_CORE_FAULT_H
