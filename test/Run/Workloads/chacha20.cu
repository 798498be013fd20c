// ChaCha20 encryption in place, one 64-byte block a thread.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=encrypt --grid=2 --block=64 --arg=random:8192
// LAUNCH: --arg=random:32 --arg=i64:81985529216486895

#include "gpu.h"

DEVICE void quarterRound(u32 &A, u32 &B, u32 &C, u32 &D) {
  D = __builtin_rotateleft32(D ^ (A += B), 16);
  B = __builtin_rotateleft32(B ^ (C += D), 12);
  D = __builtin_rotateleft32(D ^ (A += B), 8);
  B = __builtin_rotateleft32(B ^ (C += D), 7);
}

KERNEL encrypt(u32 *__restrict Text, const u32 *__restrict Key, u64 Nonce) {
  u32 Start[16] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}, S[16];
  for (int I = 0; I < 8; ++I)
    Start[4 + I] = Key[I];
  Start[12] = globalX();
  Start[14] = Nonce;
  Start[15] = Nonce >> 32;
  for (int I = 0; I < 16; ++I)
    S[I] = Start[I];
#pragma nounroll
  for (int Round = 0; Round < 10; ++Round)
    for (int Skew = 0; Skew < 2; ++Skew)
      for (int I = 0; I < 4; ++I)
        quarterRound(S[I], S[4 + (I + Skew) % 4], S[8 + (I + 2 * Skew) % 4],
                     S[12 + (I + 3 * Skew) % 4]);
  for (int I = 0; I < 16; ++I)
    Text[globalX() * 16 + I] ^= S[I] + Start[I];
}
