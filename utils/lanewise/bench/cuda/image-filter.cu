// An eight-tap filter along a row of bytes, as in video interpolation.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:1032 --arg=zeros:1024
// TIMING: --kernel=run --grid=16384 --block=128 --arg=random:8388616
// TIMING: --arg=zeros:8388608

#include "kernel.h"

KERNEL run(const Pack<uint8_t, 4> *__restrict__ Input,
           Pack<uint8_t, 4> *__restrict__ Output) {
  constexpr int Taps[] = {-1, 4, -11, 40, 40, -11, 4, -1};
  int I = threadNumber();
  Pack<uint8_t, 4> Window[] = {Input[I], Input[I + 1], Input[I + 2]}, Result;
  for (int At = 0; At < 4; ++At) {
    int Sum = 32;
    for (int Tap = 0; Tap < 8; ++Tap)
      Sum += Taps[Tap] * Window[(At + Tap) / 4].At[(At + Tap) % 4];
    Result.At[At] = clampTo(Sum >> 6, 0, 255);
  }
  Output[I] = Result;
}
