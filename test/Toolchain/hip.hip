// HIP compiles to a fat object that holds our code for each GPU.

// DEFINE: %{hip} = clang -x hip -O2 -nogpuinc -nogpulib %s
// DEFINE: %{gpus} = --offload-arch=gfx942 --offload-arch=gfx1100
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %{hip} %{gpus} -c -o fat.o
// RUN: llvm-objcopy --dump-section=.hip_fatbin=bundle fat.o
// RUN: clang-offload-bundler --unbundle --type=o --input=bundle \
// RUN:   --targets=hipv4-amdgcn-amd-amdhsa--gfx942 --output=gfx942.co \
// RUN:   --targets=hipv4-amdgcn-amd-amdhsa--gfx1100 --output=gfx1100.co
// RUN: llvm-objdump -d gfx942.co | FileCheck %s --check-prefix=GFX942
// RUN: llvm-objdump -d gfx1100.co | FileCheck %s --check-prefix=GFX1100
// RUN: llvm-objdump -d fat.o | FileCheck %s --check-prefix=HOST

// Device LTO runs our code generator inside lld.
// RUN: %{hip} --offload-arch=gfx1100 -fgpu-rdc --offload-device-only \
// RUN:   --no-gpu-bundle-output -c -o device.bc
// RUN: ld.lld -shared -plugin-opt=mcpu=gfx1100 device.bc -o lto.co
// RUN: llvm-objdump -d lto.co | FileCheck %s --check-prefix=GFX1100

// GFX942: global_store_dword
// GFX1100: v_cmpx_{{.*}}_e32 v
// HOST: file format elf64-x86-64
// HOST: __device_stub__

struct dim3 {
  unsigned X, Y, Z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long,
                               void *);

__attribute__((global)) void keepLarger(int *Out, const int *In) {
  unsigned I = __builtin_amdgcn_workitem_id_x();
  if (In[I] > Out[I])
    Out[I] = In[I];
}
