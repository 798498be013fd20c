//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The functions that CUDA's driver provides to a kernel: vprintf,
/// __assertfail, malloc and free.
///
//===----------------------------------------------------------------------===//

#include "PTX/Execution.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::ptx;

namespace {
/// Reads generic memory as one lane, and gives zeros after a fault.
class LaneReader {
public:
  LaneReader(Execution &E, unsigned Lane) : E(E), Lane(Lane) {}

  uint64_t integer(uint64_t Address, uint32_t Size) {
    uint64_t Value = 0;
    Location At;
    if (E.locate({Space::Generic, Access::Read, Size, Size}, Address, Lane, At))
      std::memcpy(&Value, At.Storage, Size);
    return Value;
  }

  std::string string(uint64_t Address) {
    std::string Text;
    while (char C = integer(Address++, 1))
      Text += C;
    return Text;
  }

  /// The next of the packed, naturally aligned arguments at \p Cursor.
  uint64_t argument(uint64_t &Cursor, uint32_t Size) {
    Cursor = alignTo(Cursor, Size) + Size;
    return integer(Cursor - Size, Size);
  }

private:
  Execution &E;
  unsigned Lane;
};
} // namespace

/// Consumes a width or a precision, and returns it in digits.
static std::string takeNumber(StringRef &Format, LaneReader &Memory,
                              uint64_t &Cursor) {
  constexpr int Largest = 4096;
  int Value = 0;
  if (Format.consume_front("*"))
    Value = Memory.argument(Cursor, 4);
  else if (Format.empty() || !isDigit(Format.front()) ||
           Format.consumeInteger(10, Value))
    return "";
  return itostr(std::clamp(Value, -Largest, Largest));
}

/// Prints the conversion at the front of \p Format, which follows a "%".
/// Returns false if it is not one that CUDA has.
static bool printConversion(raw_ostream &OS, StringRef &Format,
                            LaneReader &Memory, uint64_t &Cursor) {
  auto TakeAnyOf = [&](StringRef Characters) {
    StringRef Taken = Format.take_front(Format.find_first_not_of(Characters));
    Format = Format.drop_front(Taken.size());
    return Taken;
  };
  std::string Spec = "%" + TakeAnyOf("#0- +").str();
  Spec += takeNumber(Format, Memory, Cursor);
  if (Format.consume_front("."))
    if (std::string Precision = takeNumber(Format, Memory, Cursor);
        !StringRef(Precision).starts_with("-"))
      Spec += "." + Precision;
  StringRef Length = TakeAnyOf("hlzjt");
  if (Format.empty())
    return false;
  char Kind = Format.front();
  Format = Format.drop_front();

  uint8_t Bits = Length.starts_with("h") ? (Length == "h" ? 16 : 8)
                 : Length.empty()        ? 32
                                         : 64;
  auto Print = [&](StringRef Suffix, auto Value) {
    OS << format((Spec + Suffix + Twine(Kind)).str().c_str(), Value);
  };
  if (StringRef("diouxX").contains(Kind))
    Print("ll", (long long)IntType{Bits, Kind == 'd' || Kind == 'i'}.extend(
                    Memory.argument(Cursor, Bits == 64 ? 8 : 4)));
  else if (StringRef("aAeEfFgG").contains(Kind))
    Print("", bit_cast<double>(Memory.argument(Cursor, 8)));
  else if (Kind == 'c')
    Print("", int(Memory.argument(Cursor, 4)));
  else if (Kind == 'p')
    OS << format_hex(Memory.argument(Cursor, 8), 1);
  else if (Kind != 's')
    return false;
  else if (uint64_t Address = Memory.argument(Cursor, 8))
    Print("", Memory.string(Address).c_str());
  else
    Print("", (const char *)"(null)");
  return true;
}

/// Prints to standard error, since standard output is for results. Returns the
/// number of arguments.
static uint64_t runPrintf(Execution &E, uint64_t FormatAddress, uint64_t Cursor,
                          unsigned Lane) {
  LaneReader Memory(E, Lane);
  std::string Format = Memory.string(FormatAddress), Text;
  raw_string_ostream OS(Text);
  unsigned Arguments = 0;
  for (StringRef Rest = Format; !Rest.empty() && !E.Group.failed();) {
    if (!Rest.consume_front("%") || Rest.starts_with("%")) {
      OS << Rest.front();
      Rest = Rest.drop_front();
    } else if (printConversion(OS, Rest, Memory, Cursor)) {
      ++Arguments;
    } else {
      E.fail(FaultKind::Undefined, "printf has an unknown conversion", Lane);
    }
  }
  if (!E.Group.failed())
    errs() << Text;
  return Arguments;
}

static void runAssertFail(Execution &E, ArrayRef<uint64_t> Args,
                          unsigned Lane) {
  LaneReader Memory(E, Lane);
  std::string Condition = Memory.string(Args[0]), File = Memory.string(Args[1]);
  E.fail(FaultKind::Trap,
         File + ":" + Twine(Args[2]) + ": assertion '" + Condition + "' failed",
         Lane);
}

static uint64_t runMalloc(Device &D, uint64_t Size) {
  std::optional<Buffer> Block =
      expectedToOptional(D.Global.allocate("a block from malloc", Size));
  if (!Block)
    return 0;
  D.Heap.push_back(Block->Address);
  return Block->Address;
}

static void runFree(Execution &E, uint64_t Address, unsigned Lane) {
  std::vector<uint64_t> &Heap = E.Device.Heap;
  if (auto Block = find(Heap, Address); Block != Heap.end()) {
    Heap.erase(Block);
    E.Device.Global.release(Address);
  } else if (Address) {
    E.fail(FaultKind::Undefined,
           "free of an address that malloc did not return, or a second time",
           Lane);
  }
}

uint64_t ptx::callRuntime(Execution &E, StringRef Name, ArrayRef<uint64_t> Args,
                          unsigned Lane) {
  if (Name == "vprintf" && Args.size() == 2)
    return runPrintf(E, Args[0], Args[1], Lane);
  if (Name == "malloc" && Args.size() == 1)
    return runMalloc(E.Device, Args[0]);
  if (Name == "free" && Args.size() == 1)
    runFree(E, Args[0], Lane);
  else if (Name == "__assertfail" && Args.size() == 5)
    runAssertFail(E, Args, Lane);
  else
    E.fail(FaultKind::Unsupported,
           "function '" + Name + "' is declared but not defined", Lane);
  return 0;
}
