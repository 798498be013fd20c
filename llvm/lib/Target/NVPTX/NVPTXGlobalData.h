//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The order and the contents of a module's variables, as PTX needs them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_NVPTX_NVPTXGLOBALDATA_H
#define LLVM_LIB_TARGET_NVPTX_NVPTXGLOBALDATA_H

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {

class Constant;
class DataLayout;
class GlobalVariable;
class Module;

/// PTX lets an initializer name only variables that were declared before it.
struct GlobalOrder {
  explicit GlobalOrder(const Module &M);

  /// Every variable, each after those that it names, cycles aside.
  SmallVector<const GlobalVariable *> Definitions;
  /// The variables that close a cycle, and so need a declaration first.
  SetVector<const GlobalVariable *> Declarations;
};

/// Only a variable with external linkage can be declared before it is defined.
/// Give local ones that need this such linkage, and a name unique to \p M.
void exposeCyclicGlobals(Module &M);

/// An initializer as it lies in memory.
struct InitializerImage {
  InitializerImage(const Constant &Initializer, const DataLayout &DL);

  /// The low \c Size bytes of an address that only the linker knows.
  struct Address {
    uint64_t Offset;
    unsigned Size;
    const Constant *Pointer;
  };

  /// Zero where an address goes.
  SmallVector<uint8_t, 0> Bytes;
  /// In order of offset.
  SmallVector<Address> Addresses;

private:
  void place(const Constant &C, uint64_t Offset, const DataLayout &DL);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_NVPTX_NVPTXGLOBALDATA_H
