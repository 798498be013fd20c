// Causal attention with a running softmax, one query a thread.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=attend --grid=2 --block=64 --arg=zeros:8192
// LAUNCH: --arg=random:4096:f16 --arg=random:4096:f16 --arg=random:4096:f16

#include "gpu.h"

constexpr int Head = 16, Tile = 64;
using HalfRow = Vector<f16, Head>;
using FloatRow = Vector<float, Head>;

KERNEL attend(FloatRow *Out, const HalfRow *Queries, const HalfRow *Keys,
              const HalfRow *Values) {
  SHARED HalfRow KeyTile[Tile], ValueTile[Tile];
  FloatRow Query = __builtin_convertvector(Queries[globalX()], FloatRow),
           Sum = 0;
  float Largest = -1e30f, Weights = 0;
  for (int Start = 0; Start <= blockX() * Tile; Start += Tile) {
    KeyTile[threadX()] = Keys[Start + threadX()];
    ValueTile[threadX()] = Values[Start + threadX()];
    barrier();
    for (int J = 0; J < Tile && Start + J <= globalX(); ++J) {
      float Score = 0;
      for (int D = 0; D < Head; ++D)
        Score = fma(Query[D], float(KeyTile[J][D]), Score);
      float Next = max(Largest, Score);
      float Decay = exp(Largest - Next), Weight = exp(Score - Next);
      Sum = fma(Sum, FloatRow(Decay),
                Weight * __builtin_convertvector(ValueTile[J], FloatRow));
      Weights = fma(Weights, Decay, Weight);
      Largest = Next;
    }
    barrier();
  }
  Out[globalX()] = Sum * (1 / Weights);
}
