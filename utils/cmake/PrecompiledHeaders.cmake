include("${CMAKE_CURRENT_LIST_DIR}/CommonHeaders.cmake")

target_precompile_headers(LLVMNVPTXCodeGen PRIVATE ${codegen_headers})
target_precompile_headers(LLVMAMDGPUCodeGen PRIVATE ${amdgpu_headers})

# None of the emulator's own headers: clang-tidy would pass over them.
target_precompile_headers(LLVMGPURunCore PRIVATE
  <cmath> <functional> <map> <llvm/ADT/APFloat.h> <llvm/ADT/DenseMap.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/ADT/StringSwitch.h>
  <llvm/Support/Error.h> <llvm/Support/FormatVariadic.h>)
foreach(library LLVMGPURunAMDGPU LLVMGPURunPTX)
  target_precompile_headers(${library} REUSE_FROM LLVMGPURunCore)
endforeach()
target_precompile_headers(LLVMGPURunHost PRIVATE
  <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/IR/Operator.h>
  <llvm/Support/FormatVariadic.h>)
