//===----------------------------------------------------------------------===//
//
// Part of Lanewise, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// A stand-in for libcuda, checked against cuda.h. Every module has one kernel,
/// add(int *, int), which adds its second argument to one word for each thread.
/// A launch of more than 32 threads fails.
///
//===----------------------------------------------------------------------===//

#include <cstdlib>
#include <cstring>
#include <cuda.h>

// The driver exports the first version of this too, which is the one in use.
#undef cuEventElapsedTime

extern "C" {

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice *, int) { return CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRetain(CUcontext *, CUdevice) {
  return CUDA_SUCCESS;
}
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuEventCreate(CUevent *, unsigned) { return CUDA_SUCCESS; }
CUresult cuEventRecord(CUevent, CUstream) { return CUDA_SUCCESS; }
CUresult cuEventSynchronize(CUevent) { return CUDA_SUCCESS; }
CUresult cuModuleLoadData(CUmodule *, const void *) { return CUDA_SUCCESS; }
CUresult cuModuleUnload(CUmodule) { return CUDA_SUCCESS; }
CUresult cuModuleEnumerateFunctions(CUfunction *, unsigned, CUmodule) {
  return CUDA_SUCCESS;
}
CUresult cuModuleGetFunction(CUfunction *, CUmodule, const char *) {
  return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *Milliseconds, CUevent, CUevent) {
  *Milliseconds = 0.25;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult, const char **Name) {
  *Name = "CUDA_ERROR_INVALID_VALUE";
  return CUDA_SUCCESS;
}

CUresult cuModuleGetFunctionCount(unsigned *Count, CUmodule) {
  *Count = 1;
  return CUDA_SUCCESS;
}

CUresult cuFuncGetName(const char **Name, CUfunction) {
  *Name = "add";
  return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute Attribute, int) {
  return Attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES
             ? CUDA_SUCCESS
             : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuFuncGetParamInfo(CUfunction, size_t Index, size_t *, size_t *Size) {
  *Size = Index == 0 ? sizeof(int *) : sizeof(int);
  return Index < 2 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

CUresult cuMemAlloc(CUdeviceptr *Address, size_t Size) {
  *Address = reinterpret_cast<CUdeviceptr>(std::malloc(Size));
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr Address) {
  std::free(reinterpret_cast<void *>(Address));
  return CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr To, const void *From, size_t Size) {
  std::memcpy(reinterpret_cast<void *>(To), From, Size);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyDtoH(void *To, CUdeviceptr From, size_t Size) {
  std::memcpy(To, reinterpret_cast<void *>(From), Size);
  return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned,
                        unsigned Threads, unsigned, unsigned, unsigned,
                        CUstream, void **Parameters, void **) {
  if (Threads > 32)
    return CUDA_ERROR_INVALID_VALUE;
  for (unsigned I = 0; I < Threads; ++I)
    (*static_cast<int **>(Parameters[0]))[I] +=
        *static_cast<int *>(Parameters[1]);
  return CUDA_SUCCESS;
}

} // extern "C"
