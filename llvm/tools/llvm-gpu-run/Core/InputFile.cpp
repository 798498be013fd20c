//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Core/InputFile.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace llvm;
using namespace llvm::gpurun;

static Error tooLarge(uint64_t Limit) {
  return createStringError("the file exceeds the limit of " + Twine(Limit) +
                           " bytes");
}

/// MemoryBuffer would read an endless stream until memory runs out.
static Expected<std::unique_ptr<MemoryBuffer>>
readUpTo(sys::fs::file_t File, StringRef Name, uint64_t Limit) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(File, Status))
    return errorCodeToError(Failure);
  if (Status.getSize() > Limit)
    return tooLarge(Limit);

  constexpr size_t ChunkBytes = 64 << 10;
  SmallVector<char, 0> Contents;
  Contents.reserve(Status.getSize() + ChunkBytes);
  for (size_t Size = 0; Size <= Limit;) {
    Contents.resize_for_overwrite(Size + ChunkBytes);
    Expected<size_t> Read = sys::fs::readNativeFile(
        File, MutableArrayRef(Contents).drop_front(Size));
    if (!Read)
      return Read.takeError();
    Size += *Read;
    Contents.truncate(Size);
    if (*Read == 0)
      return std::make_unique<SmallVectorMemoryBuffer>(std::move(Contents),
                                                       Name);
  }
  return tooLarge(Limit);
}

Expected<std::unique_ptr<MemoryBuffer>> gpurun::readInput(StringRef Path,
                                                          uint64_t Limit) {
  if (Path == "-")
    return readUpTo(sys::fs::getStdinHandle(), "<stdin>", Limit);
  Expected<sys::fs::file_t> File = sys::fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  scope_exit Close([&] { sys::fs::closeFile(*File); });
  return readUpTo(*File, Path, Limit);
}

Expected<MemoryBufferRef> gpurun::textOf(MemoryBufferRef File) {
  StringRef Text = File.getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return createStringError("the file is in UTF-16; save it as UTF-8");
  if (Text.contains('\0'))
    return createStringError("the file is binary, and of no supported kind");
  Text.consume_front("\xef\xbb\xbf");
  return MemoryBufferRef(Text, File.getBufferIdentifier());
}

Expected<ProgramSource> gpurun::identifyProgram(MemoryBufferRef File) {
  switch (identify_magic(File.getBuffer())) {
  case file_magic::elf:
  case file_magic::elf_relocatable:
  case file_magic::elf_executable:
  case file_magic::elf_shared_object:
    return ProgramSource{ProgramKind::CodeObject, File};
  case file_magic::bitcode:
    return ProgramSource{ProgramKind::IR, File};
  case file_magic::offload_bundle:
  case file_magic::offload_bundle_compressed:
    return createStringError("the file is an offload bundle; extract the code "
                             "object with clang-offload-bundler --unbundle");
  default:
    break;
  }
  // nvcc's and cuobjdump's PTX may end in a null byte.
  Expected<MemoryBufferRef> Text = textOf(MemoryBufferRef(
      File.getBuffer().rtrim('\0'), File.getBufferIdentifier()));
  if (!Text)
    return Text.takeError();
  StringRef Start = Text->getBuffer().ltrim();
  if (Start.empty())
    return createStringError("the file is empty");
  if (Start.starts_with(".amdgcn_target") || Start.starts_with(".text"))
    return createStringError("the file is assembly; assemble it with llvm-mc "
                             "and link it with ld.lld -shared");
  // PTX starts with a comment or a directive; IR can start with neither.
  bool IsPTX = Start.front() == '/' || Start.front() == '.';
  return ProgramSource{IsPTX ? ProgramKind::PTX : ProgramKind::IR, *Text};
}
