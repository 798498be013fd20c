//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Asynchronous copies and memory barriers (mbarrier).
///
/// A copy happens at once. The destination of a cp.async stays off limits until
/// a wait covers it; bulk copies are not checked in that way.
///
//===----------------------------------------------------------------------===//

#include "PTX/Decoder.h"
#include "llvm/Support/FormatVariadic.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
/// The 8 opaque bytes of an mbarrier, and the state that an arrival returns.
struct MemoryBarrier {
  static constexpr uint64_t MaxCount = (1 << 20) - 1;
  /// Tells an initialized barrier from zeros and from unset memory.
  static constexpr uint64_t ValidTag = 1;

  uint64_t Phase : 1;
  uint64_t Expected : 20;
  uint64_t Pending : 20;
  int64_t PendingBytes : 21;
  uint64_t Tag : 2;

  void advanceIfComplete() {
    if (Pending == 0 && PendingBytes == 0) {
      Phase = !Phase;
      Pending = Expected;
    }
  }
};

enum BarrierOp : uint8_t {
  Init,
  Invalidate,
  Arrive,
  ArriveAndDrop,
  ExpectBytes,
  CompleteBytes,
  TestWait,
  TryWait,
  PendingCount,
};
} // namespace

/// Applies \p Change to the initialized barrier at \p Address.
static void updateBarrier(Execution &E, Space Where, uint64_t Address,
                          unsigned Lane,
                          function_ref<void(MemoryBarrier &)> Change,
                          bool Initializes = false) {
  Location At;
  if (!E.locate({Where, Access::Write, 8, 8}, Address, Lane, At))
    return;
  MemoryBarrier B;
  std::memcpy(&B, At.Storage, sizeof(B));
  if (At.Where != Space::Shared ||
      (!Initializes && B.Tag != MemoryBarrier::ValidTag))
    return E.fail(FaultKind::Undefined,
                  "the address is not that of an initialized mbarrier", Lane);
  Change(B);
  std::memcpy(At.Storage, &B, sizeof(B));
}

static void checkCount(Execution &E, uint64_t Count, uint64_t Largest,
                       unsigned Lane) {
  if (Count == 0 || Count > Largest)
    E.fail(FaultKind::Undefined,
           formatv("the mbarrier's count is {0}, outside 1 to {1}", Count,
                   Largest),
           Lane);
}

/// Returns the instruction's result. Form::Secondary says that the operand is a
/// parity for a wait, and a number of bytes for an arrival.
static uint64_t applyBarrierOp(Execution &E, MemoryBarrier &B, uint64_t Operand,
                               unsigned Lane) {
  Form F = E.form();
  uint64_t Before = bit_cast<uint64_t>(B);
  switch (F.Variant) {
  case Init:
    checkCount(E, Operand, MemoryBarrier::MaxCount, Lane);
    B = {0, Operand, Operand, 0, MemoryBarrier::ValidTag};
    return 0;
  case Invalidate:
    B.Tag = 0;
    return 0;
  case TestWait:
  case TryWait: {
    bool Done =
        B.Phase !=
        (F.Secondary ? Operand & 1 : bit_cast<MemoryBarrier>(Operand).Phase);
    if (!Done)
      E.yield();
    return Done;
  }
  case ExpectBytes:
  case CompleteBytes:
    B.PendingBytes += F.Variant == ExpectBytes ? Operand : -Operand;
    break;
  default:
    if (F.Secondary)
      B.PendingBytes += std::exchange(Operand, 1);
    checkCount(E, Operand, B.Pending, Lane);
    B.Pending -= Operand;
    B.Expected -= F.Variant == ArriveAndDrop ? Operand : 0;
  }
  B.advanceIfComplete();
  return Before;
}

/// The operands are a result, the address and a value.
static void runMemoryBarrier(Execution &E) {
  Register Addresses = E.addresses(1);
  Source Values = E.source(2);
  for (unsigned Lane : E.lanes())
    updateBarrier(
        E, E.form().Where, Addresses[Lane], Lane,
        [&](MemoryBarrier &B) {
          E.result(0)[Lane] = applyBarrierOp(E, B, Values[Lane], Lane);
        },
        E.form().Variant == Init);
}

static void decodeMemoryBarrier(Decoder &D) {
  unsigned Op = D.F.Variant =
      D.takeOne({"init", "inval", "arrive", "arrive_drop", "expect_tx",
                 "complete_tx", "test_wait", "try_wait", "pending_count"});
  D.require(D.take("b64"));
  if (Op == PendingCount)
    return D.compute(B32, {B64}, [](Form, uint64_t State) -> uint64_t {
      return bit_cast<MemoryBarrier>(State).Pending;
    });
  bool Waits = Op == TestWait || Op == TryWait;
  bool Arrives = Op == Arrive || Op == ArriveAndDrop;
  D.takeSpace();
  D.takeOrdering();
  D.take("noComplete");
  D.F.Secondary = D.take(Waits ? "parity" : "expect_tx");
  if (Waits || Arrives)
    D.result(Waits ? Pred : B64);
  else
    D.I.Operands.push_back({OperandKind::Register, 64, true, SinkRegister});
  D.address(D.F.Where);
  if (Op == Invalidate || (Arrives && !D.hasMoreOperands()))
    D.constant(1);
  else
    D.source(Waits && !D.F.Secondary ? B64 : B32);
  if (Op == TryWait && D.hasMoreOperands())
    D.source(B32);
  D.I.Class = InstClass::SharedMemory;
  D.I.Run = runMemoryBarrier;
}

static void markInFlight(Workgroup &Group, AsyncCopy Copy, int Change) {
  Group.CopiesInFlight.resize(Group.D.Shared.endAddress() / 4);
  for (uint32_t Offset = 0; Offset != Copy.Size; Offset += 4)
    Group.CopiesInFlight[(Copy.Address + Offset) / 4] += Change;
}

/// The operands are two addresses, the size, and either the bytes to read or a
/// predicate that says to read none. Zeros fill the rest.
static void runCopy(Execution &E) {
  uint32_t Size = E.form().Elements;
  Register Sources = E.addresses(1);
  Source Extent = E.source(3);
  PerLane<Location> To, From;
  if (!E.locateAll({Space::Shared, Access::Write, Size, Size}, E.addresses(0),
                   E.Active, To))
    return;
  auto BytesRead = [&](unsigned Lane) -> uint32_t {
    return E.form().Secondary ? (Extent[Lane] ? 0 : Size) : Extent[Lane];
  };
  LaneMask Whole = 0;
  for (unsigned Lane : E.lanes()) {
    uint32_t Read = BytesRead(Lane);
    if (Read > Size)
      return E.fail(FaultKind::Undefined,
                    "the source's size exceeds that of the copy", Lane);
    if (Read == Size)
      Whole |= laneBit(Lane);
    else if (Read && !E.locate({Space::Global, Access::Read, Read, Size},
                               Sources[Lane], Lane, From[Lane]))
      return;
  }
  if (Whole && !E.locateAll({Space::Global, Access::Read, Size, Size}, Sources,
                            Whole, From))
    return;
  for (unsigned Lane : E.lanes()) {
    std::memset(To[Lane].Storage, 0, Size);
    if (uint32_t Read = BytesRead(Lane))
      std::memcpy(To[Lane].Storage, From[Lane].Storage, Read);
    AsyncCopy Copy = {uint32_t(To[Lane].Address), Size,
                      E.W.CommittedGroups[Lane]};
    E.W.Copies[Lane].push_back(Copy);
    markInFlight(E.Group, Copy, 1);
  }
}

/// Finishes the lane's copies in the groups before number \p End.
static void finishCopies(Execution &E, unsigned Lane, int64_t End) {
  std::vector<AsyncCopy> &Copies = E.W.Copies[Lane];
  auto Unfinished = Copies.begin();
  for (; Unfinished != Copies.end() && Unfinished->Group < End; ++Unfinished)
    markInFlight(E.Group, *Unfinished, -1);
  Copies.erase(Copies.begin(), Unfinished);
}

static void runCommit(Execution &E) {
  for (unsigned Lane : E.lanes())
    ++E.W.CommittedGroups[Lane];
}

static void runWaitGroup(Execution &E) {
  Source MayRemain = E.source(0);
  for (unsigned Lane : E.lanes())
    finishCopies(E, Lane, E.W.CommittedGroups[Lane] - int64_t(MayRemain[Lane]));
}

static void runWaitAll(Execution &E) {
  for (unsigned Lane : E.lanes())
    finishCopies(E, Lane, INT64_MAX);
}

/// The lane's copies finish now. Unless .noinc is given, the arrival that
/// follows only undoes the count that the instruction added.
static void runArriveAfterCopies(Execution &E) {
  runWaitAll(E);
  Register Addresses = E.addresses(0);
  for (unsigned Lane : E.lanes())
    updateBarrier(E, E.form().Where, Addresses[Lane], Lane,
                  [&](MemoryBarrier &B) {
                    if (E.form().Secondary)
                      checkCount(E, 1, B.Pending--, Lane);
                    B.advanceIfComplete();
                  });
}

/// The operands are two addresses, the size and, for a copy to shared memory,
/// an mbarrier.
static void runBulkCopy(Execution &E) {
  constexpr uint32_t Unit = 16;
  Space To = E.form().Where, From = Space(E.form().Secondary);
  Register Targets = E.addresses(0), Sources = E.addresses(1);
  Source Sizes = E.source(2);
  for (unsigned Lane : E.lanes()) {
    uint32_t Size = Sizes[Lane];
    if (Size % Unit)
      return E.fail(FaultKind::Misaligned,
                    "the size of a bulk copy is not a multiple of 16", Lane);
    Location Target, Origin;
    if (!Size)
      continue;
    if (!E.locate({To, Access::Write, Size, Unit}, Targets[Lane], Lane,
                  Target) ||
        !E.locate({From, Access::Read, Size, Unit}, Sources[Lane], Lane,
                  Origin))
      return;
    std::memmove(Target.Storage, Origin.Storage, Size);
    if (To != From)
      E.Device.Stats.addGlobalAccess(
          (To == Space::Global ? Target : Origin).Address, Size);
    if (To == Space::Shared)
      updateBarrier(E, To, E.addresses(3)[Lane], Lane, [&](MemoryBarrier &B) {
        B.PendingBytes -= Size;
        B.advanceIfComplete();
      });
  }
}

static void decodeBulkCopy(Decoder &D) {
  D.takeSpace();
  Space From = D.takeParsed(spaceNamed).value_or(Space::Generic);
  bool ToShared = D.F.Where == Space::Shared;
  D.require((ToShared || D.F.Where == Space::Global) &&
            (From == Space::Shared || From == Space::Global) &&
            D.take(ToShared ? "mbarrier::complete_tx::bytes" : "bulk_group"));
  D.F.Secondary = uint8_t(From);
  D.address(D.F.Where);
  D.address(From);
  D.source(B32);
  if (ToShared)
    D.address(D.F.Where);
  if (takeCacheHints(D))
    D.source(B64);
  D.I.Run = runBulkCopy;
}

static void decodeCopy(Decoder &D) {
  Space To = Space::Shared, From = Space::Global;
  D.require(D.takeParsed(spaceNamed) == To && D.takeParsed(spaceNamed) == From);
  bool HasPolicy = takeCacheHints(D);
  D.address(To);
  D.address(From);
  D.source(B32);
  if (D.Lex.failed())
    return;
  const Operand Size = D.I.Operands.back();
  if (Size.Kind != OperandKind::Constant ||
      !is_contained({4u, 8u, 16u}, Size.Value))
    D.Lex.error("the size of a cp.async is 4, 8 or 16");
  D.F.Elements = Size.Value;

  // Only their types tell the optional operands apart.
  Lexer Ahead = D.Lex;
  Ahead.consume(",");
  const Symbol *Next = D.Names.find(Ahead.peek());
  unsigned NextBits = Next ? Next->Value.Bits : 32;
  D.F.Secondary = NextBits == 1;
  if (D.hasMoreOperands() && NextBits != 64)
    D.source(NextBits == 1 ? Pred : B32);
  else
    D.constant(Size.Value);
  if (HasPolicy)
    D.source(B64);
  D.I.Run = runCopy;
}

static void decodeCp(Decoder &D) {
  D.require(D.take("async"));
  bool Bulk = D.take("bulk");
  D.I.Class = InstClass::Wait;
  if (D.take("commit_group")) {
    D.I.Run = Bulk ? doNothing : runCommit;
  } else if (D.take("wait_group")) {
    D.take("read");
    D.source(B32);
    D.I.Run = Bulk ? doNothing : runWaitGroup;
  } else if (Bulk && D.take("prefetch")) {
    decodePrefetch(D);
  } else if (D.take("wait_all")) {
    D.I.Run = runWaitAll;
  } else if (D.take("mbarrier")) {
    D.require(D.take("arrive") && D.take("b64"));
    D.F.Secondary = D.take("noinc");
    D.takeSpace();
    D.address(D.F.Where);
    D.I.Run = runArriveAfterCopies;
  } else {
    D.I.Class = InstClass::GlobalMemory;
    (Bulk ? decodeBulkCopy : decodeCopy)(D);
  }
}

ArrayRef<OpcodeEntry> ptx::asyncOpcodes() {
  static constexpr OpcodeEntry Table[] = {{"cp", decodeCp},
                                          {"mbarrier", decodeMemoryBarrier}};
  return Table;
}
