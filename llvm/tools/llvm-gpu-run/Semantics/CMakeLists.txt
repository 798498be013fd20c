add_llvm_library(LLVMGPURunSemantics STATIC BUILDTREE_ONLY
  Atomic.cpp
  Float.cpp

  LINK_COMPONENTS
  Support
  )

target_include_directories(LLVMGPURunSemantics PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
# An unfused multiply and add must stay unfused on hosts that have FMA.
target_compile_options(LLVMGPURunSemantics PUBLIC -ffp-contract=off)
