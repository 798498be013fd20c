add_llvm_library(LLVMGPURunHardware STATIC BUILDTREE_ONLY
  HardwareProgram.cpp

  LINK_COMPONENTS
  Support
  )

target_link_libraries(LLVMGPURunHardware PUBLIC LLVMGPURunCore)
