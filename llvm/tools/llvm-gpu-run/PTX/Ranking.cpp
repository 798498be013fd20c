//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Ranks instructions in a weak topological order: sort the strongly connected
/// components, cut the back edges of each, and repeat inside it.
///
//===----------------------------------------------------------------------===//

#include "PTX/Lexer.h"
#include "PTX/Module.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::gpurun::ptx;

namespace {
struct Block {
  MutableArrayRef<Instruction> Code;
  SmallVector<Block *, 2> Successors;
  /// The header of the innermost loop found so far.
  Block *Loop = nullptr;
};
} // namespace

template <> struct llvm::GraphTraits<Block *> {
  using NodeRef = Block *;
  using ChildIteratorType = Block **;
  // NOLINTBEGIN(readability-identifier-naming)
  static NodeRef getEntryNode(Block *B) { return B; }
  static Block **child_begin(Block *B) { return B->Successors.begin(); }
  static Block **child_end(Block *B) { return B->Successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

static auto labelsOf(const Instruction &I) {
  return make_filter_range(I.Operands, [](const Operand &Op) {
    return Op.Kind == OperandKind::Label;
  });
}

static std::vector<Block> findBlocks(MutableArrayRef<Instruction> Code) {
  std::vector<bool> Starts(Code.size() + 1);
  Starts.front() = true;
  for (auto [Index, I] : enumerate(Code)) {
    for (const Operand &Label : labelsOf(I))
      Starts[Label.Value] = true;
    if (!I.FallsThrough)
      Starts[Index + 1] = true;
  }
  std::vector<Block> Blocks;
  std::vector<uint32_t> BlockAt(Code.size());
  for (size_t Begin = 0, End = 1; Begin != Code.size(); ++End) {
    if (!Starts[End])
      continue;
    BlockAt[Begin] = Blocks.size();
    Blocks.push_back({Code.slice(Begin, End - Begin)});
    Begin = End;
  }
  for (Block &B : Blocks) {
    const Instruction &Last = B.Code.back();
    for (const Operand &Label : labelsOf(Last))
      B.Successors.push_back(&Blocks[BlockAt[Label.Value]]);
    if (Last.FallsThrough || Last.Guard)
      B.Successors.push_back(&B + 1);
  }
  return Blocks;
}

static void rankBlock(Block &B, uint32_t &Next) {
  for (Instruction &I : B.Code)
    I.Rank = I.RankAfterBackEdge = Next++;
}

static void rankRegion(Block *Entry, unsigned Depth, uint32_t &Next) {
  std::vector<std::pair<std::vector<Block *>, bool>> Components;
  for (auto It = scc_begin(Entry); !It.isAtEnd(); ++It)
    Components.emplace_back(*It, It.hasCycle());

  for (auto &[Blocks, IsLoop] : reverse(Components)) {
    if (!IsLoop || Depth == MaxNesting) {
      for (Block *B : reverse(Blocks))
        rankBlock(*B, Next);
      continue;
    }
    // The search finishes last with the block by which it entered.
    Block *Header = Blocks.back();
    for (Block *B : Blocks)
      B->Loop = Header;
    for (Block *B : Blocks)
      erase_if(B->Successors,
               [&](Block *To) { return To == Header || To->Loop != Header; });
    rankRegion(Header, Depth + 1, Next);
    Header->Code.front().RankAfterBackEdge = Next++;
  }
}

void gpurun::ptx::rankInstructions(Function &F) {
  std::vector<Block> Blocks = findBlocks(F.Code);
  uint32_t Next = 0;
  rankRegion(&Blocks.front(), 0, Next);
}
