// Evaluates a postfix expression over each row of a table: a uniform switch,
// and a stack indexed at run time.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=evaluate --grid=2 --block=128 --arg=zeros:1024
// LAUNCH: --arg=random:1536 --arg=i32:256
// LAUNCH: --arg=words:0,0x100,3,0x701,4,0x200,2,0,0x200,6,5,0x100,7
// LAUNCH: --arg=i32:13

#include "gpu.h"

enum Opcode : u8 {
  Column,
  Literal,
  Add,
  Multiply,
  Divide,
  Minimum,
  Distance,
  Xor
};

KERNEL evaluate(int *Out, const i16 *Table, int Rows,
                const u32 *__restrict Program, int Length) {
  int Stack[8] = {}, Depth = 0;
  for (int I = 0; I < Length; ++I) {
    int Operand = Program[I] >> 8;
    auto Code = Opcode(Program[I]);
    if (Code <= Literal) {
      Stack[Depth++] =
          Code == Column ? Table[Operand * Rows + globalX()] : Operand;
      continue;
    }
    int Right = Stack[--Depth], &Left = Stack[Depth - 1];
    switch (Code) {
    case Add:
      Left += Right;
      break;
    case Multiply:
      Left *= Right;
      break;
    case Divide:
      Left = Right ? Left / Right : 0;
      break;
    case Minimum:
      Left = min(Left, Right);
      break;
    case Distance:
      Left = __builtin_abs(Left - Right);
      break;
    default:
      Left ^= Right;
    }
  }
  Out[globalX()] = Stack[0];
}
