// SHA-256 of one 48-byte message a thread.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=hash --grid=2 --block=64 --arg=zeros:4096 --arg=random:6144

#include "gpu.h"

CONSTANT u32 RoundConstants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1,
    0x923f82a4, 0xab1c5ed5, 0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3,
    0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174, 0xe49b69c1, 0xefbe4786,
    0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147,
    0x06ca6351, 0x14292967, 0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13,
    0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85, 0xa2bfe8a1, 0xa81a664b,
    0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a,
    0x5b9cca4f, 0x682e6ff3, 0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208,
    0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};
CONSTANT u32 Initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                           0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

DEVICE u32 rotate(u32 X, int Bits) { return __builtin_rotateright32(X, Bits); }

KERNEL hash(u32 *__restrict Digests, const u32 *__restrict Messages) {
  u32 W[16] = {}, S[8];
  for (int I = 0; I < 12; ++I)
    W[I] = __builtin_bswap32(Messages[globalX() * 12 + I]);
  W[12] = 1u << 31;
  W[15] = 48 * 8;
  for (int I = 0; I < 8; ++I)
    S[I] = Initial[I];
#pragma nounroll
  for (int Round = 0; Round < 64; Round += 16) {
#pragma unroll
    for (int I = 0; I < 16; ++I) {
      u32 A = S[0], E = S[4];
      u32 First = S[7] + (rotate(E, 6) ^ rotate(E, 11) ^ rotate(E, 25)) +
                  ((E & S[5]) ^ (~E & S[6])) + RoundConstants[Round + I] + W[I];
      u32 Second = (rotate(A, 2) ^ rotate(A, 13) ^ rotate(A, 22)) +
                   ((A & S[1]) ^ (A & S[2]) ^ (S[1] & S[2]));
      for (int J = 7; J; --J)
        S[J] = S[J - 1];
      S[4] += First;
      S[0] = First + Second;
      u32 X = W[(I + 1) % 16], Y = W[(I + 14) % 16];
      W[I] += (rotate(X, 7) ^ rotate(X, 18) ^ X >> 3) + W[(I + 9) % 16] +
              (rotate(Y, 17) ^ rotate(Y, 19) ^ Y >> 10);
    }
  }
  for (int I = 0; I < 8; ++I)
    Digests[globalX() * 8 + I] = __builtin_bswap32(S[I] + Initial[I]);
}
