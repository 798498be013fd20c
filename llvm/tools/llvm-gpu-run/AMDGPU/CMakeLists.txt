add_llvm_library(LLVMGPURunAMDGPU STATIC BUILDTREE_ONLY
  AMDGPUProgram.cpp
  CodeObject.cpp
  Control.cpp
  CrossLane.cpp
  DPP.cpp
  Decoder.cpp
  Disassembler.cpp
  Dispatch.cpp
  DivisionOperations.cpp
  FloatOperations.cpp
  Hazards.cpp
  IntegerOperations.cpp
  Matrix.cpp
  MemoryAddressing.cpp
  MemoryInstructions.cpp
  MemoryTransfer.cpp
  Metadata.cpp
  Operation.cpp
  RelativeAddressing.cpp
  ScalarALU.cpp
  Timing.cpp
  VectorALU.cpp
  WaitCounters.cpp
  Wave.cpp
  Workgroup.cpp

  DEPENDS
  AMDGPUCommonTableGen

  LINK_COMPONENTS
  AMDGPUDesc
  AMDGPUDisassembler
  AMDGPUInfo
  AMDGPUUtils
  BinaryFormat
  MC
  MCDisassembler
  Object
  Support
  TargetParser
  )

target_include_directories(LLVMGPURunAMDGPU PRIVATE
  ${LLVM_MAIN_SRC_DIR}/lib/Target/AMDGPU
  ${LLVM_BINARY_DIR}/lib/Target/AMDGPU
  )

target_link_libraries(LLVMGPURunAMDGPU PUBLIC LLVMGPURunCore)
