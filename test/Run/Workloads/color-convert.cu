// Packed three-byte RGB pixels to luma, and chroma shared by each pair.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=convert --grid=4 --block=128 --arg=zeros:2000
// LAUNCH: --arg=random:3000 --arg=i32:500

#include "gpu.h"

struct Rgb {
  u8 R, G, B;
};

DEVICE u8 luma(Rgb P) { return (77 * P.R + 150 * P.G + 29 * P.B + 128) >> 8; }

KERNEL convert(Vector<u8, 4> *Out, const Rgb *In, int Pairs) {
  if (globalX() >= Pairs)
    return;
  Rgb First = In[2 * globalX()], Second = In[2 * globalX() + 1];
  int R = (First.R + Second.R + 1) / 2, G = (First.G + Second.G + 1) / 2,
      B = (First.B + Second.B + 1) / 2;
  u8 U = clamp((-43 * R - 85 * G + 128 * B + 32896) >> 8, 0, 255);
  u8 V = clamp((128 * R - 107 * G - 21 * B + 32896) >> 8, 0, 255);
  Out[globalX()] = {luma(First), U, luma(Second), V};
}
