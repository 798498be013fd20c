add_llvm_library(LLVMGPURunPTX STATIC BUILDTREE_ONLY
  AsyncOps.cpp
  Constants.cpp
  ControlOps.cpp
  ConvertOps.cpp
  Declarations.cpp
  Decoder.cpp
  Device.cpp
  Execution.cpp
  FloatOps.cpp
  IntegerOps.cpp
  Lexer.cpp
  MatrixOps.cpp
  MemoryAccess.cpp
  MemoryOps.cpp
  MoveOps.cpp
  PTXProgram.cpp
  Parser.cpp
  Ranking.cpp
  Runtime.cpp
  Scopes.cpp
  SpecialRegisters.cpp
  Types.cpp
  VideoOps.cpp
  Warp.cpp
  WarpOps.cpp
  Workgroup.cpp

  LINK_COMPONENTS
  Support
  )

target_link_libraries(LLVMGPURunPTX PUBLIC LLVMGPURunCore)
