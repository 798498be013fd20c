# Our tests, as an external project of upstream's build.

get_filename_component(repository ../../.. ABSOLUTE)
add_subdirectory("${repository}/unittests" unittests)
set_target_properties(LanewiseAMDGPUTests GPURunTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY_RELEASE "${LLVM_BINARY_DIR}/unittests/bin")

# The tools that each suite runs.
set(verifier llc)
set(upstream llc opt llvm-mc llvm-objdump)
set(unit LanewiseUnitTests llc lld llvm-gpu-run)
set(lit ${upstream} clang clang-linker-wrapper clang-nvlink-wrapper
    clang-offload-bundler lld llvm-ar llvm-gpu-run llvm-link llvm-objcopy
    llvm-offload-binary offload-arch)

add_custom_target(check-lanewise)
foreach(suite lit unit upstream verifier)
  add_custom_target(check-lanewise-${suite}
    COMMAND "${CMAKE_COMMAND}" -E env "LANEWISE_BUILD=${LLVM_BINARY_DIR}"
            "${repository}/utils/check" ${suite}
    USES_TERMINAL VERBATIM)
  add_dependencies(check-lanewise-${suite} ${${suite}})
  add_dependencies(check-lanewise check-lanewise-${suite})
endforeach()
