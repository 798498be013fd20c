// Stable sort of 16-bit keys with their first positions, a bit at a time.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=sort --grid=2 --block=256 --arg=random:1024 --arg=zeros:512
// LAUNCH: --arg=i32:16

#include "gpu.h"

KERNEL sort(u16 *Keys, u8 *Positions, int Bits) {
  SHARED u16 KeyTile[256];
  SHARED u8 PositionTile[256];
  u16 Key = Keys[globalX()];
  u8 Position = threadX();
  for (int Bit = 0; Bit < Bits; ++Bit) {
    bool Clear = (Key >> Bit & 1) == 0;
    int Zeros, Rank = blockRank<256>(Clear, Zeros);
    int Target = Clear ? Rank : Zeros + threadX() - Rank;
    KeyTile[Target] = Key;
    PositionTile[Target] = Position;
    barrier();
    Key = KeyTile[threadX()];
    Position = PositionTile[threadX()];
  }
  Keys[globalX()] = Key;
  Positions[globalX()] = Position;
}
