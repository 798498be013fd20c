//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A recording is a list of events. Assembly is recorded as its text. For an
/// object file, instructions are recorded as their encodings, or whole if they
/// need a fixup, and symbols in the order in which they enter the symbol table.
///
//===----------------------------------------------------------------------===//

#include "KernelRecording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/KernelWorkers.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFStreamer.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FormattedStream.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace {

enum class Event : uint8_t {
  Text,
  Section,
  Symbol,
  Label,
  Attributes,
  Bytes,
  Value,
  Instruction,
  Alignment,
  CodeAlignment,
};

enum class Operand : uint8_t { Register, Immediate, Expression };

class EventWriter {
public:
  void clear() {
    Data.clear();
    Symbols.clear();
    IsComplete = true;
  }
  /// Notes something that a recording cannot hold.
  void giveUp() { IsComplete = false; }
  std::optional<std::string> take() {
    return IsComplete ? std::optional(std::move(Data)) : std::nullopt;
  }

  template <typename... Types> void numbers(Types... Values) {
    (encodeSLEB128(static_cast<int64_t>(Values), OS), ...);
  }
  void string(StringRef Text) {
    numbers(Text.size());
    OS << Text;
  }
  void section(const MCSection &Section);
  void symbol(const MCSymbol &Symbol);
  void expression(const MCExpr &Expr);
  /// For an expression of which only the value matters, not the form.
  void value(const MCExpr &Expr);

private:
  std::string Data;
  raw_string_ostream OS{Data};
  DenseMap<const MCSymbol *, unsigned> Symbols;
  bool IsComplete = true;
};

class EventReader {
public:
  EventReader(StringRef Data, MCContext &Context)
      : Next(Data.bytes_begin()), End(Data.bytes_end()), Context(Context) {}

  bool atEnd() const { return Next == End; }
  template <typename Type = int64_t> Type number() {
    return static_cast<Type>(decodeSLEB128AndInc(Next, End));
  }
  StringRef string() {
    auto Size = number<size_t>();
    return toStringRef(ArrayRef(std::exchange(Next, Next + Size), Size));
  }
  MCSection *section();
  MCSymbolELF *symbol();
  const MCExpr *expression();
  MCInst instruction();

private:
  const uint8_t *Next;
  const uint8_t *End;
  MCContext &Context;
  SmallVector<MCSymbol *> Symbols;
};

} // namespace

void EventWriter::section(const MCSection &Section) {
  const auto &ELF = static_cast<const MCSectionELF &>(Section);
  if (ELF.isUnique() || ELF.getLinkedToSymbol())
    giveUp();
  string(ELF.getName());
  string(ELF.getGroup() ? ELF.getGroup()->getName() : "");
  numbers(ELF.getType(), ELF.getFlags(), ELF.getEntrySize(), ELF.isComdat());
}

MCSection *EventReader::section() {
  StringRef Name = string();
  StringRef Group = string();
  auto Type = number<unsigned>();
  auto Flags = number<unsigned>();
  auto EntrySize = number<unsigned>();
  return Context.getELFSection(Name, Type, Flags, EntrySize, Group,
                               number<bool>());
}

void EventWriter::symbol(const MCSymbol &Symbol) {
  auto [Entry, IsNew] = Symbols.try_emplace(&Symbol, Symbols.size());
  numbers(Entry->second);
  if (!IsNew)
    return;
  string(Symbol.getName());
  numbers(Symbol.isVariable());
  if (Symbol.isVariable())
    value(*Symbol.getVariableValue());
}

MCSymbolELF *EventReader::symbol() {
  auto Index = number<size_t>();
  if (Index == Symbols.size()) {
    StringRef Name = string();
    Symbols.push_back(Name.empty() ? Context.createTempSymbol()
                                   : Context.getOrCreateSymbol(Name));
    if (number<bool>()) {
      const MCExpr *Value = expression();
      if (!Symbols[Index]->isVariable())
        Symbols[Index]->setVariableValue(Value);
    }
  }
  return static_cast<MCSymbolELF *>(Symbols[Index]);
}

void EventWriter::value(const MCExpr &Expr) {
  int64_t Value = 0;
  if (Expr.evaluateAsAbsolute(Value))
    numbers(MCExpr::Constant, Value);
  else
    expression(Expr);
}

void EventWriter::expression(const MCExpr &Expr) {
  numbers(Expr.getKind());
  if (const auto *Constant = dyn_cast<MCConstantExpr>(&Expr)) {
    numbers(Constant->getValue());
  } else if (const auto *Reference = dyn_cast<MCSymbolRefExpr>(&Expr)) {
    numbers(Reference->getSpecifier());
    symbol(Reference->getSymbol());
  } else if (const auto *Binary = dyn_cast<MCBinaryExpr>(&Expr)) {
    numbers(Binary->getOpcode());
    expression(*Binary->getLHS());
    expression(*Binary->getRHS());
  } else {
    giveUp();
  }
}

const MCExpr *EventReader::expression() {
  auto Kind = number<MCExpr::ExprKind>();
  if (Kind == MCExpr::Constant)
    return MCConstantExpr::create(number(), Context);
  if (Kind == MCExpr::SymbolRef) {
    auto Specifier = number<uint16_t>();
    return MCSymbolRefExpr::create(symbol(), Specifier, Context);
  }
  auto Opcode = number<MCBinaryExpr::Opcode>();
  const MCExpr *Left = expression();
  return MCBinaryExpr::create(Opcode, Left, expression(), Context);
}

MCInst EventReader::instruction() {
  MCInst Inst;
  Inst.setOpcode(number<unsigned>());
  Inst.setFlags(number<unsigned>());
  for (auto Count = number(); Count; --Count) {
    auto Kind = number<Operand>();
    if (Kind == Operand::Register)
      Inst.addOperand(MCOperand::createReg(number<unsigned>()));
    else if (Kind == Operand::Immediate)
      Inst.addOperand(MCOperand::createImm(number()));
    else
      Inst.addOperand(MCOperand::createExpr(expression()));
  }
  return Inst;
}

namespace {

class TextRecorder final : public KernelRecorder {
public:
  explicit TextRecorder(AsmPrinter &Printer) : Printer(Printer) {
    Printer.OutStreamer = cantFail(Printer.TM.createMCStreamer(
        OS, nullptr, CodeGenFileType::AssemblyFile, Printer.OutContext));
  }

  void begin() override { Text.clear(); }

  std::optional<std::string> finish(const MachineFunction &Kernel) override {
    if (hasCountedLabel(*Kernel.getFunction().getParent()))
      return std::nullopt;
    EventWriter Writer;
    Writer.numbers(Event::Text, Kernel.getFunctionNumber());
    Writer.string(Text);
    Writer.section(*Printer.OutStreamer->getCurrentSectionOnly());
    return Writer.take();
  }

private:
  /// Whether a label's number depends on the contents of earlier functions.
  /// Block labels and the end label only count those functions.
  bool hasCountedLabel(const Module &M) const {
    StringRef Prefix = Printer.MAI->getPrivateLabelPrefix();
    return any_of(drop_begin(split(Text, Prefix)), [&](StringRef Rest) {
      StringRef Name = Rest.take_until(
          [](char C) { return !isAlnum(C) && C != '_' && C != '.'; });
      // A callee's registers are in symbols such as `.Lcallee.num_vgpr`, which
      // has the prefix twice if the callee is private.
      return !Name.empty() && !Name.starts_with("BB") &&
             !Name.starts_with("func_end") && !M.getNamedValue(Name) &&
             !M.getFunction(Name.rsplit('.').first);
    });
  }

  AsmPrinter &Printer;
  SmallString<0> Text;
  raw_svector_ostream OS{Text};
};

/// Keeps symbols as any ELF streamer does, but no contents.
class RecordingStreamer final : public MCELFStreamer {
public:
  using MCELFStreamer::MCELFStreamer;

  void beginRecording() {
    Writer.clear();
    Bytes.clear();
    Defined.clear();
    SymbolsSeen = size(getAssembler().symbols());
  }

  std::optional<std::string> finishRecording() {
    for (const MCSymbolELF *Symbol : Defined) {
      start(Event::Attributes);
      Writer.symbol(*Symbol);
      Writer.numbers(Symbol->getType(), Symbol->getVisibility(),
                     Symbol->getOther(), Symbol->isBindingSet(),
                     Symbol->getBinding(), Symbol->getSize() != nullptr);
      if (Symbol->getSize())
        Writer.value(*Symbol->getSize());
    }
    flush();
    return Writer.take();
  }

  void changeSection(MCSection *Section, uint32_t Subsection) override {
    start(Event::Section);
    Writer.section(*Section);
    MCELFStreamer::changeSection(Section, Subsection);
    // A replay registers the symbols of the section and its group too.
    SymbolsSeen = size(getAssembler().symbols());
  }

  void emitLabel(MCSymbol *Symbol, SMLoc Loc) override {
    start(Event::Label);
    Writer.symbol(*Symbol);
    if (!Symbol->getName().empty())
      Defined.push_back(static_cast<MCSymbolELF *>(Symbol));
    MCELFStreamer::emitLabel(Symbol, Loc);
  }

  void emitBytes(StringRef Data) override { Bytes += Data; }

  void emitValueImpl(const MCExpr *Value, unsigned Size, SMLoc) override {
    visitUsedExpr(*Value);
    start(Event::Value);
    Writer.numbers(Size);
    Writer.value(*Value);
  }

  void emitInstruction(const MCInst &Inst,
                       const MCSubtargetInfo &STI) override {
    for (const MCOperand &Op : reverse(Inst))
      if (Op.isExpr())
        visitUsedExpr(*Op.getExpr());

    SmallString<16> Encoding;
    SmallVector<MCFixup, 1> Fixups;
    getAssembler().getEmitter().encodeInstruction(Inst, Encoding, Fixups, STI);
    if (Fixups.empty() && !getAssembler().getBackend().mayNeedRelaxation(
                              Inst.getOpcode(), Inst.getOperands(), STI))
      return emitBytes(Encoding);

    start(Event::Instruction);
    Writer.numbers(Inst.getOpcode(), Inst.getFlags(), Inst.size());
    for (const MCOperand &Op : Inst) {
      if (Op.isReg()) {
        Writer.numbers(Operand::Register, Op.getReg().id());
      } else if (Op.isImm()) {
        Writer.numbers(Operand::Immediate, Op.getImm());
      } else if (Op.isExpr()) {
        Writer.numbers(Operand::Expression);
        Writer.expression(*Op.getExpr());
      } else {
        Writer.giveUp();
      }
    }
  }

  void emitValueToAlignment(Align Alignment, int64_t Fill, uint8_t FillSize,
                            unsigned MaxBytes) override {
    start(Event::Alignment);
    Writer.numbers(Alignment.value(), Fill, FillSize, MaxBytes);
  }

  void emitCodeAlignment(Align Alignment, const MCSubtargetInfo *,
                         unsigned MaxBytes) override {
    start(Event::CodeAlignment);
    Writer.numbers(Alignment.value(), MaxBytes);
  }

  // The other ways in which the AsmPrinter can add to a function.
  void emitFill(const MCExpr &, uint64_t, SMLoc) override { Writer.giveUp(); }
  void emitFill(const MCExpr &, int64_t, int64_t, SMLoc) override {
    Writer.giveUp();
  }
  void emitRelocDirective(const MCExpr &, StringRef, const MCExpr *,
                          SMLoc) override {
    Writer.giveUp();
  }
  void emitAssignment(MCSymbol *, const MCExpr *) override { Writer.giveUp(); }

private:
  void start(Event Kind) {
    flush();
    Writer.numbers(Kind);
  }

  void flush() {
    if (!Bytes.empty()) {
      Writer.numbers(Event::Bytes);
      Writer.string(Bytes);
      Bytes.clear();
    }
    for (const MCSymbol &Symbol :
         drop_begin(getAssembler().symbols(), SymbolsSeen)) {
      Writer.numbers(Event::Symbol);
      Writer.symbol(Symbol);
      ++SymbolsSeen;
    }
  }

  EventWriter Writer;
  std::string Bytes;
  SmallVector<const MCSymbolELF *> Defined;
  size_t SymbolsSeen = 0;
};

class ObjectRecorder final : public KernelRecorder {
public:
  explicit ObjectRecorder(AsmPrinter &Printer) {
    const TargetMachine &TM = Printer.TM;
    std::unique_ptr<MCAsmBackend> Backend(TM.getTarget().createMCAsmBackend(
        *TM.getMCSubtargetInfo(), *TM.getMCRegisterInfo(),
        TM.Options.MCOptions));
    std::unique_ptr<MCCodeEmitter> Emitter(TM.getTarget().createMCCodeEmitter(
        *TM.getMCInstrInfo(), Printer.OutContext));
    std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(Null);
    Streamer = new RecordingStreamer(Printer.OutContext, std::move(Backend),
                                     std::move(Writer), std::move(Emitter));
    Printer.OutStreamer.reset(Streamer);
  }

  void begin() override { Streamer->beginRecording(); }
  std::optional<std::string> finish(const MachineFunction &) override {
    return Streamer->finishRecording();
  }

private:
  raw_null_ostream Null;
  RecordingStreamer *Streamer;
};

} // namespace

std::unique_ptr<KernelRecorder>
KernelRecorder::install(AsmPrinter &Printer, CodeGenFileType FileType) {
  // Destroying the old streamer would flush it into the parent's output.
  [[maybe_unused]] static MCStreamer *Abandoned;
  Abandoned = Printer.OutStreamer.release();
  if (FileType == CodeGenFileType::AssemblyFile)
    return std::make_unique<TextRecorder>(Printer);
  return std::make_unique<ObjectRecorder>(Printer);
}

static void replayAttributes(EventReader &Reader) {
  MCSymbolELF *Symbol = Reader.symbol();
  Symbol->setType(Reader.number<unsigned>());
  Symbol->setVisibility(Reader.number<unsigned>());
  Symbol->setOther(Reader.number<unsigned>());
  auto HasBinding = Reader.number<bool>();
  auto Binding = Reader.number<unsigned>();
  if (HasBinding)
    Symbol->setBinding(Binding);
  if (Reader.number<bool>())
    Symbol->setSize(Reader.expression());
}

std::string llvm::shiftNumbers(StringRef Text, StringRef Prefix, int Distance) {
  std::string Result;
  for (size_t At; (At = Text.find(Prefix)) != StringRef::npos;) {
    Result += Text.take_front(At + Prefix.size());
    Text = Text.drop_front(At + Prefix.size());
    if (unsigned Number; !Text.consumeInteger(10, Number))
      Result += utostr(Number + Distance);
  }
  return Result += Text;
}

/// A function is printed only if something calls it, and a worker cannot tell
/// which calls the other processes delete. So its count of functions may be
/// off.
static std::string shiftFunctionNumber(StringRef Text, int Distance,
                                       const MCAsmInfo &MAI) {
  std::string Private = MAI.getPrivateLabelPrefix().str();
  std::string Result;
  raw_string_ostream Plain(Result);
  formatted_raw_ostream OS(Plain);
  ListSeparator Newline("\n");
  for (StringRef Old : split(Text, '\n')) {
    std::string Line = Old.str();
    for (const std::string &Prefix :
         {Private + "BB", Private + "func_end", std::string("Header=BB"),
          std::string("Loop BB")})
      Line = shiftNumbers(Line, Prefix, Distance);
    OS << Newline;
    size_t Comment = Line.find((" " + MAI.getCommentString()).str());
    if (Line == Old || Comment == std::string::npos) {
      OS << Line;
      continue;
    }
    OS << StringRef(Line).take_front(Comment).rtrim(' ');
    OS.PadToColumn(MAI.getCommentColumn()) << Line.substr(Comment + 1);
  }
  OS.flush();
  return Result;
}

void llvm::replayKernel(StringRef Recording, const Function &Kernel,
                        unsigned Number, AsmPrinter &Printer,
                        function_ref<std::string(StringRef)> Rewrite) {
  MCStreamer &Out = *Printer.OutStreamer;
  const MCSubtargetInfo &STI = *Printer.TM.getSubtargetImpl(Kernel);
  EventReader Reader(Recording, Printer.OutContext);
  while (!Reader.atEnd()) {
    switch (Reader.number<Event>()) {
    case Event::Text: {
      int Distance = Number - Reader.number<unsigned>();
      std::string Text = Rewrite(Reader.string());
      Out.emitRawText(
          Distance ? shiftFunctionNumber(Text, Distance, *Printer.MAI) : Text);
      Out.switchSectionNoPrint(Reader.section());
      break;
    }
    case Event::Section:
      Out.switchSection(Reader.section());
      break;
    case Event::Symbol:
      Out.visitUsedSymbol(*Reader.symbol());
      break;
    case Event::Label:
      Out.emitLabel(Reader.symbol());
      break;
    case Event::Attributes:
      replayAttributes(Reader);
      break;
    case Event::Bytes:
      Out.emitBytes(Reader.string());
      break;
    case Event::Value: {
      auto Size = Reader.number<unsigned>();
      Out.emitValue(Reader.expression(), Size);
      break;
    }
    case Event::Instruction:
      Out.emitInstruction(Reader.instruction(), STI);
      break;
    case Event::Alignment: {
      Align Alignment(Reader.number<uint64_t>());
      auto Fill = Reader.number();
      auto FillSize = Reader.number<uint8_t>();
      Out.emitValueToAlignment(Alignment, Fill, FillSize,
                               Reader.number<unsigned>());
      break;
    }
    case Event::CodeAlignment: {
      Align Alignment(Reader.number<uint64_t>());
      Out.emitCodeAlignment(Alignment, &STI, Reader.number<unsigned>());
      break;
    }
    }
  }
}
