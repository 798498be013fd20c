# Finds Debian's build of the upstream release, and names any missing package.

set(LANEWISE_STOCK /usr/lib/llvm-22)

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/packages.txt" packages REGEX "^[^#]")
execute_process(
  COMMAND dpkg-query --show "--showformat=\${Package} \${db:Status-Status};"
          ${packages}
  OUTPUT_VARIABLE states ERROR_QUIET)
list(TRANSFORM states REPLACE " installed$" "")
list(REMOVE_ITEM packages ${states} "")
if(packages)
  list(JOIN packages " " packages)
  message(FATAL_ERROR "Debian packages are missing. Use utils/run, or as root:\n"
                      " apt-get install ${packages}")
endif()

# The archives were built by this compiler.
set(CMAKE_CXX_COMPILER "${LANEWISE_STOCK}/bin/clang++" CACHE FILEPATH "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2" CACHE STRING "")
