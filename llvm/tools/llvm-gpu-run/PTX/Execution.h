//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs one path, and is what an instruction's handler works with.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_EXECUTION_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_EXECUTION_H

#include "PTX/Workgroup.h"
#include <type_traits>

namespace llvm::gpurun::ptx {

constexpr unsigned MaxCallDepth = 4096;
/// For the registers of one workgroup.
constexpr uint64_t MaxRegisterBytes = uint64_t(2) << 30;

/// The bits of Form::Secondary for a barrier. A lane offers the barrier its
/// thread count in the high word, and a predicate in bit 0.
constexpr uint8_t BarrierIsAligned = 1, BarrierOnlyArrives = 2;

/// An operand's value in each lane, zero-extended.
struct Source {
  const uint64_t *Values;
  uint64_t ValueBits;

  uint64_t operator[](unsigned Lane) const { return Values[Lane] & ValueBits; }
};

/// What each active lane accesses.
struct MemoryRequest {
  Space Where;
  Access Kind;
  uint32_t Size;
  uint32_t Alignment;
  /// Only these bytes need to be in bounds.
  uint32_t FirstUsed = 0, UnusedAtEnd = 0;
};

/// Where an access of one lane went.
struct Location {
  /// Of the first used byte.
  uint8_t *Storage;
  uint64_t Address;
  /// Never Generic.
  Space Where;
};

class Execution {
public:
  Execution(Workgroup &Group, Warp &W, Path Current);

  /// Runs until the path waits, splits or ends, until another should run first,
  /// or until Device::Steps reaches \p End.
  void run(uint64_t End);
  /// Finishes the instruction that lanes \p Resumed have waited in.
  void complete(LaneMask Resumed, LaneMask AllMembers);

  Workgroup &Group;
  ptx::Device &Device;
  Warp &W;
  /// Without the lanes that the instruction has taken away.
  Path Current;
  const Instruction *I = nullptr;
  /// The lanes that pass the guard.
  LaneMask Active = 0;
  /// In Instruction::Complete, all lanes that take part.
  LaneMask Members = 0;

  Lanes<LaneMask> lanes() const { return Lanes(Active); }
  Form form() const { return I->Modifiers; }

  Source source(unsigned Index) {
    const Operand &Op = I->Operands[Index];
    return read(Op, Scratch[Index % Scratch.size()]);
  }
  Register &result(unsigned Index) {
    return Current.In->Registers[I->Operands[Index].Index];
  }
  /// The value of an address operand.
  Register addresses(unsigned Index);

  /// Checks an access, or fails and returns false.
  bool locate(const MemoryRequest &Request, uint64_t Address, unsigned Lane,
              Location &Result);
  /// The same for lanes \p Mask, counting the access in the statistics.
  bool locateAll(const MemoryRequest &Request, const Register &Addresses,
                 LaneMask Mask, PerLane<Location> &Result);

  /// Takes the lanes of \p Other away from the current path.
  void divert(Path Other);
  void jump(LaneMask Mask, uint32_t Target);
  void wait(PathState State);
  /// Lets everything else run after this instruction.
  void yield() { Current.Polls = MostPolls; }
  void exit();
  /// Makes room for lanes \p Mask to enter \p Callee, or fails and returns
  /// null.
  IntrusiveRefCntPtr<Frame> pushFrame(const Function &Callee, LaneMask Mask);
  /// Moves a lane's stack top, or fails and returns false.
  bool growStack(unsigned Lane, uint64_t Top);

  void fail(FaultKind Kind, const Twine &Detail,
            std::optional<unsigned> Lane = std::nullopt);

private:
  /// A path that polls memory this often is taken to be spinning.
  static constexpr uint32_t MostPolls = 256;

  Source read(const Operand &Op, Register &Buffer) {
    if (LLVM_LIKELY(Op.Kind == OperandKind::Register))
      return {Current.In->Registers[Op.Index].data(),
              ~uint64_t(0) >> (64 - Op.Bits)};
    return evaluate(Op, Buffer);
  }
  Source evaluate(const Operand &Op, Register &Buffer);
  LaneMask passingLanes();
  void runObserved();
  void traceResults(LaneMask Mask);

  bool locateIn(Space Where, const MemoryRequest &Request, uint64_t Address,
                unsigned Lane, Location &Result);
  uint8_t *translate(Space Where, uint64_t Address, uint32_t Size, Access Kind,
                     unsigned Lane);
  bool isBeingCopiedTo(uint64_t Address, uint32_t Size) const;
  void refuse(const MemoryRequest &Request, const Location &Refused,
              unsigned Lane);
  void countAccess(const PerLane<Location> &Locations, LaneMask Mask,
                   uint32_t Size);

  raw_ostream *Trace;
  uint32_t NextIndex = 0;
  /// Whether the scheduler must choose again after this instruction.
  bool Interrupted = false;
  /// How the instruction counts, which a memory access refines.
  InstClass Class = InstClass::VectorALU;
  unsigned ExtraCycles = 0;
  std::array<Register, 16> Scratch;
};

namespace detail {
template <typename Operation, size_t... Index>
[[gnu::flatten]] void runPerLane(Execution &E, Operation Op,
                                 std::index_sequence<Index...>) {
  const Source Sources[] = {E.source(Index + 1)...};
  Register &Result = E.result(0);
  const Form F = E.form();
  if (E.Active != AllLanes) {
    for (unsigned Lane : E.lanes())
      Result[Lane] = Op(F, Sources[Index][Lane]...);
    return;
  }
  for (unsigned Lane = 0; Lane != WarpSize; ++Lane)
    Result[Lane] = Op(F, Sources[Index][Lane]...);
}

template <typename Operation, typename... Operands> constexpr size_t arityOf() {
  if constexpr (std::is_invocable_v<Operation, Form, Operands...>)
    return sizeof...(Operands);
  else
    return arityOf<Operation, uint64_t, Operands...>();
}
} // namespace detail

/// A handler that sets operand 0 of each active lane to Op(Form, operand 1,
/// ...).
/// \p Op is a lambda that captures nothing.
template <std::default_initializable Operation> Handler perLane(Operation) {
  static_assert(std::is_empty_v<Operation>);
  return [](Execution &E) {
    detail::runPerLane(
        E, Operation(),
        std::make_index_sequence<detail::arityOf<Operation>()>());
  };
}

/// Applies \p Op to each element of operands of type \p T, packed or not.
LLVM_ATTRIBUTE_ALWAYS_INLINE uint64_t perElement(Type T, auto Op,
                                                 auto... Values) {
  if (LLVM_LIKELY(T.Count == 1))
    return Op(Values...);
  uint64_t Result = 0, Mask = lowMask(T.elementBits());
  for (unsigned Shift = 0; Shift != T.Bits; Shift += T.elementBits())
    Result |= (Op((Values >> Shift & Mask)...) & Mask) << Shift;
  return Result;
}

inline void doNothing(Execution &) {}

/// Runs a function of CUDA's device runtime for one lane, or fails.
uint64_t callRuntime(Execution &E, StringRef Name, ArrayRef<uint64_t> Args,
                     unsigned Lane);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_EXECUTION_H
