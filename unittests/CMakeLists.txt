add_custom_target(LanewiseUnitTests)

add_subdirectory(CodeGen)
add_subdirectory(Target/AMDGPU)
add_subdirectory(GPURun)
