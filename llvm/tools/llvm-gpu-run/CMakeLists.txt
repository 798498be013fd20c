set(CMAKE_CXX_STANDARD 23)
add_compile_options($<$<CXX_COMPILER_ID:Clang,GNU>:-Wno-missing-field-initializers>)

include_directories(${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(Semantics)
add_subdirectory(Core)
add_subdirectory(AMDGPU)
add_subdirectory(Hardware)
add_subdirectory(Host)
add_subdirectory(PTX)

set(LLVM_LINK_COMPONENTS Support)

add_llvm_tool(llvm-gpu-run llvm-gpu-run.cpp)

target_link_libraries(llvm-gpu-run PRIVATE
  LLVMGPURunAMDGPU
  LLVMGPURunHardware
  LLVMGPURunHost
  LLVMGPURunPTX
  LLVMGPURunCore
  LLVMGPURunSemantics
  )
