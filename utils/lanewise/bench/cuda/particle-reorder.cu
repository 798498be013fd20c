// Sorts 96-byte particles by a list of indices.
// LAUNCH: --kernel=run --grid=2 --block=128 --arg=random:24576
// LAUNCH: --arg=random:1024:below256 --arg=zeros:24576
// TIMING: --kernel=run --grid=8192 --block=128 --arg=random:100663296
// TIMING: --arg=random:4194304:below1048576 --arg=zeros:100663296

#include "kernel.h"

struct Particle {
  float4 Position, Velocity, Force, Spin;
  int4 Cell, Bonds;
};

KERNEL run(const Particle *__restrict__ Old, const int *__restrict__ Order,
           Particle *__restrict__ New) {
  New[threadNumber()] = Old[Order[threadNumber()]];
}
