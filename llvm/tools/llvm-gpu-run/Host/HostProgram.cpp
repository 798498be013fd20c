//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Loads a module, and sets up a kernel's arguments.
///
//===----------------------------------------------------------------------===//

#include "Host/HostProgram.h"
#include "Host/Code.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;
using support::endian::write16le;
using support::endian::write32le;

namespace {

constexpr const char *StrictVariable = "LLVM_GPU_RUN_STRICT";
constexpr const char *WaveSizeVariable = "LLVM_GPU_RUN_WAVE_SIZE";
constexpr uint64_t HiddenArgumentBytes = 256, DispatchPacketBytes = 64;

class HostProgram : public Program {
public:
  Error load(MemoryBufferRef File);
  std::vector<std::string> kernels() const override;

private:
  Error run(const Launch &L, DeviceMemory &Memory, Statistics &) override;
  Error settleTarget();
  Expected<unsigned> waveSize(const Function &Kernel) const;

  LLVMContext Context;
  std::unique_ptr<Module> M;
};

} // namespace

static bool isKernel(const Function &F) {
  return !F.isDeclaration() &&
         (F.getCallingConv() == CallingConv::AMDGPU_KERNEL ||
          F.getCallingConv() == CallingConv::PTX_Kernel);
}

/// Files written for llc often leave the target to its command line.
Error HostProgram::settleTarget() {
  auto Kernel = find_if(*M, isKernel);
  if (Kernel == M->end())
    return createStringError("the module defines no GPU kernel");
  if (M->getTargetTriple().empty())
    M->setTargetTriple(
        Triple(Kernel->getCallingConv() == CallingConv::PTX_Kernel
                   ? "nvptx64-nvidia-cuda"
                   : "amdgcn-amd-amdhsa"));
  const Triple &Target = M->getTargetTriple();
  if (!Target.isAMDGCN() && Target.getArch() != Triple::nvptx64)
    return createStringError("the module is for " + Target.str() +
                             ", not for amdgcn or nvptx64");
  M->setDataLayout(Target.computeDataLayout());
  return Error::success();
}

Error HostProgram::load(MemoryBufferRef File) {
  // The parser needs a null byte after the text.
  auto Copy = MemoryBuffer::getMemBufferCopy(File.getBuffer());
  SMDiagnostic Problem;
  M = parseIR(*Copy, Problem, Context);
  if (!M && Problem.getLineNo() > 0)
    return createStringError("line " + Twine(Problem.getLineNo()) + ": " +
                             Problem.getMessage());
  if (!M)
    return createStringError(Problem.getMessage());
  if (Error E = settleTarget())
    return E;
  std::string Findings;
  raw_string_ostream OS(Findings);
  if (verifyModule(*M, &OS))
    return createStringError("the IR is invalid: " +
                             StringRef(Findings).trim());
  return Error::success();
}

std::vector<std::string> HostProgram::kernels() const {
  std::vector<std::string> Names;
  for (const Function &F : make_filter_range(*M, isKernel))
    Names.push_back(F.getName().str());
  return Names;
}

Expected<unsigned> HostProgram::waveSize(const Function &Kernel) const {
  if (!M->getTargetTriple().isAMDGCN())
    return 32;
  StringRef Features =
      Kernel.getFnAttribute("target-features").getValueAsString();
  if (Features.contains("+wavefrontsize64"))
    return 64;
  if (Features.contains("+wavefrontsize32"))
    return 32;
  if (auto Size = sys::Process::GetEnv(WaveSizeVariable)) {
    if (*Size != "32" && *Size != "64")
      return createStringError(Twine(WaveSizeVariable) + " must be 32 or 64");
    return *Size == "32" ? 32 : 64;
  }
  AMDGPU::GPUKind GPU = AMDGPU::parseArchAMDGCN(
      Kernel.getFnAttribute("target-cpu").getValueAsString());
  return AMDGPU::getArchAttrAMDGCN(GPU) & AMDGPU::FEATURE_WAVE32 ? 32 : 64;
}

/// Fills in the fields that device libraries read the launch's shape from, in
/// the hidden arguments of code object version 5 and in the HSA packet.
static void describeLaunch(const Launch &L, uint8_t *Hidden, uint8_t *Packet) {
  unsigned Dimensions = 1;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    write32le(Hidden + 4 * Axis, L.Grid[Axis]);
    write16le(Hidden + 12 + 2 * Axis, L.Block[Axis]);
    write16le(Packet + 4 + 2 * Axis, L.Block[Axis]);
    write32le(Packet + 12 + 4 * Axis, L.Grid[Axis] * L.Block[Axis]);
    if (L.Grid[Axis] > 1 || L.Block[Axis] > 1)
      Dimensions = Axis + 1;
  }
  write16le(Hidden + 64, Dimensions);
  write32le(Hidden + 120, L.DynamicSharedBytes);
  write16le(Packet + 2, Dimensions);
}

/// Lays the arguments out in memory and returns the parameters' values.
static Expected<Scalars> passArguments(Session &S, const Function &Kernel) {
  SmallVector<uint64_t> Sizes, Offsets;
  uint64_t End = 0;
  for (const llvm::Argument &Parameter : Kernel.args()) {
    Type *InMemory = Parameter.getPointeeInMemoryValueType();
    Type *T = InMemory ? InMemory : Parameter.getType();
    if (T->isPointerTy() && T->getPointerAddressSpace() == SharedSpace)
      return createStringError("the host engine cannot pass a pointer to "
                               "shared memory as a kernel argument");
    Sizes.push_back(S.DL.getTypeAllocSize(T));
    Offsets.push_back(alignTo(
        End, S.DL.getValueOrABITypeAlignment(
                 InMemory ? Parameter.getParamAlign() : std::nullopt, T)));
    End = Offsets.back() + Sizes.back();
  }
  if (Error E = S.L.checkArguments(Sizes))
    return E;
  uint64_t Hidden = alignTo(End, 8);
  uint64_t Packet = alignTo(Hidden + HiddenArgumentBytes, DispatchPacketBytes);
  Expected<Buffer> Segment =
      S.Device.allocate("the kernel's arguments", Packet + DispatchPacketBytes,
                        /*Writable=*/false);
  if (!Segment)
    return Segment.takeError();
  uint8_t *Data = Segment->Data.data();
  describeLaunch(S.L, Data + Hidden, Data + Packet);
  S.Arguments = Segment->Address;
  S.HiddenArguments = S.Arguments + Hidden;
  S.DispatchPacket = S.Arguments + Packet;

  Scalars Values;
  for (auto [Parameter, Given, Offset] :
       zip(Kernel.args(), S.L.Args, Offsets)) {
    copy(Given.Bytes, Data + Offset);
    Layout Shape(Parameter.getType(), S.DL);
    Values.resize(Values.size() + Shape.Fields.size());
    if (Parameter.hasPointeeInMemoryValueAttr())
      Values.back() = {truncated(Shape.Fields[0].Width, S.Arguments + Offset)};
    else
      decode(Data + Offset, Shape, Values.end() - Shape.Fields.size());
  }
  return Values;
}

Error HostProgram::run(const Launch &L, DeviceMemory &Memory, Statistics &) {
  if (L.CollectStatistics || L.Trace.Stream)
    return createStringError("--stats and --trace need machine code, not IR");
  const Function &Kernel = *M->getFunction(L.Kernel);
  Expected<unsigned> WaveSize = waveSize(Kernel);
  if (!WaveSize)
    return WaveSize.takeError();
  bool Strict = sys::Process::GetEnv(StrictVariable).value_or("0") != "0";
  Session S(*M, L, Memory, *WaveSize, Strict);
  Expected<Scalars> Arguments = passArguments(S, Kernel);
  return Arguments ? runGrid(S, Kernel, *Arguments) : Arguments.takeError();
}

Expected<std::unique_ptr<Program>> gpurun::loadHost(MemoryBufferRef File) {
  auto Loaded = std::make_unique<HostProgram>();
  if (Error E = Loaded->load(File))
    return E;
  return Loaded;
}
