// Picks the two best of eight experts, and counts the picks by expert.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:8192:f32
// LAUNCH: --arg=zeros:2048 --arg=zeros:32
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:67108864:f32
// TIMING: --arg=zeros:16777216 --arg=zeros:32

#include "kernel.h"

KERNEL run(const Pack<float, 4> *__restrict__ Scores, int2 *__restrict__ Picks,
           int *__restrict__ Loads) {
  int Token = threadNumber();
  float Score[8];
  for (int I = 0; I < 8; ++I)
    Score[I] = Scores[2 * Token + I / 4].At[I % 4];
  int Best[2];
  for (int &Pick : Best) {
    Pick = 0;
    float Peak = Score[0];
    for (int I = 1; I < 8; ++I)
      if (Score[I] > Peak)
        Peak = Score[I], Pick = I;
    Score[Pick] = -1e30f;
    atomicAdd(&Loads[Pick], 1);
  }
  Picks[Token] = {Best[0], Best[1]};
}
