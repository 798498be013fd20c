# Lays out the code of the three compilers with BOLT, by one profile of clang,
# which holds nearly all the code of the other two.

set(linked "${PROJECT_BINARY_DIR}/linked")
set(profile "${linked}/clang.fdata")
set(bolt "${PROJECT_SOURCE_DIR}/utils/bolt")

add_library(Coverage MODULE utils/cmake/Coverage.cpp)
set_target_properties(Coverage PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${linked}"
                      COMPILE_OPTIONS -fPIC LINK_OPTIONS "")

add_custom_command(OUTPUT "${profile}"
  COMMAND "${bolt}" profile $<TARGET_FILE:clang> $<TARGET_FILE:Coverage>
          "${profile}"
  DEPENDS clang Coverage utils/bolt
  COMMENT "Profiling clang (the develop preset skips this)" VERBATIM)

# Each takes up to 4.5 GB.
set_property(GLOBAL APPEND PROPERTY JOB_POOLS bolt=2)
foreach(tool clang llc opt)
  # clang finds its headers from here too.
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${linked}")
  set_property(TARGET ${tool} PROPERTY VERSION)
  target_link_options(${tool} PRIVATE -Wl,--emit-relocs -Wl,-z,now)
  set(output "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${tool}")
  if(tool STREQUAL clang)
    string(APPEND output -${LLVM_VERSION_MAJOR})
    set(link "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/clang")
    file(CREATE_LINK clang-${LLVM_VERSION_MAJOR} "${link}" SYMBOLIC)
  endif()
  add_custom_command(OUTPUT "${output}"
    COMMAND "${bolt}" optimize $<TARGET_FILE:${tool}> "${profile}" "${output}"
    DEPENDS ${tool} "${profile}"
    JOB_POOL bolt COMMENT "Laying out ${tool}" VERBATIM)
  add_custom_target(${tool}-laid-out ALL DEPENDS "${output}")
endforeach()
