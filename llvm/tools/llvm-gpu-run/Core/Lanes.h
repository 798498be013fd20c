//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GPU_RUN_CORE_LANES_H
#define LLVM_TOOLS_LLVM_GPU_RUN_CORE_LANES_H

#include <bit>
#include <concepts>
#include <iterator>

namespace llvm::gpurun {

/// The lanes of a mask in rising order, for a range-based loop.
template <std::integral Word> class Lanes {
public:
  explicit Lanes(Word Mask) : Mask(Mask) {}
  Lanes begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return Mask == 0; }
  unsigned operator*() const { return std::countr_zero(Mask); }
  void operator++() { Mask &= Mask - 1; }

private:
  std::make_unsigned_t<Word> Mask;
};

template <class Word> Lanes(Word) -> Lanes<Word>;

} // namespace llvm::gpurun

#endif
