// A 256-point complex Fourier transform in shared memory.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=transform --grid=2 --block=128 --arg=random:4096:f32

#include "gpu.h"

using Complex = Vector<float, 2>;

/// Row I is a clockwise turn by a 2^(I+2)th of the circle.
CONSTANT float Roots[7][2] = {
    {0.00000000f, -1.00000000f}, {0.70710678f, -0.70710678f},
    {0.92387953f, -0.38268343f}, {0.98078528f, -0.19509032f},
    {0.99518473f, -0.09801714f}, {0.99879546f, -0.04906767f},
    {0.99969882f, -0.02454123f}};

DEVICE Complex multiply(Complex A, Complex B) {
  return fma(A.xx, B, A.yy * Complex{-B.y, B.x});
}

KERNEL transform(Complex *Signal) {
  SHARED Complex Tile[256], Twiddles[128];
  Signal += blockX() * 256;
  Complex Twiddle = {1, 0};
  for (int I = 0; I < 7; ++I)
    if (threadX() & 64 >> I)
      Twiddle = multiply(Twiddle, Complex{Roots[I][0], Roots[I][1]});
  Twiddles[threadX()] = Twiddle;
  for (int I = threadX(); I < 256; I += 128)
    Tile[__builtin_bitreverse8(I)] = Signal[I];
  for (int Half = 1; Half < 256; Half *= 2) {
    barrier();
    int Offset = threadX() % Half, I = 2 * threadX() - Offset;
    Complex Even = Tile[I],
            Odd = multiply(Tile[I + Half], Twiddles[Offset * (128 / Half)]);
    Tile[I] = Even + Odd;
    Tile[I + Half] = Even - Odd;
  }
  barrier();
  for (int I = threadX(); I < 256; I += 128)
    Signal[I] = Tile[I];
}
