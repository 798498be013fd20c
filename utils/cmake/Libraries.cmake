# What the tools link. lld takes each symbol from the first archive that has it,
# so an object of ours displaces Debian's build of the same file.

set(sources ${LANEWISE_FILES})
list(FILTER sources INCLUDE REGEX "\\.cpp$")
list(FILTER sources INCLUDE REGEX "^(llvm/lib|llvm/tools/opt|clang/lib|lld)/")
# Files that read upstream's private configuration. Most are unpatched, and are
# compiled again for the vendor name or to shed a dependency.
set(reconfigured
    clang/lib/Basic/Version.cpp
    lld/Common/Version.cpp
    llvm/lib/Analysis/ConstantFolding.cpp
    llvm/lib/Debuginfod/HTTPClient.cpp
    llvm/lib/Support/CommandLine.cpp
    llvm/lib/Support/Z3Solver.cpp
    llvm/lib/WindowsManifest/WindowsManifestMerger.cpp)
list(APPEND sources ${reconfigured})
list(TRANSFORM sources PREPEND "${LANEWISE_TREE}/")
list(TRANSFORM reconfigured PREPEND "${LANEWISE_TREE}/")
get_property(compiled GLOBAL PROPERTY LANEWISE_COMPILED)
list(REMOVE_ITEM sources ${compiled})

# Debian does not ship these generated headers. Ours lack the results of
# upstream's platform checks, so only files known not to need those get them.
set(generated "${PROJECT_BINARY_DIR}/reconfigured")
configure_file(utils/cmake/config.h.in "${generated}/llvm/Config/config.h")
file(CONFIGURE OUTPUT "${generated}/VCSVersion.inc" CONTENT "")
file(CONFIGURE OUTPUT "${generated}/lld/Common/Version.inc"
     CONTENT "#define LLD_VERSION_STRING \"${LLVM_VERSION}\"\n")
set_source_files_properties(${reconfigured} PROPERTIES
  INCLUDE_DIRECTORIES "${generated}"
  COMPILE_OPTIONS "-include;${generated}/llvm/Config/config.h")
target_include_directories(llvm-objdump PRIVATE "${generated}")

# A file of clang includes its library's private headers.
foreach(source IN LISTS sources)
  if(source MATCHES "^(.*/clang/lib/[^/]+)/")
    set_property(SOURCE "${source}" APPEND PROPERTY INCLUDE_DIRECTORIES
                 "${CMAKE_MATCH_1}")
  endif()
endforeach()

# It takes the tree's RegionInfoImpl.h, not Debian's.
set_source_files_properties("${LLVM_MAIN_SRC_DIR}/lib/Analysis/RegionInfo.cpp"
  PROPERTIES INCLUDE_DIRECTORIES "${LLVM_MAIN_SRC_DIR}/include"
             SKIP_PRECOMPILE_HEADERS ON)

add_library(LanewiseReplacements STATIC ${sources} utils/cmake/OmittedParts.cpp)
target_precompile_headers(LanewiseReplacements PRIVATE ${codegen_headers})
list(FILTER sources EXCLUDE REGEX "/llvm/lib/(Analysis|CodeGen|Transforms)/")
set_source_files_properties(${sources} ${reconfigured} PROPERTIES
                            SKIP_PRECOMPILE_HEADERS ON)

get_property(back_ends GLOBAL PROPERTY LANEWISE_BACK_ENDS)
file(GLOB archives "${LANEWISE_STOCK}/lib/libLLVM*.a"
     "${LANEWISE_STOCK}/lib/libclang[A-Z]*.a" "${LANEWISE_STOCK}/lib/liblld*.a")
list(FILTER archives EXCLUDE REGEX
     "/libLLVM(AArch64|AMDGPU|ARM|AVR|BOLT|BPF|Exegesis|Hexagon|Lanai|LoongArch|M68k|Mips|MSP430|NVPTX|PowerPC|RISCV|Sparc|SPIRV|SystemZ|VE|WebAssembly|XCore|Xtensa)[^/]*$")
list(FILTER archives EXCLUDE REGEX "/libclang(Daemon|Doc|Tidy)[^/]*$")

add_library(AllocatorSettings OBJECT utils/cmake/AllocatorSettings.cpp)

target_link_libraries(LanewiseLibraries INTERFACE
  $<TARGET_OBJECTS:AllocatorSettings> mimalloc ${back_ends} ${archives} -l:libz.a -l:libzstd.a)
