set(CMAKE_CXX_STANDARD 23)

add_unittest(LanewiseUnitTests GPURunTests
  CoreTest.cpp
  FloatTest.cpp
  IntegerTest.cpp
  PTXInstructionTest.cpp
  )

target_link_libraries(GPURunTests PRIVATE LLVMGPURunPTX)
