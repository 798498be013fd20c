# The quick build: compiles the two GPU back ends, every other file that the
# fork changes and the tools, and links the rest from Debian's archives.
cmake_minimum_required(VERSION 4.4)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/utils/cmake")
include(Dependencies)
project(Lanewise LANGUAGES CXX)

option(LANEWISE_BOLT "Lay out the compilers by a profile" ON)

include(JoinTree)
include(CompileOptions)
include(TableGenCommands)
include(UpstreamCommands)

foreach(target AMDGPU NVPTX)
  block()
    set(folder lib/Target/${target})
    include_directories("${LLVM_MAIN_SRC_DIR}/${folder}"
                        "${LLVM_BINARY_DIR}/${folder}")
    add_subdirectory("${LLVM_MAIN_SRC_DIR}/${folder}" ${folder})
    set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES "")
  endblock()
endforeach()

foreach(tool
    llvm/tools/llc
    llvm/tools/llvm-ar
    llvm/tools/llvm-gpu-run
    llvm/tools/llvm-link
    llvm/tools/llvm-mc
    llvm/tools/llvm-objcopy
    llvm/tools/llvm-objdump
    llvm/tools/llvm-offload-binary
    llvm/tools/opt
    clang/tools/clang-linker-wrapper
    clang/tools/clang-nvlink-wrapper
    clang/tools/clang-offload-bundler
    clang/tools/driver
    clang/tools/offload-arch
    lld/tools/lld)
  add_subdirectory("${LANEWISE_TREE}/${tool}" ${tool})
endforeach()
add_subdirectory(unittests)

include(PrecompiledHeaders)
include(Libraries)
if(LANEWISE_BOLT)
  include(Bolt)
endif()
include(ResourceHeaders)
include(Install)
