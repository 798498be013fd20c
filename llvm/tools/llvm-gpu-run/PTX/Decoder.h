//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns the text of an instruction into a handler and operands.
///
/// Each opcode has a function that takes the modifiers it knows and then reads
/// its operands in order. A modifier left over, or a failed require(), makes
/// the instruction unsupported: an error if it runs. A bad operand of a
/// supported instruction is an error in the file.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECODER_H
#define LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECODER_H

#include "PTX/Execution.h"
#include "PTX/Scopes.h"
#include "Semantics/Atomic.h"

namespace llvm::gpurun::ptx {

/// Loads, stores and conversions may use a register wider than their type.
enum class Fit : bool { Exact, Wider };

class Decoder {
public:
  Decoder(Lexer &Lex, Scopes &Names, Instruction &I);

  Lexer &Lex;
  Scopes &Names;
  Instruction &I;
  Form &F;

  /// The mnemonic up to its first dot.
  StringRef opcode() const { return Opcode; }

  bool take(StringRef Modifier);
  /// Takes one of \p Choices, and returns its position among them.
  std::optional<unsigned> takeAny(std::initializer_list<StringRef> Choices);
  /// The same, for a modifier that must be there.
  unsigned takeOne(std::initializer_list<StringRef> Choices);
  /// Takes the first modifier that \p Parse recognizes.
  template <typename T>
  std::optional<T> takeParsed(std::optional<T> (*Parse)(StringRef)) {
    for (StringRef *It = Modifiers.begin(); It != Modifiers.end(); ++It)
      if (std::optional<T> Result = Parse(*It)) {
        Modifiers.erase(It);
        return Result;
      }
    return std::nullopt;
  }
  /// Takes the next type, which must be there.
  Type takeType();
  /// Sets F.Where.
  void takeSpace() {
    F.Where = takeParsed(spaceNamed).value_or(Space::Generic);
  }
  /// Takes a memory order and a scope, and tells whether there was either.
  bool takeOrdering();
  bool hasFloatType() const;

  void require(bool Condition) { Supported &= Condition; }
  bool isSupported() const { return Supported && Modifiers.empty(); }
  /// Parameters share a frame, so only the decoder can see this.
  bool overrunsParameter() const { return OverrunsParameter; }

  void result(Type T, Fit How = Fit::Exact);
  /// Reads the "|p" that may follow a result; without it, adds the sink.
  void optionalSecondResult();
  void source(Type T, Fit How = Fit::Exact);
  /// A braced list of \p Count operands; the braces are optional around one.
  void results(Type T, unsigned Count, Fit How = Fit::Exact);
  void sources(Type T, unsigned Count, Fit How = Fit::Exact);
  /// "[base+offset]" in space \p Where, which a variable's name may refine.
  void address(Space &Where);
  /// A register, a constant, a function or a whole parameter.
  void callOperand(bool IsResult);
  void label(StringRef Name);
  void constant(uint64_t Value) {
    I.Operands.push_back({OperandKind::Constant, 64, false, 0, Value});
  }

  /// Consumes the comma before an operand, if one is due.
  void separate();
  /// Consumes \p Bracket if the next operand starts with it.
  bool open(StringRef Bracket);
  void close(StringRef Bracket);
  bool hasMoreOperands() const { return Lex.peek() == ","; }
  /// The length of the braced list that is the next operand, or zero.
  unsigned peekListLength() const;

  /// Reads a result and its sources, and runs \p Op on each lane; see perLane.
  template <typename Operation>
  void compute(Type Result, std::initializer_list<Type> Sources, Operation Op) {
    result(Result);
    for (Type T : Sources)
      source(T);
    I.Run = perLane(Op);
  }

private:
  const Symbol *parseSymbol();
  void addRegister(StringRef Name, Operand Register, Type T, Fit How);
  void addAddressOf(const Symbol &S, unsigned Bits);
  void list(unsigned Count, function_ref<void()> ParseElement);

  StringRef Opcode;
  SmallVector<StringRef, 8> Modifiers;
  bool Supported = true;
  bool CommaIsDue = false;
  bool OverrunsParameter = false;
};

struct OpcodeEntry {
  StringLiteral Name;
  void (*Decode)(Decoder &);
};

ArrayRef<OpcodeEntry> asyncOpcodes();
ArrayRef<OpcodeEntry> controlOpcodes();
ArrayRef<OpcodeEntry> convertOpcodes();
ArrayRef<OpcodeEntry> integerOpcodes();
ArrayRef<OpcodeEntry> matrixOpcodes();
ArrayRef<OpcodeEntry> memoryOpcodes();
ArrayRef<OpcodeEntry> moveOpcodes();
ArrayRef<OpcodeEntry> videoOpcodes();
ArrayRef<OpcodeEntry> warpOpcodes();
/// These take precedence when the instruction has a floating-point type.
ArrayRef<OpcodeEntry> floatOpcodes();

/// Takes .ftz, and sets the floating-point mode for results of type \p T.
void takeFloatMode(Decoder &D, Type T);
/// Takes .rn, .rz, .rm or .rp into the mode, and tells whether there was one.
bool takeRounding(Decoder &D);
/// Applies .sat and .relu to one element.
inline uint64_t clampFloat(Form F, uint64_t Value) {
  FloatFormat Format = F.T.Format;
  if (F.Saturate)
    return floatSaturate(Format, Value);
  return F.Relu && !isNaN(Format, Value) && (Value & signBit(Format)) ? 0
                                                                      : Value;
}
/// Takes a comparison of values of type \p T, as a mask of Orderings.
uint8_t takeComparison(Decoder &D, Type T);
/// Takes cache operators and hints, and tells whether a policy operand follows.
bool takeCacheHints(Decoder &D);
void decodePrefetch(Decoder &D);
InstClass classOfAccess(Space Where);
AtomicOp takeAtomicOp(Decoder &D, Type T);
/// Makes the instruction wait for the whole warp, and then run \p Complete.
void convergeWarp(Decoder &D, Handler Complete);

/// Parses from any guard to the semicolon.
Instruction decodeInstruction(Lexer &Lex, Scopes &Names,
                              uint32_t UsedBytes = ~0u);

} // namespace llvm::gpurun::ptx

#endif // LLVM_TOOLS_LLVM_GPU_RUN_PTX_DECODER_H
