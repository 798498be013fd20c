//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rules that give one instruction a shorter encoding. Each returns whether it
/// changed the instruction. Before allocation, some only hint at the registers
/// that would let them.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_SISHRINKRULES_H
#define LLVM_LIB_TARGET_AMDGPU_SISHRINKRULES_H

namespace llvm {

class MachineInstr;

/// `s_mov_b32` or `v_mov_b32` of a literal, into a physical register.
bool shortenLiteralMove(MachineInstr &MI);

/// `s_add_i32` or `s_mul_i32` of its own result and a 16-bit constant.
bool shortenScalarArithmetic(MachineInstr &MI);

/// Whether each mask and carry of a VOP3 instruction is in VCC, where the
/// 4-byte encoding \p ShortOpcode has it.
bool hasMasksInVCC(MachineInstr &MI, unsigned ShortOpcode);

/// Whether \p MI is a `v_cmpx` that writes EXEC alone, as from gfx10.3 on.
bool isResultlessCompare(const MachineInstr &MI, unsigned ShortOpcode);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_SISHRINKRULES_H
