//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/Options.h"
#include "Core/ArgumentSpec.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/StringSaver.h"
#include <limits>

using namespace llvm;
using namespace llvm::gpurun;

template <typename T> static Error setNumber(T &Target, StringRef Text) {
  return parseUnsigned(Text, std::numeric_limits<T>::max()).moveInto(Target);
}

static Error setExtent(Dim3 &Extent, StringRef Text) {
  SmallVector<StringRef, 3> Fields;
  Text.split(Fields, ',');
  if (Fields.size() > 3)
    return createStringError("expected at most three dimensions");
  Extent = {};
  uint32_t *Axes[] = {&Extent.X, &Extent.Y, &Extent.Z};
  for (auto [Field, Axis] : zip_first(Fields, Axes))
    if (Error E = setNumber(*Axis, Field))
      return E;
  return Error::success();
}

static Error setTrace(Options &O, StringRef Text) {
  O.Defaults.Trace = true;
  TraceRequest &Trace = O.Defaults.Settings.Trace = {};
  if (Text.empty())
    return Error::success();
  auto [Workgroup, Wave] = Text.split(':');
  if (Error E = setNumber(Trace.Workgroup, Workgroup))
    return E;
  return Text.contains(':') ? setNumber(Trace.Wave, Wave) : Error::success();
}

template <typename T, typename U> static Error set(T &Target, U Value) {
  Target = std::move(Value);
  return Error::success();
}

template <bool Options::*Switch> static Error turnOn(Options &O, StringRef) {
  return set(O.*Switch, true);
}

namespace {
struct Flag {
  StringLiteral Name;
  /// "=VALUE", "[=VALUE]" or empty.
  StringLiteral Syntax;
  StringLiteral Help;
  Error (*Apply)(Options &, StringRef Value);
};
} // namespace

static const Flag LaunchFlags[] = {
    {"kernel", "=NAME", "the kernel, if the file has several",
     [](Options &O, StringRef V) {
       return set(O.Defaults.Settings.Kernel, V.str());
     }},
    {"grid", "=X[,Y[,Z]]", "workgroups (default 1)",
     [](Options &O, StringRef V) {
       return setExtent(O.Defaults.Settings.Grid, V);
     }},
    {"block", "=X[,Y[,Z]]", "lanes in a workgroup (default 1)",
     [](Options &O, StringRef V) {
       return setExtent(O.Defaults.Settings.Block, V);
     }},
    {"shared", "=BYTES", "dynamic shared memory",
     [](Options &O, StringRef V) {
       return setNumber(O.Defaults.Settings.DynamicSharedBytes, V);
     }},
    {"arg", "=KIND:VALUE", "the next kernel argument; see below",
     [](Options &O, StringRef V) {
       return set(O.Defaults.ArgumentSpecs.emplace_back(), V.str());
     }},
    {"print", "=N", "print argument N's buffer as a line of 32-bit words",
     [](Options &O, StringRef V) {
       return setNumber(O.Defaults.Printed.emplace_back(), V);
     }},
    {"stats", "[=FILE]", "write counts and a cycle estimate as a line of JSON",
     [](Options &O, StringRef V) {
       return set(O.Defaults.StatisticsFile, V.empty() ? "-" : V.str());
     }},
    {"trace", "[=GROUP[:WAVE]]", "trace a wave to standard error (default 0:0)",
     setTrace},
    {"max-steps", "=N", "instructions that a workgroup may execute",
     [](Options &O, StringRef V) {
       return setNumber(O.Defaults.Settings.StepLimit, V);
     }},
};

static const Flag ToolFlags[] = {
    {"launches", "=FILE", "run a launch for each line of flags in FILE",
     [](Options &O, StringRef V) { return set(O.LaunchList, V.str()); }},
    {"keep-going", "", "print a listed launch's fault as a line, and go on",
     turnOn<&Options::KeepGoing>},
    {"hardware", "", "run a cubin or PTX on an NVIDIA GPU; --stats times it",
     turnOn<&Options::Hardware>},
    {"coverage", "", "count the files' implemented and missing instructions",
     turnOn<&Options::Coverage>},
    {"list-kernels", "", "print the names of the file's kernels",
     turnOn<&Options::ListKernels>},
    {"help", "", "print this text", turnOn<&Options::Help>},
    {"version", "", "print the version", turnOn<&Options::Version>},
};

static const Flag *findFlag(ArrayRef<Flag> Flags, StringRef Name) {
  const Flag *Found =
      find_if(Flags, [&](const Flag &F) { return F.Name == Name; });
  return Found == Flags.end() ? nullptr : Found;
}

/// Applies the flag at the front of \p Words, and consumes it and its value.
static Error applyFlag(Options &O, ArrayRef<const char *> &Words,
                       bool LaunchOnly) {
  StringRef Word = Words.consume_front();
  auto [Name, Value] = Word.ltrim('-').split('=');
  const Flag *F = findFlag(LaunchFlags, Name);
  if (!F && !LaunchOnly)
    F = findFlag(ToolFlags, Name == "h" ? "help" : Name);
  if (!F || !Word.starts_with("-"))
    return createStringError(LaunchOnly ? "not a flag of a launch"
                                        : "unknown flag; see --help");
  if (F->Syntax.empty() && Word.contains('='))
    return createStringError("takes no value");
  if (F->Syntax.starts_with("=")) {
    if (!Word.contains('=') && !Words.empty())
      Value = Words.consume_front();
    if (Value.empty())
      return createStringError("expected --" + F->Name + F->Syntax);
  }
  return F->Apply(O, Value);
}

static Error applyWords(Options &O, ArrayRef<const char *> Words,
                        bool LaunchOnly) {
  while (!Words.empty()) {
    StringRef Word = Words.front();
    if (!LaunchOnly && (Word == "-" || !Word.starts_with("-")))
      O.Files.push_back(Words.consume_front());
    else if (Error E = applyFlag(O, Words, LaunchOnly))
      return blameFlag(Word, std::move(E));
  }
  return Error::success();
}

Error gpurun::blameFlag(const Twine &Flag, Error Cause) {
  constexpr size_t Longest = 200;
  std::string Text = Flag.str();
  if (Text.size() > Longest)
    Text.replace(Longest, std::string::npos, "...");
  return createStringError(Text + ": " + toString(std::move(Cause)));
}

Expected<Options> gpurun::parseCommandLine(ArrayRef<const char *> Words) {
  Options O;
  if (Error E = applyWords(O, Words, /*LaunchOnly=*/false))
    return E;
  if (O.Help || O.Version)
    return O;
  if (O.Files.empty())
    return createStringError("no input file; see --help");
  if (O.Files.size() > 1 && !O.Coverage)
    return createStringError("expected one input file, but found '" +
                             O.Files[0] + "' and '" + O.Files[1] + "'");
  if (O.Coverage + O.ListKernels + O.LaunchList.has_value() > 1)
    return createStringError(
        "--coverage, --list-kernels and --launches exclude one another");
  if (O.KeepGoing && !O.LaunchList)
    return createStringError("--keep-going needs --launches");
  return O;
}

Expected<LaunchOptions> gpurun::parseLaunchLine(StringRef Line,
                                                const LaunchOptions &Defaults) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Line, Saver, Words);
  Options O;
  O.Defaults = Defaults;
  if (Error E = applyWords(O, Words, /*LaunchOnly=*/true))
    return E;
  return std::move(O.Defaults);
}

static void printFlags(raw_ostream &OS, ArrayRef<Flag> Flags) {
  for (const Flag &F : Flags)
    OS << "  --" << left_justify((F.Name + F.Syntax).str(), 22) << F.Help
       << '\n';
}

void gpurun::printHelp(raw_ostream &OS) {
  OS << "Runs a kernel on the CPU. FILE is a linked AMDGPU code object, PTX, "
        "or LLVM IR\nfor either target.\n\n"
        "Usage: llvm-gpu-run FILE [FLAGS]\n\nFlags of a launch:\n";
  printFlags(OS, LaunchFlags);
  OS << "\nOther flags:\n";
  printFlags(OS, ToolFlags);
  OS << R"(
Arguments that point to a new buffer:
  zeros:BYTES
  words:W,...                 32-bit integers
  file:PATH
  random:BYTES[:KIND[:SEED]]  KIND is bits, f16, bf16, f32, f64 or belowN
Arguments passed by value:
  i8:N  i16:N  i32:N  i64:N  f16:X  bf16:X  f32:X  f64:X
  bytes:HEX                   a structure's bytes, in memory order

Exit status: 1 bad input, 2 fault, 3 unsupported instruction, 4 step limit.
)";
}
