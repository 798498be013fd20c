# A toolchain that can be moved, and its packages. The tools find their headers
# and mimalloc relative to themselves.

# BOLT writes some of the tools, so they are installed as files, not as targets.
install(DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/" DESTINATION bin
        USE_SOURCE_PERMISSIONS)
install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/clang" DESTINATION lib)
find_library(LANEWISE_MIMALLOC libmimalloc.so.2 REQUIRED)
file(REAL_PATH "${LANEWISE_MIMALLOC}" mimalloc)
install(FILES "${mimalloc}" DESTINATION lib RENAME libmimalloc.so.2)

set(documents share/doc/lanewise)
execute_process(COMMAND "${PROJECT_SOURCE_DIR}/utils/fork" differences
                OUTPUT_FILE "${PROJECT_BINARY_DIR}/DIFFERENCES.txt"
                COMMAND_ERROR_IS_FATAL ANY)
install(FILES LICENSE README.md CHANGELOG.md
              "${PROJECT_BINARY_DIR}/DIFFERENCES.txt" DESTINATION ${documents})
install(DIRECTORY docs DESTINATION ${documents})
install(FILES "${LLVM_MAIN_SRC_DIR}/LICENSE.TXT"
        DESTINATION ${documents}/licences RENAME llvm)
foreach(package libmimalloc2.0 libstdc++6 libzstd1 zlib1g)
  install(FILES /usr/share/doc/${package}/copyright
          DESTINATION ${documents}/licences RENAME ${package})
endforeach()

set(CPACK_PACKAGE_NAME lanewise)
set(CPACK_PACKAGE_VERSION ${LLVM_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "LLVM and clang for AMD and NVIDIA GPUs")
set(CPACK_PACKAGE_CONTACT Lanewise CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/packages")
set(CPACK_GENERATOR TZST DEB)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/PackageKind.cmake")
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binutils, g++")
include(CPack)
