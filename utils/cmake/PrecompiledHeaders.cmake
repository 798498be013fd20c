include("${CMAKE_CURRENT_LIST_DIR}/CommonHeaders.cmake")

target_precompile_headers(LLVMNVPTXCodeGen PRIVATE ${codegen_headers})
target_precompile_headers(LLVMAMDGPUCodeGen PRIVATE ${amdgpu_headers})
