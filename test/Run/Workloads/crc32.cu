// CRC-32 of records of odd length, through a table built in shared memory.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=checksum --grid=1 --block=256 --arg=zeros:1024
// LAUNCH: --arg=random:9472 --arg=i32:37

#include "gpu.h"

KERNEL checksum(u32 *Out, const u8 *Records, int Length) {
  SHARED u32 Table[256];
  u32 Entry = threadX();
  for (int Bit = 0; Bit < 8; ++Bit)
    Entry = Entry >> 1 ^ (Entry & 1 ? 0xedb88320 : 0);
  Table[threadX()] = Entry;
  barrier();
  u32 Crc = ~0u;
  for (int I = 0; I < Length; ++I)
    Crc = Crc >> 8 ^ Table[u8(Crc ^ Records[globalX() * Length + I])];
  Out[globalX()] = ~Crc;
}
