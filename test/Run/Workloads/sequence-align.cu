// Local alignment scores of DNA strings, in saturating 16-bit pairs.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=align --grid=1 --block=64 --arg=zeros:256 --arg=random:12
// LAUNCH: --arg=random:3840 --arg=i32:30

#include "gpu.h"

constexpr int QueryLength = 12;
using Scores = Vector<u16, 2>;

DEVICE Scores larger(Scores A, Scores B) {
  return __builtin_elementwise_max(A, B);
}
DEVICE Scores penalize(Scores A, u16 Cost) {
  return __builtin_elementwise_sub_sat(A, Scores(Cost));
}

KERNEL align(Scores *Out, const u8 *__restrict Query,
             const Vector<u8, 2> *__restrict Subjects, int Length) {
  Scores Row[QueryLength] = {}, Best = 0;
  for (int J = 0; J < Length; ++J) {
    Scores Bases =
        __builtin_convertvector(Subjects[J * 64 + threadX()], Scores) & 3;
    Scores Diagonal = 0, Left = 0;
    for (int I = 0; I < QueryLength; ++I) {
      Scores Step =
          Bases == u16(Query[I] & 3) ? Diagonal + 3 : penalize(Diagonal, 3);
      Diagonal = Row[I];
      Row[I] = Left = larger(Step, penalize(larger(Left, Row[I]), 2));
      Best = larger(Best, Left);
    }
  }
  Out[threadX()] = Best;
}
