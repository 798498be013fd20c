//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Runs a GPU kernel on the CPU. docs/emulator.md is the manual.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/AMDGPUProgram.h"
#include "Core/ArgumentSpec.h"
#include "Core/Fault.h"
#include "Core/InputFile.h"
#include "Core/Options.h"
#include "Core/Program.h"
#include "Hardware/HardwareProgram.h"
#include "Host/HostProgram.h"
#include "PTX/PTXProgram.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/WithColor.h"
#include <map>

using namespace llvm;
using namespace llvm::gpurun;

/// Of buffers, over all launches.
constexpr uint64_t MaxPrintedBytes = 256 << 20;

namespace {
enum ExitStatus { Success, BadInput, Faulted, Unsupported, OutOfSteps };

struct LoadedFile {
  std::unique_ptr<MemoryBuffer> Contents;
  std::unique_ptr<Program> Code;
};

/// Runs launches, and holds their output back until all have succeeded.
class Runner {
public:
  explicit Runner(Program &Code) : Code(Code) {}

  Error run(const LaunchOptions &Flags);
  void printLine(const Twine &Line) { Outputs["-"] += Line.str() + '\n'; }
  Error writeOutputs() const;

private:
  Error checkPrinted(const LaunchOptions &Flags, const Launch &L,
                     const DeviceMemory &Memory);

  Program &Code;
  /// By path; "-" is standard output.
  std::map<std::string, std::string> Outputs;
  uint64_t PrintedBytes = 0;
};
} // namespace

static ExitStatus statusOf(FaultKind Kind) {
  if (Kind == FaultKind::Unsupported)
    return Unsupported;
  return Kind == FaultKind::StepLimit ? OutOfSteps : Faulted;
}

/// Reports \p E, if it is a failure, as having happened at \p Place.
static ExitStatus report(Error E, const Twine &Place = "") {
  ExitStatus Status = Success;
  auto Print = [&](const ErrorInfoBase &Info, ExitStatus Cause) {
    WithColor::error(errs(), "llvm-gpu-run") << Place << Info.message() << '\n';
    Status = Cause;
  };
  handleAllErrors(
      std::move(E), [&](const Fault &F) { Print(F, statusOf(F.kind())); },
      [&](const ErrorInfoBase &Info) { Print(Info, BadInput); });
  return Status;
}

static Expected<LoadedFile> load(StringRef Path, bool OnHardware = false) {
  LoadedFile File;
  if (Error E = readInput(Path, MaxInputBytes).moveInto(File.Contents))
    return E;
  if (OnHardware) {
    if (Error E = loadOnHardware(*File.Contents).moveInto(File.Code))
      return E;
    return File;
  }
  Expected<ProgramSource> Source = identifyProgram(*File.Contents);
  if (!Source)
    return Source.takeError();
  auto *Load = Source->Kind == ProgramKind::CodeObject ? loadAMDGPU
               : Source->Kind == ProgramKind::PTX      ? loadPTX
                                                       : loadHost;
  if (Error E = Load(Source->Contents).moveInto(File.Code))
    return E;
  return File;
}

static ArrayRef<uint8_t> bufferOf(const Argument &Arg,
                                  const DeviceMemory &Memory) {
  return Memory.nearestBuffer(Arg.address())->Data;
}

/// Pads a last partial word with zeros.
static void appendWords(std::string &Text, ArrayRef<uint8_t> Bytes) {
  for (size_t Offset = 0; Offset < Bytes.size(); Offset += 4) {
    Text += Offset ? " 0x" : "0x";
    for (size_t I = Offset + 4; I-- != Offset;) {
      uint8_t Byte = I < Bytes.size() ? Bytes[I] : 0;
      Text += hexdigit(Byte >> 4, /*LowerCase=*/true);
      Text += hexdigit(Byte & 15, /*LowerCase=*/true);
    }
  }
  Text += '\n';
}

static void appendStatistics(std::string &Text, const Statistics &Stats) {
  raw_string_ostream OS(Text);
  json::OStream JSON(OS);
  JSON.object([&] { Stats.writeAttributes(JSON); });
  OS << '\n';
}

Error Runner::checkPrinted(const LaunchOptions &Flags, const Launch &L,
                           const DeviceMemory &Memory) {
  for (unsigned Index : Flags.Printed) {
    std::string Problem;
    if (Index >= L.Args.size())
      Problem = "there is no such argument; they count from 0";
    else if (!L.Args[Index].IsBuffer)
      Problem = "that argument is not a buffer";
    else if ((PrintedBytes += bufferOf(L.Args[Index], Memory).size()) >
             MaxPrintedBytes)
      Problem = "at most " + utostr(MaxPrintedBytes) + " bytes can be printed";
    if (!Problem.empty())
      return blameFlag("--print=" + Twine(Index), createStringError(Problem));
  }
  return Error::success();
}

Error Runner::run(const LaunchOptions &Flags) {
  DeviceMemory Memory;
  Launch L = Flags.Settings;
  for (auto [Index, Spec] : enumerate(Flags.ArgumentSpecs))
    if (Error E =
            buildArgument(Spec, Index, Memory).moveInto(L.Args.emplace_back()))
      return blameFlag("--arg=" + Spec, std::move(E));
  if (Error E = checkPrinted(Flags, L, Memory))
    return E;
  L.CollectStatistics = Flags.StatisticsFile.has_value();
  L.Trace.Stream = Flags.Trace ? &errs() : nullptr;

  Statistics Stats;
  if (Error E = Code.launch(L, Memory, Stats))
    return E;
  for (unsigned Index : Flags.Printed)
    appendWords(Outputs["-"], bufferOf(L.Args[Index], Memory));
  if (Flags.StatisticsFile)
    appendStatistics(Outputs[*Flags.StatisticsFile], Stats);
  return Error::success();
}

Error Runner::writeOutputs() const {
  for (const auto &Output : Outputs)
    if (Output.first != "-")
      if (Error E = writeToOutput(Output.first, [&](raw_ostream &OS) {
            OS << Output.second;
            return Error::success();
          }))
        return E;
  if (auto Standard = Outputs.find("-"); Standard != Outputs.end())
    outs() << Standard->second;
  return Error::success();
}

/// Prints a fault as one line of output; passes other errors on.
static Error printFault(Error E, Runner &R, ExitStatus &Status) {
  return handleErrors(std::move(E), [&](const Fault &F) {
    std::string Message = F.message();
    SmallVector<StringRef> Lines;
    StringRef(Message).split(Lines, "\n  ");
    R.printLine("error: " + join(Lines, "; "));
    Status = Status == Success ? statusOf(F.kind()) : Status;
  });
}

static ExitStatus runLaunchList(const Options &O, Runner &R) {
  const std::string &Path = *O.LaunchList;
  auto File = readInput(Path, MaxInputBytes);
  Expected<MemoryBufferRef> Text = File ? textOf(**File) : File.takeError();
  if (!Text)
    return report(Text.takeError(), Path + ": ");

  ExitStatus Status = Success;
  bool Launched = false;
  for (line_iterator Line(*Text); !Line.is_at_eof(); ++Line) {
    StringRef Words = Line->trim();
    if (Words.empty() || Words.starts_with("#"))
      continue;
    Launched = true;
    Expected<LaunchOptions> Flags = parseLaunchLine(Words, O.Defaults);
    Error E = Flags ? R.run(*Flags) : Flags.takeError();
    if (O.KeepGoing)
      E = printFault(std::move(E), R, Status);
    if (E)
      return report(std::move(E),
                    Path + ":" + Twine(Line.line_number()) + ": ");
  }
  if (!Launched)
    return report(createStringError("the file lists no launch"), Path + ": ");
  if (Error E = R.writeOutputs())
    return report(std::move(E));
  return Status;
}

static ExitStatus printCoverage(ArrayRef<std::string> Paths) {
  Coverage Total;
  for (const std::string &Path : Paths) {
    Expected<LoadedFile> File = load(Path);
    if (Error E = File ? File->Code->addCoverage(Total) : File.takeError())
      return report(std::move(E), Path + ": ");
  }
  Total.print(outs());
  return Success;
}

static ExitStatus runFile(const Options &O) {
  Expected<LoadedFile> File = load(O.Files.front(), O.Hardware);
  if (!File)
    return report(File.takeError(), O.Files.front() + ": ");
  if (O.ListKernels) {
    for (const std::string &Name : File->Code->kernels())
      outs() << Name << '\n';
    return Success;
  }
  Runner R(*File->Code);
  if (O.LaunchList)
    return runLaunchList(O, R);
  if (Error E = R.run(O.Defaults))
    return report(std::move(E));
  return report(R.writeOutputs());
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  Expected<Options> O = parseCommandLine(ArrayRef(Argv, Argc).drop_front());
  if (!O)
    return report(O.takeError());
  if (O->Help)
    printHelp(outs());
  else if (O->Version)
    cl::PrintVersionMessage();
  else
    return O->Coverage ? printCoverage(O->Files) : runFile(*O);
  return Success;
}
