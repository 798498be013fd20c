add_llvm_library(LLVMGPURunHost STATIC BUILDTREE_ONLY
  FloatOperations.cpp
  GroupActions.cpp
  HostProgram.cpp
  IntegerOperations.cpp
  Machine.cpp
  MemoryActions.cpp
  PackedOperations.cpp
  QueryActions.cpp
  Scalar.cpp
  Scheduler.cpp
  Session.cpp
  Translate.cpp
  ValueActions.cpp

  LINK_COMPONENTS
  Core
  IRReader
  Support
  TargetParser

  DEPENDS
  intrinsics_gen
  )

target_link_libraries(LLVMGPURunHost PUBLIC LLVMGPURunCore LLVMGPURunSemantics)
