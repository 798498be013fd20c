# tablegen() and add_public_tablegen_target() for the quick build. All outputs of
# one .td file come from one run of tblgen-batch.

block()
  # Debian has no archive of llvm-tblgen's back ends.
  set(emitters
      AsmMatcherEmitter AsmWriterEmitter CallingConvEmitter CodeEmitterGen
      CodeGenMapTable DAGISelEmitter DAGISelMatcher DAGISelMatcherEmitter
      DAGISelMatcherGen DAGISelMatcherOpt DFAEmitter DFAPacketizerEmitter
      DecoderEmitter DecoderTableEmitter DecoderTree DisassemblerEmitter
      GlobalISelCombinerEmitter GlobalISelEmitter InstrInfoEmitter
      OptionParserEmitter PseudoLoweringEmitter RegisterBankEmitter
      RegisterInfoEmitter SDNodeInfoEmitter SearchableTableEmitter
      SubtargetEmitter WebAssemblyDisassemblerEmitter X86DisassemblerTables
      X86ModRMFilters X86RecognizableInstr)
  set(folder "${LLVM_MAIN_SRC_DIR}/utils/TableGen")
  list(TRANSFORM emitters REPLACE ".+" "${folder}/\\0.cpp")
  add_executable(tblgen-batch utils/cmake/TableGenBatch.cpp ${emitters})
  target_include_directories(tblgen-batch PRIVATE "${folder}")
  target_compile_options(tblgen-batch PRIVATE -O1)
  target_precompile_headers(tblgen-batch PRIVATE
    <Common/CodeGenDAGPatterns.h> <llvm/Support/CommandLine.h>
    <llvm/Support/FormatVariadic.h> <llvm/TableGen/TableGenBackend.h>)
  target_link_libraries(tblgen-batch PRIVATE mimalloc LLVMTableGenCommon
    LLVMTableGenBasic LLVMTableGen LLVMCodeGenTypes LLVMSupport LLVMDemangle)
  set_target_properties(tblgen-batch PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")
endblock()

macro(tablegen project output)
  set(input ${LLVM_TARGET_DEFINITIONS})
  set(path "${CMAKE_CURRENT_BINARY_DIR}/${output}")
  list(APPEND tablegen_inputs ${input})
  list(APPEND ${input}_jobs --then ${ARGN} -o "${path}")
  list(APPEND ${input}_outputs "${path}")
  if("${ARGN}" STREQUAL "-gen-register-info")
    foreach(part Enums Header MCDesc TargetDesc)
      string(REGEX REPLACE "\\.inc$" "${part}.inc" part "${path}")
      list(APPEND ${input}_outputs "${part}")
    endforeach()
  endif()
endmacro()

function(add_public_tablegen_target name)
  # JoinTree.cmake refuses a patch to any .td file outside the folder.
  file(GLOB tables *.td)
  list(REMOVE_DUPLICATES tablegen_inputs)
  set(outputs)
  foreach(input IN LISTS tablegen_inputs)
    list(TRANSFORM ${input}_jobs REPLACE "\"" "")
    add_custom_command(
      OUTPUT ${${input}_outputs}
      COMMAND tblgen-batch "${CMAKE_CURRENT_SOURCE_DIR}/${input}"
              -I "${CMAKE_CURRENT_SOURCE_DIR}" -I "${LLVM_MAIN_SRC_DIR}/include"
              -omit-comments --write-if-changed ${${input}_jobs}
      DEPENDS tblgen-batch ${tables}
      COMMENT "Running TableGen on ${input}"
      VERBATIM)
    list(APPEND outputs ${${input}_outputs})
  endforeach()
  add_custom_target(${name} DEPENDS ${outputs})
  set(tablegen_inputs "" PARENT_SCOPE)
  # Later targets in the folder, and below it, wait for the generated files.
  set(LLVM_COMMON_DEPENDS ${LLVM_COMMON_DEPENDS} ${name} PARENT_SCOPE)
endfunction()
