include_directories(
  ${LLVM_MAIN_SRC_DIR}/lib/Target/AMDGPU
  ${LLVM_BINARY_DIR}/lib/Target/AMDGPU
  )

set(LLVM_LINK_COMPONENTS AMDGPUCodeGen Support)

add_unittest(LanewiseUnitTests LanewiseAMDGPUTests
  AnchorTest.cpp
  LDSBaseSharingTest.cpp
  TruthTableTest.cpp
  )
