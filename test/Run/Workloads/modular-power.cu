// Powers modulo the prime 2^61 - 1, through 128-bit products.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=power --grid=2 --block=64 --arg=random:1024 --arg=random:512

#include "gpu.h"

constexpr u64 Prime = (1ull << 61) - 1;

DEVICE u64 multiply(u64 A, u64 B) {
  unsigned __int128 Product = (unsigned __int128)A * B;
  u64 Sum = (u64(Product) & Prime) + u64(Product >> 61);
  return Sum >= Prime ? Sum - Prime : Sum;
}

KERNEL power(u64 *Values, const u32 *Exponents) {
  u64 Base = Values[globalX()] % Prime, Result = 1;
  for (u32 Exponent = Exponents[globalX()]; Exponent; Exponent /= 2) {
    if (Exponent & 1)
      Result = multiply(Result, Base);
    Base = multiply(Base, Base);
  }
  Values[globalX()] = Result;
}
