include_directories(
  ${LLVM_MAIN_SRC_DIR}/lib/Target/AMDGPU
  ${LLVM_BINARY_DIR}/lib/Target/AMDGPU
  )

add_unittest(LanewiseUnitTests AMDGPUTests
  AnchorTest.cpp
  LDSBaseSharingTest.cpp
  TruthTableTest.cpp
  )
