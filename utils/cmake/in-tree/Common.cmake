# Cache settings for every build of the joined tree with upstream's CMake.

set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(LLVM_ENABLE_PROJECTS "clang;lld" CACHE STRING "")
set(LLVM_TARGETS_TO_BUILD "AMDGPU;NVPTX;X86" CACHE STRING "")
set(PACKAGE_VENDOR Lanewise CACHE STRING "")
# The joined tree is not a git checkout, though it may lie inside one.
set(LLVM_APPEND_VC_REV OFF CACHE BOOL "")
set(LLVM_INCLUDE_BENCHMARKS OFF CACHE BOOL "")
