# Brings the joined tree up to date, now and whenever the repository changes.
# Sets LANEWISE_FILES to the in-tree paths that the fork adds or patches.

set(LANEWISE_TREE "${PROJECT_BINARY_DIR}/llvm-project")
set(LLVM_MAIN_SRC_DIR "${LANEWISE_TREE}/llvm")
set(LLVM_BINARY_DIR "${PROJECT_BINARY_DIR}")

file(GLOB_RECURSE LANEWISE_FILES CONFIGURE_DEPENDS
     RELATIVE "${PROJECT_SOURCE_DIR}" llvm/* clang/* lld/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${LANEWISE_FILES})

# Debian's archives were compiled with the unpatched form of these headers.
set(shared_headers ${LANEWISE_FILES})
list(FILTER shared_headers INCLUDE REGEX "\\.(h|def|inc|td)\\.patch$")
list(FILTER shared_headers EXCLUDE REGEX
     "^(llvm/lib/Target/(AMDGPU|NVPTX)|clang/lib/Headers)/")
# This one holds only function bodies, and we compile the file that emits them.
list(FILTER shared_headers EXCLUDE REGEX "/RegionInfoImpl\\.h")
if(shared_headers)
  message(FATAL_ERROR "The quick build cannot patch a header outside the two "
    "back ends, since Debian's archives would disagree with it: "
    "${shared_headers}")
endif()
list(TRANSFORM LANEWISE_FILES REPLACE "\\.patch$" "")

execute_process(
  COMMAND "${PROJECT_SOURCE_DIR}/utils/fork" --build "${PROJECT_BINARY_DIR}" join
  COMMAND_ERROR_IS_FATAL ANY)

file(STRINGS "${LANEWISE_TREE}/cmake/Modules/LLVMVersion.cmake" parts
     REGEX "set\\(LLVM_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM parts REPLACE "[^0-9]" "")
list(GET parts 0 LLVM_VERSION_MAJOR)
list(JOIN parts "." LLVM_VERSION)
execute_process(COMMAND "${LANEWISE_STOCK}/bin/llvm-config" --version
                OUTPUT_VARIABLE installed OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT installed STREQUAL LLVM_VERSION)
  message(FATAL_ERROR "The quick build links Debian's archives of LLVM "
                      "${LLVM_VERSION}, but llvm-22-dev is ${installed}.")
endif()
