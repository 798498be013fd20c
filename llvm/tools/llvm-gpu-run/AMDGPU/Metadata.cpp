//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The keys are those of code object versions 3 to 6.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/Metadata.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using msgpack::DocNode;
using msgpack::Type;

static Error malformed(const Twine &What) {
  return createStringError("malformed metadata: " + What);
}

/// Reads one value. msgpack::Document crashes on a key that is not a scalar.
static bool hasOnlyStringKeys(msgpack::Reader &Reader, bool IsKey = false,
                              unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 32;
  msgpack::Object Value;
  if (!expectedToOptional(Reader.read(Value)).value_or(false) ||
      Depth > MaxDepth)
    return false;
  if (Value.Kind != Type::Map && Value.Kind != Type::Array)
    return !IsKey || Value.Kind == Type::String;
  for (size_t Index = 0; Index != Value.Length; ++Index)
    if ((Value.Kind == Type::Map &&
         !hasOnlyStringKeys(Reader, /*IsKey=*/true, Depth + 1)) ||
        !hasOnlyStringKeys(Reader, /*IsKey=*/false, Depth + 1))
      return false;
  return !IsKey;
}

static DocNode *findEntry(DocNode &Map, StringRef Key, Type Kind) {
  if (Map.isEmpty() || !Map.isMap())
    return nullptr;
  auto It = Map.getMap().find(Key);
  if (It == Map.getMap().end() || It->second.isEmpty())
    return nullptr;
  return It->second.getKind() == Kind ? &It->second : nullptr;
}

static Expected<Parameter> readParameter(DocNode &Node, const Kernel &K) {
  DocNode *Kind = findEntry(Node, ".value_kind", Type::String);
  DocNode *Offset = findEntry(Node, ".offset", Type::UInt);
  DocNode *Size = findEntry(Node, ".size", Type::UInt);
  if (!Kind || !Offset || !Size)
    return malformed("an argument of '" + K.Name +
                     "' lacks its kind, offset or size");
  Parameter P = {Kind->getString().str(), Offset->getUInt(), Size->getUInt()};
  if (!DeviceMemory::isInBounds(P.Offset, P.Size, K.Descriptor.kernarg_size))
    return malformed("an argument of '" + K.Name +
                     "' lies outside the argument segment");
  if (DocNode *Alignment = findEntry(Node, ".pointee_align", Type::UInt))
    P.PointeeAlignment =
        std::clamp<uint64_t>(Alignment->getUInt(), 1, MaxSharedBytes);
  return P;
}

static Error readKernel(DocNode &Node, Kernel &K) {
  K.Parameters.emplace();
  if (DocNode *Arguments = findEntry(Node, ".args", Type::Array)) {
    for (DocNode &Argument : Arguments->getArray()) {
      Expected<Parameter> P = readParameter(Argument, K);
      if (!P)
        return P.takeError();
      K.Parameters->push_back(std::move(*P));
    }
  }
  if (DocNode *Max = findEntry(Node, ".max_flat_workgroup_size", Type::UInt))
    K.MaxLanesPerWorkgroup = Max->getUInt();
  if (DocNode *Required =
          findEntry(Node, ".reqd_workgroup_size", Type::Array)) {
    SmallVector<uint32_t, 3> Sizes;
    for (DocNode &Size : Required->getArray())
      if (!Size.isEmpty() && Size.getKind() == Type::UInt)
        Sizes.push_back(Size.getUInt());
    if (Sizes.size() != 3)
      return malformed("the required workgroup size of '" + K.Name +
                       "' is not three numbers");
    K.RequiredBlock = Dim3{Sizes[0], Sizes[1], Sizes[2]};
  }
  return Error::success();
}

Error amdgpu::readMetadata(StringRef Note, MutableArrayRef<Kernel> Kernels) {
  msgpack::Document Document;
  msgpack::Reader Reader(Note);
  if (!hasOnlyStringKeys(Reader) ||
      !Document.readFromBlob(Note, /*Multi=*/false))
    return malformed("not MessagePack with strings for keys");
  DocNode *List = findEntry(Document.getRoot(), "amdhsa.kernels", Type::Array);
  if (!List)
    return malformed("no list of kernels");

  StringMap<Kernel *> BySymbol;
  for (Kernel &K : Kernels)
    BySymbol[K.Name + ".kd"] = &K;
  for (DocNode &Node : List->getArray()) {
    DocNode *Symbol = findEntry(Node, ".symbol", Type::String);
    if (!Symbol)
      return malformed("a kernel has no symbol");
    if (Kernel *K = BySymbol.lookup(Symbol->getString()))
      if (Error E = readKernel(Node, *K))
        return E;
  }
  return Error::success();
}
