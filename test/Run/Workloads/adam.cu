// One step of the Adam optimizer, with its settings in a by-value structure.
// RUN: %{check-workload} %s
// LAUNCH: --kernel=step --grid=8 --block=128 --arg=random:4000:f32
// LAUNCH: --arg=random:4000:f32 --arg=zeros:4000 --arg=random:2000:f16
// LAUNCH: --arg=bytes:6f12833a6666663f77be7f3f77cc2b32e8030000

#include "gpu.h"

struct Settings {
  float Rate, MomentDecay, VarianceDecay, Epsilon;
  int Count;
};

KERNEL step(float *Weights, float *Moments, float *Variances,
            const f16 *Gradients, Settings S) {
  int I = globalX();
  if (I >= S.Count)
    return;
  float Gradient = clamp(float(Gradients[I]), -0.9f, 0.9f);
  Moments[I] = fma(S.MomentDecay, Moments[I] - Gradient, Gradient);
  Variances[I] = fma(S.VarianceDecay, Variances[I],
                     (1 - S.VarianceDecay) * Gradient * Gradient);
  Weights[I] -=
      S.Rate * Moments[I] / (__builtin_sqrtf(Variances[I]) + S.Epsilon);
}
