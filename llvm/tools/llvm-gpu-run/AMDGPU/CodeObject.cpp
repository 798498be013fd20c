//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reads the ELF file as the ROCm loader does: by its segments and its dynamic
/// relocations.
///
//===----------------------------------------------------------------------===//

#include "AMDGPU/CodeObject.h"
#include "AMDGPU/Metadata.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::gpurun;
using namespace llvm::gpurun::amdgpu;
using ELFFile = object::ELF64LEFile;
using SectionHeader = ELFFile::Elf_Shdr;

constexpr uint64_t ImageAlignment = 64 << 10;

static Expected<Target> readTarget(const ELFFile::Elf_Ehdr &Header) {
  static constexpr Target Targets[] = {
      {"gfx90a", ELF::EF_AMDGPU_MACH_AMDGCN_GFX90A, 9, 2, 64 << 10},
      {"gfx942", ELF::EF_AMDGPU_MACH_AMDGCN_GFX942, 9, 3, 64 << 10},
      {"gfx950", ELF::EF_AMDGPU_MACH_AMDGCN_GFX950, 9, 4, 160 << 10},
      {"gfx1030", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1030, 10, 0, 64 << 10},
      {"gfx1100", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1100, 11, 0, 64 << 10},
      {"gfx1201", ELF::EF_AMDGPU_MACH_AMDGCN_GFX1201, 12, 0, 64 << 10},
  };
  if (Header.getFileClass() != ELF::ELFCLASS64 ||
      Header.e_machine != ELF::EM_AMDGPU)
    return createStringError("not an AMDGPU code object");
  if (Header.e_type != ELF::ET_DYN)
    return createStringError(
        "the code object is not linked; link it with 'ld.lld -shared'");
  if (Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    return createStringError("the code object is not for amdgcn-amd-amdhsa");

  SmallVector<StringRef> Names;
  for (Target GPU : Targets) {
    Names.push_back(GPU.Name);
    if (GPU.Machine != (Header.e_flags & ELF::EF_AMDGPU_MACH))
      continue;
    GPU.D16LoadsClobber =
        GPU.CDNA && (Header.e_flags & ELF::EF_AMDGPU_FEATURE_SRAMECC_V4) !=
                        ELF::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4;
    return GPU;
  }
  return createStringError("the code object is for a GPU other than " +
                           join(Names, ", "));
}

static Error readSegments(const ELFFile &File, CodeObject &Object) {
  auto Segments = File.program_headers();
  if (!Segments)
    return Segments.takeError();
  for (const ELFFile::Elf_Phdr &Segment : *Segments) {
    if (Segment.p_type != ELF::PT_LOAD)
      continue;
    Expected<ArrayRef<uint8_t>> Bytes = File.getSegmentContents(Segment);
    if (!Bytes)
      return Bytes.takeError();
    uint64_t Address = Segment.p_vaddr, Size = Segment.p_memsz;
    if (Bytes->size() > Size ||
        !DeviceMemory::isInBounds(Address, Size, DeviceMemory::MaxTotalBytes))
      return createStringError("a segment's size or address is out of range");
    Object.Contents.emplace_back(Address, *Bytes);
    Object.ImageSize = std::max(Object.ImageSize, Address + Size);
    if (Segment.p_flags & ELF::PF_W)
      Object.WritableSegments.push_back({Address, Size});
    if (!(Segment.p_flags & ELF::PF_X))
      continue;
    if (!Object.Code.empty())
      return createStringError("more than one executable segment");
    Object.CodeAddress = Address;
    Object.Code = *Bytes;
  }
  return Error::success();
}

static Error addKernel(CodeObject &Object, StringRef Name, uint64_t Address) {
  Kernel K;
  K.Name = Name.str();
  K.DescriptorAddress = Address;
  for (auto [Start, Bytes] : Object.Contents) {
    if (!DeviceMemory::isInBounds(Address - Start, sizeof(K.Descriptor),
                                  Bytes.size()))
      continue;
    memcpy(&K.Descriptor, &Bytes[Address - Start], sizeof(K.Descriptor));
    Object.Kernels.push_back(std::move(K));
    return Error::success();
  }
  return createStringError("the descriptor of '" + Name +
                           "' lies outside the file");
}

static Error readSymbols(const ELFFile &File, const SectionHeader &Table,
                         CodeObject &Object) {
  auto Symbols = File.symbols(&Table);
  if (!Symbols)
    return Symbols.takeError();
  Expected<StringRef> Strings = File.getStringTableForSymtab(Table);
  if (!Strings)
    return Strings.takeError();
  for (const ELFFile::Elf_Sym &Symbol : *Symbols) {
    Expected<StringRef> Name = Symbol.getName(*Strings);
    if (!Name)
      return Name.takeError();
    if (Symbol.isUndefined())
      continue;
    if (Symbol.getType() == ELF::STT_FUNC)
      Object.Functions.push_back({{Symbol.st_value, Symbol.st_size}, *Name});
    else if (Symbol.getType() == ELF::STT_OBJECT && Name->consume_back(".kd"))
      if (Error E = addKernel(Object, *Name, Symbol.st_value))
        return E;
  }
  sort(Object.Functions, [](const Function &A, const Function &B) {
    return std::tie(A.Address, A.Name) < std::tie(B.Address, B.Name);
  });
  return Error::success();
}

/// The bytes that a relocation writes; 0 for a type that no loader applies.
static unsigned relocatedBytes(uint32_t Type) {
  switch (Type) {
  case ELF::R_AMDGPU_ABS64:
  case ELF::R_AMDGPU_RELATIVE64:
    return 8;
  case ELF::R_AMDGPU_ABS32:
  case ELF::R_AMDGPU_ABS32_LO:
  case ELF::R_AMDGPU_ABS32_HI:
    return 4;
  default:
    return 0;
  }
}

static Error addSymbolValue(const ELFFile &File, const SectionHeader &Table,
                            const ELFFile::Elf_Rela &Entry, Relocation &R,
                            CodeObject &Object) {
  auto Symbol = File.getRelocationSymbol(Entry, &Table);
  if (!Symbol || !*Symbol)
    return Symbol.takeError();
  R.Value += (*Symbol)->st_value;
  R.IsRelative = (*Symbol)->isDefined() && !(*Symbol)->isAbsolute();
  if ((*Symbol)->isDefined() || (*Symbol)->getBinding() == ELF::STB_WEAK)
    return Error::success();
  Expected<StringRef> Strings = File.getStringTableForSymtab(Table);
  if (!Strings)
    return Strings.takeError();
  return (*Symbol)->getName(*Strings).moveInto(Object.UndefinedSymbol);
}

static Error readRelocations(const ELFFile &File, const SectionHeader &Section,
                             CodeObject &Object) {
  auto Entries = File.relas(Section);
  if (!Entries)
    return Entries.takeError();
  auto Table = File.getSection(Section.sh_link);
  if (!Table)
    return Table.takeError();
  for (const ELFFile::Elf_Rela &Entry : *Entries) {
    Relocation R = {Entry.r_offset, Entry.getType(/*isMips64EL=*/false),
                    uint64_t(Entry.r_addend), /*IsRelative=*/true};
    unsigned Bytes = relocatedBytes(R.Type);
    if (!Bytes)
      return createStringError("unsupported dynamic relocation " +
                               File.getRelocationTypeName(R.Type));
    if (!DeviceMemory::isInBounds(R.Address, Bytes, Object.ImageSize) ||
        R.Address - Object.CodeAddress < Object.Code.size())
      return createStringError("a relocation lies outside the data segments");
    if (Error E = addSymbolValue(File, **Table, Entry, R, Object))
      return E;
    Object.Relocations.push_back(R);
  }
  return Error::success();
}

static Error readNotes(const ELFFile &File, const SectionHeader &Section,
                       CodeObject &Object) {
  Error Failure = Error::success();
  for (ELFFile::Elf_Note Note : File.notes(Section, Failure))
    if (Note.getName() == "AMDGPU" && Note.getType() == ELF::NT_AMDGPU_METADATA)
      if (Error E = readMetadata(Note.getDescAsStringRef(4), Object.Kernels))
        return joinErrors(std::move(E), std::move(Failure));
  return Failure;
}

static Error readSections(const ELFFile &File, CodeObject &Object) {
  auto Sections = File.sections();
  if (!Sections)
    return Sections.takeError();
  // Unless the file is stripped, the full table also names local functions.
  const SectionHeader *Symbols = nullptr;
  for (const SectionHeader &Section : *Sections)
    if (Section.sh_type == ELF::SHT_SYMTAB ||
        (Section.sh_type == ELF::SHT_DYNSYM && !Symbols))
      Symbols = &Section;
  if (!Symbols)
    return createStringError("the code object has no symbol table");
  if (Error E = readSymbols(File, *Symbols, Object))
    return E;

  for (const SectionHeader &Section : *Sections) {
    if (Section.sh_type == ELF::SHT_NOTE)
      if (Error E = readNotes(File, Section, Object))
        return E;
    if (Section.sh_type == ELF::SHT_RELA && Section.sh_flags & ELF::SHF_ALLOC)
      if (Error E = readRelocations(File, Section, Object))
        return E;
  }
  return Error::success();
}

Expected<CodeObject> CodeObject::read(MemoryBufferRef Input) {
  Expected<ELFFile> File = ELFFile::create(Input.getBuffer());
  if (!File)
    return File.takeError();
  CodeObject Object;
  if (Error E = readTarget(File->getHeader()).moveInto(Object.GPU))
    return E;
  if (Error E = readSegments(*File, Object))
    return E;
  if (Error E = readSections(*File, Object))
    return E;
  return Object;
}

Expected<Buffer> CodeObject::load(DeviceMemory &Memory) const {
  if (!UndefinedSymbol.empty())
    return createStringError("undefined symbol '" + UndefinedSymbol + "'");
  Expected<Buffer> Image = Memory.allocate("the code object", ImageSize,
                                           /*Writable=*/true, ImageAlignment);
  if (!Image)
    return Image;
  for (auto [Address, Bytes] : Contents)
    copy(Bytes, Image->Data.data() + Address);
  for (const Relocation &R : Relocations) {
    uint64_t Value = R.Value + (R.IsRelative ? Image->Address : 0);
    uint8_t *Place = &Image->Data[R.Address];
    if (relocatedBytes(R.Type) == 8)
      support::endian::write64le(Place, Value);
    else
      support::endian::write32le(
          Place, R.Type == ELF::R_AMDGPU_ABS32_HI ? Hi_32(Value) : Value);
  }
  return Image;
}

bool CodeObject::isWritable(uint64_t Address) const {
  return any_of(WritableSegments,
                [&](const Extent &E) { return E.contains(Address); });
}

unsigned CodeObject::waveSize(const Kernel &K) const {
  bool Wants32 = K.Descriptor.kernel_code_properties &
                 amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32;
  return Wants32 && GPU.Generation >= 10 ? 32 : 64;
}

std::string CodeObject::describe(uint64_t Address) const {
  auto After = partition_point(
      Functions, [&](const Function &F) { return F.Address <= Address; });
  if (After == Functions.begin())
    return "0x" + utohexstr(Address, /*LowerCase=*/true);
  const Function &F = *std::prev(After);
  return (F.Name + "+0x" + utohexstr(Address - F.Address, /*LowerCase=*/true))
      .str();
}
