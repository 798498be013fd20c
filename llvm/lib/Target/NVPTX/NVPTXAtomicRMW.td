//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// atom instructions for atomicrmw, with its ordering, scope and address space.
///
//===----------------------------------------------------------------------===//

// A bare atom is relaxed and has device scope, so those are not spelt out.
multiclass ATOMIC_RMW<RegTyInfo t, SDPatternOperator op, string op_str,
                      list<Predicate> preds = []> {
  defvar asm_str = "atom${sem:sem}${scope:scope}${addsp:addsp}." # op_str;
  defvar flags = (ins AtomicCode:$sem, AtomicCode:$scope, AtomicCode:$addsp);

  // All atomic nodes are MemSDNodes, so one of them can stand for the others.
  defvar Sem = SDNodeXForm<atomic_swap, [{
    NVPTX::Ordering O = getMemOrder(cast<MemSDNode>(N));
    return getI32Imm(O == NVPTX::Relaxed ? NVPTX::NotAtomic : O, SDLoc(N));
  }]>;
  defvar Scope = SDNodeXForm<atomic_swap, [{
    NVPTX::Scope S = getAtomicScope(cast<MemSDNode>(N));
    return getI32Imm(S == NVPTX::Device ? NVPTX::DefaultDevice : S, SDLoc(N));
  }]>;
  defvar Space = SDNodeXForm<atomic_swap, [{
    return getI32Imm(getAddrSpace(cast<MemSDNode>(N)), SDLoc(N));
  }]>;

  let mayLoad = 1, mayStore = 1, hasSideEffects = 1, Predicates = preds in {
    def _r : BasicFlagsNVPTXInst<(outs t.RC:$dst), (ins ADDR:$addr, t.RC:$b),
                                 flags, asm_str>;
    if t.SupportsImm then
      def _i : BasicFlagsNVPTXInst<(outs t.RC:$dst), (ins ADDR:$addr, t.Imm:$b),
                                   flags, asm_str>;
  }

  let Predicates = preds in {
    def : Pat<(t.Ty (op:$this addr:$addr, t.Ty:$b)),
              (!cast<Instruction>(NAME # _r) ADDR:$addr, t.Ty:$b,
                  (Sem $this), (Scope $this), (Space $this))>;
    if t.SupportsImm then
      def : Pat<(t.Ty (op:$this addr:$addr, (t.Ty t.ImmNode:$b))),
                (!cast<Instruction>(NAME # _i) ADDR:$addr, (t.Ty t.ImmNode:$b),
                    (Sem $this), (Scope $this), (Space $this))>;
  }
}
