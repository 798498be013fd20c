//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A program that times CUB and Thrust. Each line that it prints has a call's
/// name, its fastest time in nanoseconds, and a hash of what it wrote.
///
//===----------------------------------------------------------------------===//

#include <cub/cub.cuh>
#include <random>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

constexpr int Count = 1 << 24, SegmentSize = 1024, TimedRuns = 10;
constexpr size_t ScratchBytes = size_t(1) << 29;

static void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  fprintf(stderr, "error: %s\n", cudaGetErrorString(Status));
  exit(1);
}

template <class T> static T *allocate(size_t Elements) {
  T *Result = nullptr;
  check(cudaMalloc(&Result, Elements * sizeof(T)));
  return Result;
}

template <class T, class Function> static const T *fill(Function ValueAt) {
  std::vector<T> Values(Count);
  for (int I = 0; I < Count; ++I)
    Values[I] = ValueAt(I);
  T *Result = allocate<T>(Count);
  check(
      cudaMemcpy(Result, Values.data(), Count * sizeof(T), cudaMemcpyDefault));
  return Result;
}

/// \p Call takes the size of the scratch memory, and writes to \p Output.
template <class Function>
static void measure(const char *Name, void *Output, Function Call) {
  std::vector<uint32_t> Words(2 * Count);
  size_t Bytes = Words.size() * sizeof(uint32_t);
  check(cudaMemset(Output, 0, Bytes));
  cudaEvent_t Start, Stop;
  check(cudaEventCreate(&Start));
  check(cudaEventCreate(&Stop));
  float Fastest = INFINITY;
  for (int Run = 0; Run < TimedRuns; ++Run) {
    check(cudaEventRecord(Start));
    check(Call(ScratchBytes));
    check(cudaEventRecord(Stop));
    check(cudaEventSynchronize(Stop));
    float Milliseconds = 0;
    check(cudaEventElapsedTime(&Milliseconds, Start, Stop));
    Fastest = std::min(Fastest, Milliseconds);
  }
  check(cudaMemcpy(Words.data(), Output, Bytes, cudaMemcpyDefault));
  size_t Hash = std::hash<std::string_view>()(
      {reinterpret_cast<const char *>(Words.data()), Bytes});
  printf("%s %.0f %zx\n", Name, Fastest * 1e6, Hash);
}

int main() {
  using namespace cub;
  std::mt19937 Random;
  const int *Keys = fill<int>([&](int) { return Random() >> 1; });
  const int *Flags = fill<int>([&](int) { return Random() % 2; });
  const int *Runs = fill<int>([](int I) { return I / 37; });
  const int *Starts = fill<int>(
      [](int I) { return I % (2 * Count / SegmentSize) * SegmentSize; });
  const float *Reals = fill<float>([&](int) { return Random() * 0x1p-32F; });
  // Sums of these are exact in any order.
  const float *Wholes = fill<float>([&](int) { return int(Random() % 7) - 3; });
  char *Scratch = allocate<char>(ScratchBytes);
  int *Integers = allocate<int>(2 * Count);
  float *Floats = reinterpret_cast<float *>(Integers + Count);

  measure("cub-reduce", Integers, [&](size_t Bytes) {
    return DeviceReduce::Sum(Scratch, Bytes, Wholes, Floats, Count);
  });
  measure("cub-scan", Integers, [&](size_t Bytes) {
    return DeviceScan::InclusiveSum(Scratch, Bytes, Flags, Integers, Count);
  });
  measure("cub-radix_sort", Integers, [&](size_t Bytes) {
    return DeviceRadixSort::SortPairs(Scratch, Bytes, Keys, Integers, Reals,
                                      Floats, Count);
  });
  measure("cub-merge_sort", Integers, [&](size_t Bytes) {
    return DeviceMergeSort::SortKeysCopy(Scratch, Bytes, Reals, Floats, Count,
                                         cuda::std::less<>());
  });
  measure("cub-select", Integers, [&](size_t Bytes) {
    return DeviceSelect::Flagged(Scratch, Bytes, Reals, Flags, Floats, Integers,
                                 Count);
  });
  measure("cub-histogram", Integers, [&](size_t Bytes) {
    return DeviceHistogram::HistogramEven(Scratch, Bytes, Reals, Integers, 257,
                                          0.F, 1.F, Count);
  });
  measure("cub-segmented_reduce", Integers, [&](size_t Bytes) {
    return DeviceSegmentedReduce::Sum(Scratch, Bytes, Wholes, Floats,
                                      Count / SegmentSize, Starts, Starts + 1);
  });
  measure("thrust-transform", Integers, [&](size_t) {
    thrust::transform(thrust::device, Reals, Reals + Count, Flags, Floats,
                      cuda::std::plus<float>());
    return cudaGetLastError();
  });
  measure("thrust-reduce", Integers, [&](size_t) {
    thrust::reduce_by_key(thrust::device, Runs, Runs + Count, Wholes, Integers,
                          Floats);
    return cudaGetLastError();
  });
}
