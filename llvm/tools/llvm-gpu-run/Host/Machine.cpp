//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checked access to memory.
///
//===----------------------------------------------------------------------===//

#include "Host/Machine.h"
#include "llvm/ADT/Sequence.h"
#include <cstring>

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::host;

ByteHistory &Object::history(uint64_t Offset) {
  if (Pages.empty())
    Pages.resize(divideCeil(Data.size(), PageBytes));
  auto &Page = Pages[Offset / PageBytes];
  if (!Page)
    Page = std::make_unique<std::array<ByteHistory, PageBytes>>();
  return (*Page)[Offset % PageBytes];
}

uint64_t Window::push(uint64_t Size) {
  if (Size > Limit - Used || Objects.size() >> (32 - SlotBits))
    return 0;
  Used += Size;
  // A quarter of the way into its slot, so that underruns are near it too.
  uint64_t Address = Base + (Objects.size() << SlotBits) + (1 << SlotBits) / 4;
  auto Storage = std::make_unique<uint8_t[]>(Size);
  MutableArrayRef<uint8_t> Data(Storage.get(), Size);
  Objects.push_back({Address, Data, std::move(Storage), {}});
  return Address;
}

void Window::popTo(size_t Count) {
  for (; Objects.size() > Count; Objects.pop_back())
    Used -= Objects.back().Data.size();
}

Object *Window::nearest(uint64_t Address) {
  uint64_t Slot = (Address - Base) >> SlotBits;
  return Slot < Objects.size() ? &Objects[Slot] : nullptr;
}

void Window::forget() {
  for (Object &O : Objects) {
    llvm::fill(O.Data, 0);
    O.Pages.clear();
  }
}

void Machine::fail(FaultKind Kind, const Twine &Detail) {
  if (!Failed)
    Failed = {Kind, Detail.str()};
}

void Machine::requireExact(const Scalar &Value, const char *What) {
  if (Strict && !Value.isExact())
    fail(FaultKind::Undefined, Twine("the IR does not determine ") + What);
}

void Machine::startWorkgroup() {
  WorkgroupEpoch = ++Epoch;
  Shared.forget();
}

static uint64_t flatAddress(const APInt &Pointer, unsigned Space) {
  // A buffer pointer is a descriptor, which starts with a base, and an offset.
  if (Space == BufferSpace && Pointer.getBitWidth() > 64)
    return Pointer.extractBitsAsZExtValue(48, 32) +
           Pointer.extractBitsAsZExtValue(32, 0);
  return windowOf(Space) + Pointer.getLimitedValue();
}

Object *Machine::nearest(Accessor &Who, uint64_t Address) {
  if (isInWindow(Address, SharedWindow))
    return Shared.nearest(Address);
  if (isInWindow(Address, PrivateWindow))
    return Who.Private.nearest(Address);
  const Buffer *Near = Device.nearestBuffer(Address);
  if (!Near)
    return nullptr;
  for (const Buffer &New : Device.buffers().drop_front(Globals.size()))
    Globals.push_back({New.Address, New.Data, nullptr, {}});
  return &Globals[Near - Device.buffers().data()];
}

bool Machine::inSameObject(Accessor &Who, const APInt &A, const APInt &B,
                           unsigned Space) {
  uint64_t First = flatAddress(A, Space), Second = flatAddress(B, Space);
  Object *O = nearest(Who, First);
  return First == Second || (O && First - O->Address <= O->Data.size() &&
                             Second - O->Address <= O->Data.size());
}

Span Machine::access(Accessor &Who, const Scalar &Pointer, unsigned Space,
                     uint64_t Size, uint64_t Alignment, Access Kind,
                     uint8_t CommutingTag) {
  requireExact(Pointer, "the address");
  if (Space == BufferSpace && Pointer.Bits.getBitWidth() > 64 &&
      !DeviceMemory::isInBounds(Pointer.Bits.extractBitsAsZExtValue(32, 0),
                                Size,
                                Pointer.Bits.extractBitsAsZExtValue(32, 96)))
    fail(FaultKind::Unsupported,
         "an access beyond a buffer descriptor's range");
  uint64_t Address = flatAddress(Pointer.Bits, Space);
  Object *O = nearest(Who, Address);
  Span S = {O, O ? Address - O->Address : 0};
  if (!O || O->isGlobal()) {
    if (!Device.translate(Address, Size, Kind))
      fail(FaultKind::OutOfBounds, Device.explainRefusal(Address, Size, Kind));
  } else if (!DeviceMemory::isInBounds(S.Offset, Size, O->Data.size())) {
    const char *Region =
        isInWindow(Address, SharedWindow) ? "a shared variable" : "an alloca";
    fail(FaultKind::OutOfBounds,
         explainOutOfBounds(Region, S.Offset, Size, O->Data.size(), Kind));
  }
  if (Address & (Alignment - 1))
    fail(FaultKind::Misaligned,
         explainMisalignment(Address, Size, Alignment, Kind));
  if (Strict && !Failed)
    recordAccess(S, Who.Index, Size, Kind, CommutingTag);
  return Failed ? Span() : S;
}

bool Machine::isOrdered(ByteHistory::Touch Earlier, unsigned Item) const {
  return !Earlier.Epoch || (Earlier.Epoch >= WorkgroupEpoch &&
                            (Earlier.Epoch < Epoch || Earlier.Item == Item));
}

void Machine::recordAccess(Span &S, unsigned Item, uint64_t Size, Access Kind,
                           uint8_t CommutingTag) {
  for (uint64_t I = 0; I != Size; ++I) {
    ByteHistory &Byte = S.In->history(S.Offset + I);
    bool Commutes = CommutingTag && CommutingTag == Byte.CommutingTag;
    bool AfterWrite = isOrdered(Byte.Write, Item);
    if ((!AfterWrite && !Commutes) ||
        (Kind == Access::Write && !isOrdered(Byte.Read, Item)))
      return fail(FaultKind::Undefined,
                  "a race with another work-item's access to the same memory");
    S.Contended |= !AfterWrite;
    ByteHistory::Touch &Last = Kind == Access::Write ? Byte.Write : Byte.Read;
    if (isOrdered(Last, Item))
      Last = {Epoch, uint16_t(Item)};
    else
      Last.Item = ByteHistory::Several;
    if (Kind == Access::Write)
      Byte.CommutingTag = CommutingTag;
  }
}

bool Machine::isExact(Span S, uint64_t Begin, uint64_t End) const {
  // Global memory starts exact, and setExact keeps it so.
  if (!Strict || S.In->isGlobal())
    return true;
  return all_of(seq(Begin, End),
                [&](uint64_t I) { return S.In->history(S.Offset + I).Exact; });
}

void Machine::setExact(Span S, uint64_t Begin, uint64_t End, bool Exact) {
  if (!Strict)
    return;
  if (S.In->isGlobal())
    return requireExact(exactIf(Exact, APInt()),
                        "the value stored to global memory");
  for (uint64_t I = Begin; I != End; ++I)
    S.In->history(S.Offset + I).Exact = Exact;
}

static std::pair<uint64_t, uint64_t> bytesOf(Layout::Field F) {
  return {F.BitOffset / 8, divideCeil(F.BitOffset + F.Width, 8)};
}

void host::decode(const uint8_t *Data, const Layout &L, Scalar *Values) {
  for (Layout::Field F : L.Fields) {
    auto [Begin, End] = bytesOf(F);
    APInt Bytes((End - Begin) * 8, 0);
    LoadIntFromMemory(Bytes, Data + Begin, End - Begin);
    *Values++ = {Bytes.extractBits(F.Width, F.BitOffset % 8)};
  }
}

void Machine::read(Span From, const Layout &L, Scalar *Values) {
  decode(From.data(), L, Values);
  for (auto [I, F] : enumerate(L.Fields))
    if (auto [Begin, End] = bytesOf(F); !isExact(From, Begin, End))
      Values[I].Known = Certainty::Unknown;
}

void host::encode(uint8_t *Data, const Layout &L, const Scalar *Values) {
  for (Layout::Field F : L.Fields) {
    auto [Begin, End] = bytesOf(F);
    unsigned Size = End - Begin, Shift = F.BitOffset % 8;
    APInt Bytes = Values++->Bits.zext(Size * 8) << Shift;
    // A field that starts inside a byte follows another in a packed vector.
    Bytes |= Data[Begin] & maskTrailingOnes<uint8_t>(Shift);
    StoreIntToMemory(Bytes, Data + Begin, Size);
  }
}

void Machine::write(Span To, const Layout &L, const Scalar *Values) {
  encode(To.data(), L, Values);
  for (Layout::Field F : L.Fields) {
    auto [Begin, End] = bytesOf(F);
    bool SharesOpenByte = F.BitOffset % 8 && !isExact(To, Begin, Begin + 1);
    setExact(To, Begin, End, Values++->isExact() && !SharesOpenByte);
  }
}

void Machine::copy(Span To, Span From, uint64_t Size) {
  std::memmove(To.data(), From.data(), Size);
  bool Backwards = To.data() > From.data();
  for (uint64_t N = 0; Strict && N != Size; ++N) {
    uint64_t I = Backwards ? Size - 1 - N : N;
    setExact(To, I, I + 1, isExact(From, I, I + 1));
  }
}

void Machine::fill(Span To, const Scalar &Byte, uint64_t Size) {
  std::memset(To.data(), Byte.value(), Size);
  setExact(To, 0, Size, Byte.isExact());
}
