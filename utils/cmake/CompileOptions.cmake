# How everything is compiled and linked.

# LLVM 22's standard, which code in its libraries must keep to for a vendor to
# take it. The programs that are wholly ours ask for C++23.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_INCLUDE_CURRENT_DIR ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# ccache needs this sloppiness to cache files that use a precompiled header.
set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    ccache CACHE STRING "")
# Thin archives, so that changing one object does not copy all the others.
set(CMAKE_CXX_ARCHIVE_CREATE
    "${LANEWISE_STOCK}/bin/llvm-ar qcS --thin <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

# Assertions change the layout of classes that the archives share with us, so
# NDEBUG holds for every build type. RTTI stays on, as in the archives.
add_compile_definitions(NDEBUG _GNU_SOURCE __STDC_CONSTANT_MACROS
                        __STDC_FORMAT_MACROS __STDC_LIMIT_MACROS)
add_compile_options(
  -fno-exceptions -fno-pie -ffunction-sections -fdata-sections
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
  "SHELL:-Xclang -fno-pch-timestamp"
  # Debian's headers come first; the tree supplies those that the fork adds.
  "-I${LANEWISE_STOCK}/include" "-I${LLVM_MAIN_SRC_DIR}/include")

set(CMAKE_LINKER_TYPE LLD)
add_link_options(
  -no-pie -static-libstdc++ -static-libgcc -Wl,--gc-sections
  -Wl,--build-id=none -Wl,-O0 -Wl,-z,keep-text-section-prefix)
# An installed toolchain has its own mimalloc.
set(CMAKE_BUILD_RPATH "$ORIGIN/../lib")
link_directories("${LANEWISE_STOCK}/lib")
