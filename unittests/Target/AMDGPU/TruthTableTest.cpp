//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests the evaluation of v_bitop3's truth table.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUTruthTable.h"
#include "gtest/gtest.h"

using namespace llvm;

using Node = AMDGPU::LogicNode<int>;

// 0, 1 and 2 are a, b and c. 6 is ((a & (c ^ b)) ^ b) & (a & (c ^ b)).
static Node decode(int Value) {
  const Node Nodes[] = {{},
                        {},
                        {},
                        {Node::Xor, 2, 1},
                        {Node::And, 0, 3},
                        {Node::Xor, 4, 1},
                        {Node::And, 5, 4},
                        {Node::Ones},
                        {Node::Xor, 0, 7}};
  return Nodes[Value];
}

TEST(TruthTable, SharedInnerValue) {
  EXPECT_EQ(AMDGPU::getTruthTable<int>(6, {0, 1, 2}, decode), 0x20);
}

TEST(TruthTable, InnerValueAsInput) {
  EXPECT_EQ(AMDGPU::getTruthTable<int>(6, {4, 1}, decode), 0x30);
}

TEST(TruthTable, Constant) {
  EXPECT_EQ(AMDGPU::getTruthTable<int>(8, {0}, decode), 0x0f);
}

TEST(TruthTable, MissingInput) {
  EXPECT_EQ(AMDGPU::getTruthTable<int>(6, {0, 1}, decode), std::nullopt);
}
