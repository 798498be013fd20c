# Shortens the build with assertions, once upstream has defined its targets.

function(lanewise_list_targets folder result)
  get_directory_property(targets DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY "${folder}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    lanewise_list_targets("${child}" below)
    list(APPEND targets ${below})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# Precompiles the headers once for the first target, and shares them.
function(lanewise_share_headers headers first)
  target_precompile_headers(${first} PRIVATE ${headers})
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM ${first})
  endforeach()
endfunction()

function(lanewise_shorten_build)
  # Optimize only what takes the tests' time.
  lanewise_list_targets("${CMAKE_SOURCE_DIR}" cold)
  list(FILTER cold INCLUDE REGEX
       "^(obj\\.clang[A-Z]|lld[A-Z]|LLVM(X86|DebugInfo|Coroutines|Frontend|Instrumentation|LTO|ObjC|ObjectYAML|ProfileData|SandboxIR|TextAPI|CGData|Coverage))")
  foreach(target IN LISTS cold)
    get_target_property(type ${target} TYPE)
    if(NOT type STREQUAL UTILITY)
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endforeach()

  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../CommonHeaders.cmake")
  lanewise_share_headers("${ir_headers}" LLVMCore)
  lanewise_share_headers("${ir_headers};${analysis_headers}" LLVMAnalysis
    LLVMTransformUtils LLVMScalarOpts LLVMInstCombine LLVMVectorize LLVMipo)
  lanewise_share_headers("${ir_headers};${analysis_headers}" LLVMInstrumentation
    LLVMCoroutines)
  lanewise_share_headers("${codegen_headers}" LLVMCodeGen
    LLVMSelectionDAG LLVMGlobalISel LLVMAsmPrinter)
  lanewise_share_headers("${codegen_headers}" LLVMNVPTXCodeGen)
  lanewise_share_headers("${codegen_headers}" LLVMX86CodeGen)
  lanewise_share_headers("${amdgpu_headers}" LLVMAMDGPUCodeGen)

  set(ast_headers <clang/AST/ASTContext.h> <clang/AST/Attr.h>
      <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/AST/StmtVisitor.h>
      <clang/Basic/SourceManager.h> <clang/Basic/TargetInfo.h>)
  lanewise_share_headers("${ast_headers}" obj.clangAST)
  lanewise_share_headers("${ast_headers}" obj.clangAnalysis)
  lanewise_share_headers("${ast_headers};<clang/Sema/Sema.h>;<clang/Sema/Lookup.h>;<clang/Lex/Preprocessor.h>"
    obj.clangSema obj.clangParse obj.clangSerialization obj.clangFrontend)
  lanewise_share_headers("${CMAKE_SOURCE_DIR}/../clang/lib/CodeGen/CodeGenFunction.h"
    obj.clangCodeGen)
  lanewise_share_headers("<clang/Driver/Compilation.h>;<clang/Driver/Driver.h>;<clang/Driver/ToolChain.h>;<clang/Options/Options.h>"
    obj.clangDriver)
  # These two use names that the shared headers would make ambiguous.
  set(clang "${CMAKE_SOURCE_DIR}/../clang/lib")
  set_source_files_properties("${clang}/CodeGen/CGLoopInfo.cpp"
    "${clang}/Frontend/TextDiagnostic.cpp"
    TARGET_DIRECTORY obj.clangCodeGen obj.clangFrontend
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

cmake_language(DEFER CALL lanewise_shorten_build)
