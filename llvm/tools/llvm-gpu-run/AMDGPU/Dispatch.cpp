//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Follows "Kernel Dispatch" and "Initial Kernel Execution State" in LLVM's
/// AMDGPU user guide.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Dispatch.h"
#include "AMDGPU/Wave.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using namespace llvm::amdhsa;

/// The runtime aligns argument segments, and scalar loads rely on the padding.
constexpr uint64_t ArgumentPadding = 64;
constexpr uint64_t PacketBytes = 64, QueueBytes = 256;

static void store(const Buffer &B, uint64_t Offset, uint64_t Size,
                  uint64_t Value) {
  support::ulittle64_t Bytes(Value);
  memcpy(B.Data.data() + Offset, &Bytes, std::min<uint64_t>(Size, 8));
}

static unsigned dimensionsOf(const Launch &L) {
  return L.Grid.Z * L.Block.Z > 1 ? 3 : L.Grid.Y * L.Block.Y > 1 ? 2 : 1;
}

static Error checkShape(const Kernel &K, const Launch &L) {
  if (L.Block.count() > K.MaxLanesPerWorkgroup)
    return createStringError("kernel '" + K.Name + "' allows at most " +
                             Twine(K.MaxLanesPerWorkgroup) +
                             " lanes in a workgroup");
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    if (K.RequiredBlock && (*K.RequiredBlock)[Axis] != L.Block[Axis])
      return createStringError(
          "kernel '" + K.Name +
          "' requires --block=" + Twine(K.RequiredBlock->X) + "," +
          Twine(K.RequiredBlock->Y) + "," + Twine(K.RequiredBlock->Z));
    if (!isUInt<32>(uint64_t(L.Grid[Axis]) * L.Block[Axis]) ||
        (Axis && !isUInt<16>(L.Grid[Axis])))
      return createStringError("the grid is too large for a dispatch");
  }
  return Error::success();
}

static RegisterCounts countRegisters(const kernel_descriptor_t &KD,
                                     const Target &GPU, unsigned WaveSize) {
  unsigned VectorBlocks =
      1 + AMDHSA_BITS_GET(KD.compute_pgm_rsrc1,
                          COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT);
  unsigned Vector = VectorBlocks * (GPU.CDNA || WaveSize == 32 ? 8 : 4);
  if (!GPU.CDNA)
    return {reg::VCC, uint16_t(std::min(Vector, 256u)), 0};

  // One file holds the accumulators after the other vector registers.
  unsigned ScalarBlocks =
      1 + AMDHSA_BITS_GET(KD.compute_pgm_rsrc1,
                          COMPUTE_PGM_RSRC1_GRANULATED_WAVEFRONT_SGPR_COUNT);
  unsigned OffsetBlocks =
      1 + AMDHSA_BITS_GET(KD.compute_pgm_rsrc3,
                          COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET);
  unsigned Ordinary = std::min(4 * OffsetBlocks, Vector);
  return {uint16_t(std::min<unsigned>(8 * ScalarBlocks, reg::FlatScratch)),
          uint16_t(Ordinary), uint16_t(std::min(Vector - Ordinary, 256u))};
}

/// Without metadata, each argument follows the last at its natural alignment.
static std::vector<Parameter> inferParameters(const Launch &L) {
  std::vector<Parameter> Parameters;
  uint64_t Offset = 0;
  for (const gpurun::Argument &Arg : L.Args) {
    uint64_t Size = Arg.Bytes.size();
    Offset = alignTo(Offset, MinAlign(Size, 8));
    Parameters.push_back({"by_value", Offset, Size});
    Offset += Size;
  }
  return Parameters;
}

/// Services that need a host, such as printf and hostcall, get a null pointer.
static uint64_t hiddenValue(StringRef Kind, const Dispatch &D) {
  const Launch &L = D.Request;
  return StringSwitch<uint64_t>(Kind)
      .Case("hidden_block_count_x", L.Grid.X)
      .Case("hidden_block_count_y", L.Grid.Y)
      .Case("hidden_block_count_z", L.Grid.Z)
      .Case("hidden_group_size_x", L.Block.X)
      .Case("hidden_group_size_y", L.Block.Y)
      .Case("hidden_group_size_z", L.Block.Z)
      .Case("hidden_grid_dims", dimensionsOf(L))
      .Case("hidden_dynamic_lds_size", L.DynamicSharedBytes)
      .Case("hidden_shared_base", Hi_32(SharedAperture))
      .Case("hidden_private_base", Hi_32(PrivateAperture))
      .Case("hidden_queue_ptr", D.Queue.Address)
      .Default(0);
}

static Error writeArguments(Dispatch &D) {
  std::vector<Parameter> Parameters =
      D.Entry.Parameters ? *D.Entry.Parameters : inferParameters(D.Request);
  uint64_t SegmentBytes = D.Entry.Descriptor.kernarg_size;
  SmallVector<uint64_t> Sizes;
  for (const Parameter &P : Parameters) {
    SegmentBytes = std::max(SegmentBytes, P.Offset + P.Size);
    if (!P.isHidden())
      Sizes.push_back(P.Size);
  }
  if (Error E = D.Request.checkArguments(Sizes))
    return E;
  if (Error E = D.Memory
                    .allocate("the kernel arguments",
                              alignTo(SegmentBytes, ArgumentPadding),
                              /*Writable=*/false)
                    .moveInto(D.Arguments))
    return E;

  auto Arg = D.Request.Args.begin();
  for (const Parameter &P : Parameters) {
    if (P.isHidden()) {
      store(D.Arguments, P.Offset, P.Size, hiddenValue(P.Kind, D));
      continue;
    }
    ArrayRef<uint8_t> Bytes = Arg++->Bytes;
    if (P.Kind != "dynamic_shared_pointer" || P.Size != 4) {
      copy(Bytes, D.Arguments.Data.data() + P.Offset);
      continue;
    }
    // As in OpenCL, the caller gives the size and the kernel gets the address.
    D.LDSBytes = alignTo(D.LDSBytes, P.PointeeAlignment);
    store(D.Arguments, P.Offset, P.Size, D.LDSBytes);
    D.LDSBytes += support::endian::read32le(Bytes.data());
  }
  return Error::success();
}

/// An hsa_kernel_dispatch_packet_t, and the apertures of an amd_queue_t.
static void writePacket(const Dispatch &D) {
  constexpr unsigned KernelDispatchType = 2;
  const Launch &L = D.Request;
  store(D.Packet, 0, 2, KernelDispatchType);
  store(D.Packet, 2, 2, dimensionsOf(L));
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    store(D.Packet, 4 + 2 * Axis, 2, L.Block[Axis]);
    store(D.Packet, 12 + 4 * Axis, 4, L.Grid[Axis] * L.Block[Axis]);
  }
  store(D.Packet, 24, 4, D.PrivateBytes);
  store(D.Packet, 28, 4, D.LDSBytes);
  store(D.Packet, 32, 8, D.Image.Address + D.Entry.DescriptorAddress);
  store(D.Packet, 40, 8, D.Arguments.Address);
  store(D.Queue, 64, 4, Hi_32(SharedAperture));
  store(D.Queue, 68, 4, Hi_32(PrivateAperture));
}

static Error checkLimits(const Dispatch &D) {
  const kernel_descriptor_t &KD = D.Entry.Descriptor;
  const Target &GPU = D.Object.GPU;
  if (D.LDSBytes > GPU.MaxLDSBytes)
    return createStringError("the launch needs " + Twine(D.LDSBytes) +
                             " bytes of LDS, and " + GPU.Name + " has " +
                             Twine(GPU.MaxLDSBytes));
  if (KD.private_segment_fixed_size > MaxPrivateBytes)
    return createStringError("the kernel needs more than " +
                             Twine(MaxPrivateBytes) + " bytes of scratch");
  unsigned Length =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  unsigned Offset =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET);
  if (Length > 32 || 4 * (Offset + Length) > D.Arguments.Data.size())
    return createStringError("the descriptor preloads too many arguments");
  if (KD.compute_pgm_rsrc1 & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL)
    return createStringError("the FP16_OVFL mode is not implemented");
  return Error::success();
}

Error Dispatch::prepare() {
  if (Error E = checkShape(Entry, Request))
    return E;
  const kernel_descriptor_t &KD = Entry.Descriptor;
  WaveSize = Object.waveSize(Entry);
  Registers = countRegisters(KD, Object.GPU, WaveSize);
  LDSBytes = uint64_t(KD.group_segment_fixed_size) + Request.DynamicSharedBytes;
  PrivateBytes =
      KD.kernel_code_properties & KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK
          ? MaxPrivateBytes
          : KD.private_segment_fixed_size;

  if (Error E = Object.load(Memory).moveInto(Image))
    return E;
  if (Error E = Memory.allocate("the queue", QueueBytes, /*Writable=*/false)
                    .moveInto(Queue))
    return E;
  if (Error E =
          Memory
              .allocate("the dispatch packet", PacketBytes, /*Writable=*/false)
              .moveInto(Packet))
    return E;
  if (Error E = writeArguments(*this))
    return E;
  writePacket(*this);
  return checkLimits(*this);
}

static void setUserRegisters(const Dispatch &D, Wave &W) {
  const kernel_descriptor_t &KD = D.Entry.Descriptor;
  unsigned Next = 0;
  auto Add = [&](unsigned Property, uint64_t Value, unsigned Count = 2) {
    if (!(KD.kernel_code_properties & Property))
      return;
    W.writeScalar(Operand::scalar(Next, Count), Value);
    Next += Count;
  };
  constexpr uint64_t SwizzleEnable = uint64_t(1) << 63;
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER,
      ScratchAddress | SwizzleEnable);
  uint32_t IndexStride = (D.WaveSize == 64 ? 3 : 2) << 21, AddLaneId = 1 << 23;
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER,
      Make_64(IndexStride | AddLaneId, UINT32_MAX));
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, D.Packet.Address);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, D.Queue.Address);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR,
      D.Arguments.Address);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 0);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, ScratchAddress);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, D.PrivateBytes, 1);

  unsigned Length =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_LENGTH);
  unsigned Offset =
      AMDHSA_BITS_GET(KD.kernarg_preload, KERNARG_PRELOAD_SPEC_OFFSET);
  if (!Length)
    return;
  memcpy(&W.Scalars[Next], &D.Arguments.Data[4 * Offset], 4 * Length);
  // Firmware that preloads skips the code that stands in for it.
  W.PC += 256;
}

static void setSystemRegisters(const Dispatch &D, Wave &W, Dim3 Workgroup) {
  uint32_t Enabled = D.Entry.Descriptor.compute_pgm_rsrc2;
  if (D.Object.GPU.Generation >= 12) {
    bool HasZ = Enabled & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_Z;
    W.Scalars[reg::TTMP0 + 9] = Workgroup.X;
    W.Scalars[reg::TTMP0 + 7] = Workgroup.Y | (HasZ ? Workgroup.Z << 16 : 0);
    W.Scalars[reg::TTMP0 + 8] = W.Index << 25;
    return;
  }
  unsigned Next =
      AMDHSA_BITS_GET(Enabled, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (Enabled & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << Axis)
      W.Scalars[Next++] = Workgroup[Axis];
  if (Enabled & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    W.Scalars[Next++] = uint32_t(W.Index == 0) << 31 | D.wavesPerWorkgroup();
  if (Enabled & COMPUTE_PGM_RSRC2_ENABLE_PRIVATE_SEGMENT &&
      !D.Object.GPU.hasArchitectedScratch())
    W.Scalars[Next] = W.scratchAddress() - ScratchAddress;
}

static void setWorkItemIds(const Dispatch &D, Wave &W) {
  unsigned LastAxis =
      AMDHSA_BITS_GET(D.Entry.Descriptor.compute_pgm_rsrc2,
                      COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID);
  uint64_t First = uint64_t(W.Index) * D.WaveSize;
  unsigned Count =
      std::min<uint64_t>(D.WaveSize, D.Request.Block.count() - First);
  W.setExec(lowMask(Count));
  for (unsigned Lane = 0; Lane != Count; ++Lane) {
    Dim3 Id = D.Request.Block.unflatten(First + Lane);
    W.row(reg::V0)[Lane] = Id.X;
    for (unsigned Axis = 1; Axis <= std::min(LastAxis, 2u); ++Axis) {
      if (D.Object.GPU.hasPackedWorkItemId())
        W.row(reg::V0)[Lane] |= Id[Axis] << 10 * Axis;
      else
        W.row(reg::V0 + Axis)[Lane] = Id[Axis];
    }
  }
}

/// The MODE register's first ten bits.
static uint32_t initialMode(uint32_t Resources) {
  uint32_t Mode =
      Resources >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT & 0xff;
  if (Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    Mode |= ModeRegister::DX10Clamp;
  if (Resources & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    Mode |= ModeRegister::IEEE;
  return Mode;
}

void Dispatch::startWave(Wave &W, Dim3 Workgroup) const {
  const kernel_descriptor_t &KD = Entry.Descriptor;
  W.reset();
  W.PC = Entry.DescriptorAddress + KD.kernel_code_entry_byte_offset;
  W.Mode.set(initialMode(KD.compute_pgm_rsrc1), Object.GPU);
  setUserRegisters(*this, W);
  setSystemRegisters(*this, W, Workgroup);
  setWorkItemIds(*this, W);
}
