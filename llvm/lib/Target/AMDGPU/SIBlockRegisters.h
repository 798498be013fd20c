//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What each instruction of a block reads, writes and leaves live, after
/// register allocation. The sets are small and flat, so that asking is cheap.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SIBLOCKREGISTERS_H
#define LLVM_LIB_TARGET_AMDGPU_SIBLOCKREGISTERS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/MC/MCRegister.h"
#include <bitset>
#include <optional>

namespace llvm {

class MachineBasicBlock;
class MachineFunction;
class MachineInstr;
class MachineOperand;
class SIRegisterInfo;

/// One bit for each 32-bit register. VGPR N is bit N.
using RegisterSet = std::bitset<384>;

inline bool overlap(const RegisterSet &A, const RegisterSet &B) {
  return (A & B).any();
}

class BlockRegisters {
public:
  struct Entry {
    /// Null once erased. A bundle is one entry.
    MachineInstr *MI;
    RegisterSet Reads, Writes, LiveAfter;
    /// The part of Writes whose old value is lost.
    RegisterSet Overwrites;
  };

  /// The operands that hold one value, from its definition to its last use.
  struct Web {
    unsigned First, Last;
    SmallVector<MachineOperand *, 4> Operands;
  };

  /// The sets have room for 256 VGPRs.
  static bool supports(const MachineFunction &MF);

  explicit BlockRegisters(const MachineFunction &MF);

  /// Look at \p MBB from now on. Debug instructions get no entry.
  void analyze(MachineBasicBlock &MBB);
  unsigned size() const { return Entries.size(); }
  Entry &operator[](unsigned Index) { return Entries[Index]; }

  RegisterSet getSet(MCRegister Reg) const;
  bool isLiveAfter(unsigned Index, MCRegister Reg) const;
  /// What the entries in [First, End) read or write.
  RegisterSet getReads(unsigned First, unsigned End) const;
  RegisterSet getWrites(unsigned First, unsigned End) const;

  /// The web of the result \p Def of an entry. Fails unless the value dies
  /// soon, in this block and under the same EXEC, and every operand can be
  /// renamed.
  std::optional<Web> getWeb(unsigned Index, MachineOperand &Def) const;
  /// The registers that cannot take over \p W.
  RegisterSet getOccupied(const Web &W) const;
  void rename(const Web &W, MCRegister To);

  /// Erase an entry's instruction, or put \p New, already in the block, in its
  /// place. Call update when done.
  void replace(unsigned Index, MachineInstr *New);
  /// Bring the entries in [First, Last] up to date after changes that do not
  /// make anything live outside them. Also repairs their kill flags.
  void update(unsigned First, unsigned Last);

private:
  void describe(Entry &E) const;

  const SIRegisterInfo &TRI;
  /// Reserved registers, and those that the caller expects back.
  RegisterSet AlwaysLive;
  SmallVector<Entry, 0> Entries;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SIBLOCKREGISTERS_H
