add_llvm_library(LLVMGPURunCore STATIC BUILDTREE_ONLY
  ArgumentSpec.cpp
  Coverage.cpp
  DeviceMemory.cpp
  Fault.cpp
  InputFile.cpp
  Launch.cpp
  Options.cpp
  Program.cpp
  Statistics.cpp
  Trace.cpp

  LINK_COMPONENTS
  BinaryFormat
  Support
  )

target_link_libraries(LLVMGPURunCore PUBLIC LLVMGPURunSemantics)
