//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The state that the work-items of a launch share: memory, and the first
/// fault.
///
/// Every variable, buffer and alloca is an object of its own, far from the
/// others. In strict mode each byte also records whether its value is
/// determined and who touched it last, which finds uninitialized reads and data
/// races.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_HOST_MACHINE_H
#define LLVM_TOOLS_LLVM_GPU_RUN_HOST_MACHINE_H

#include "Core/DeviceMemory.h"
#include "Core/Fault.h"
#include "Host/Scalar.h"
#include <array>
#include <deque>
#include <memory>

namespace llvm::gpurun::host {

/// The two targets number these alike. The last two are AMDGPU's alone.
enum AddressSpace : unsigned {
  FlatSpace = 0,
  SharedSpace = 3,
  PrivateSpace = 5,
  BufferSpace = 7,
  DescriptorSpace = 8,
};

/// Shared and private pointers are offsets into these windows of flat memory.
constexpr uint64_t SharedWindow = 0x6000'0000'0000;
constexpr uint64_t PrivateWindow = 0x7000'0000'0000;
constexpr uint64_t FunctionWindow = 0x5800'0000'0000;

constexpr uint64_t windowOf(unsigned Space) {
  return Space == SharedSpace    ? SharedWindow
         : Space == PrivateSpace ? PrivateWindow
                                 : 0;
}
constexpr bool isInWindow(uint64_t Address, uint64_t Window) {
  return (Address - Window) >> 32 == 0;
}

struct ByteHistory {
  struct Touch {
    /// Zero if there has been none. Each barrier starts a new epoch.
    uint32_t Epoch = 0;
    /// Within the workgroup, or Several.
    uint16_t Item = 0;
  };
  static constexpr uint16_t Several = 0xffff;

  Touch Read, Write;
  /// Nonzero if the last write commutes with others that have the same tag.
  uint8_t CommutingTag = 0;
  bool Exact = false;
};

struct Object {
  static constexpr unsigned PageBytes = 128;

  uint64_t Address;
  MutableArrayRef<uint8_t> Data;
  /// Null for global memory, which DeviceMemory owns.
  std::unique_ptr<uint8_t[]> Storage;
  std::vector<std::unique_ptr<std::array<ByteHistory, PageBytes>>> Pages;

  bool isGlobal() const { return !Storage; }
  ByteHistory &history(uint64_t Offset);
};

/// The objects in the shared window, or in one work-item's private window.
class Window {
public:
  Window(uint64_t Base, uint64_t Limit) : Base(Base), Limit(Limit) {}

  /// Returns the flat address, or 0 if the window is full.
  uint64_t push(uint64_t Size);
  void popTo(size_t Count);
  size_t size() const { return Objects.size(); }
  Object *nearest(uint64_t Address);
  /// Makes every object uninitialized again.
  void forget();

private:
  static constexpr unsigned SlotBits = 20;

  uint64_t Base, Limit, Used = 0;
  std::vector<Object> Objects;
};

/// Who accesses memory.
struct Accessor {
  /// Within the workgroup.
  unsigned Index = 0;
  Window Private{PrivateWindow, MaxPrivateBytes};
};

/// Bytes that an access was allowed to touch.
struct Span {
  Object *In = nullptr;
  uint64_t Offset = 0;
  /// Whether other work-items' atomics may come before or after this one.
  bool Contended = false;

  explicit operator bool() const { return In; }
  uint8_t *data() const { return In->Data.data() + Offset; }
};

class Machine {
public:
  struct Failure {
    FaultKind Kind;
    std::string Detail;
  };

  Machine(DeviceMemory &Device, bool Strict) : Device(Device), Strict(Strict) {}

  DeviceMemory &Device;
  const bool Strict;
  Window Shared{SharedWindow, MaxSharedBytes};
  std::optional<Failure> Failed;

  /// Stops the launch after the current instruction.
  void fail(FaultKind Kind, const Twine &Detail);
  /// In strict mode, fails if \p Value, described by \p What, is left open.
  void requireExact(const Scalar &Value, const char *What);

  void startWorkgroup();
  void passBarrier() { ++Epoch; }

  /// Checks an access. Returns an empty span, having failed, if it is invalid.
  Span access(Accessor &Who, const Scalar &Pointer, unsigned Space,
              uint64_t Size, uint64_t Alignment, Access Kind,
              uint8_t CommutingTag = 0);
  void read(Span From, const Layout &L, Scalar *Values);
  void write(Span To, const Layout &L, const Scalar *Values);
  void copy(Span To, Span From, uint64_t Size);
  void fill(Span To, const Scalar &Byte, uint64_t Size);

  /// Whether both pointers are in, or just past the end of, one object.
  bool inSameObject(Accessor &Who, const APInt &A, const APInt &B,
                    unsigned Space);

private:
  Object *nearest(Accessor &Who, uint64_t Address);
  bool isOrdered(ByteHistory::Touch Earlier, unsigned Item) const;
  void recordAccess(Span &S, unsigned Item, uint64_t Size, Access Kind,
                    uint8_t CommutingTag);
  bool isExact(Span S, uint64_t Begin, uint64_t End) const;
  void setExact(Span S, uint64_t Begin, uint64_t End, bool Exact);

  std::deque<Object> Globals;
  uint32_t Epoch = 0, WorkgroupEpoch = 0;
};

/// These two make no check, as the host does before a launch.
void decode(const uint8_t *Data, const Layout &L, Scalar *Values);
void encode(uint8_t *Data, const Layout &L, const Scalar *Values);

} // namespace llvm::gpurun::host

#endif // LLVM_TOOLS_LLVM_GPU_RUN_HOST_MACHINE_H
