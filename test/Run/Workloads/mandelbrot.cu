// Escape times in double precision: lanes leave the loop at different times.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=escape --grid=2,4 --block=16,8 --arg=zeros:2048
// LAUNCH: --arg=f64:-2.1 --arg=f64:-1.3 --arg=f64:0.085 --arg=i32:60

#include "gpu.h"

KERNEL escape(u16 *Out, double Left, double Top, double Step, int Limit) {
  int Row = blockY() * 8 + threadY(), Count = 0;
  double Real = Left + Step * globalX(), Imaginary = Top + Step * Row;
  for (double X = 0, Y = 0; Count < Limit && X * X + Y * Y <= 4; ++Count) {
    double Next = X * X - Y * Y + Real;
    Y = fma(2 * X, Y, Imaginary);
    X = Next;
  }
  Out[Row * 32 + globalX()] = Count;
}
