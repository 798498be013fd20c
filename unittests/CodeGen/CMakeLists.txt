include_directories(${LLVM_MAIN_SRC_DIR}/lib/CodeGen)

set(LLVM_LINK_COMPONENTS CodeGen Support)

add_unittest(LanewiseUnitTests LanewiseCodeGenTests
  WorkerProcessesTest.cpp
  )
