# The commands that CMakeLists.txt files in an LLVM tree call, as the quick build
# understands them. With these, one list of sources serves both builds.

# Everything that a tool may link; Libraries.cmake fills it.
add_library(LanewiseLibraries INTERFACE)

# Gives a new target its sources and dependencies. LINK_COMPONENTS is not
# needed: the linker takes what it wants from all the archives.
function(lanewise_define_target name)
  cmake_parse_arguments(ARG
    "STATIC;BUILDTREE_ONLY;PARTIAL_SOURCES_INTENDED;SUPPORT_PLUGINS;EXPORT_SYMBOLS;GENERATE_DRIVER"
    "ADD_TO_COMPONENT" "DEPENDS;LINK_COMPONENTS;LINK_LIBS" ${ARGN})
  target_sources(${name} PRIVATE ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${ARG_LINK_LIBS})
  list(TRANSFORM ARG_UNPARSED_ARGUMENTS PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set_property(GLOBAL APPEND PROPERTY LANEWISE_COMPILED ${ARG_UNPARSED_ARGUMENTS})
  foreach(dependency IN LISTS LLVM_COMMON_DEPENDS ARG_DEPENDS)
    if(TARGET ${dependency})
      add_dependencies(${name} ${dependency})
    endif()
  endforeach()
  if(ARG_GENERATE_DRIVER)
    string(REPLACE "-" "_" TOOL_NAME ${name})
    configure_file("${LLVM_MAIN_SRC_DIR}/cmake/modules/llvm-driver-template.cpp.in"
                   ${name}-driver.cpp)
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}-driver.cpp")
  endif()
endfunction()

# A library of a GPU back end, which takes the place of Debian's.
function(add_llvm_component_library name)
  # No tool here uses the MCA library.
  if(NOT name MATCHES "MCA$")
    add_library(${name} STATIC)
    lanewise_define_target(${name} ${ARGN})
    set_property(GLOBAL APPEND PROPERTY LANEWISE_BACK_ENDS ${name})
  endif()
endfunction()

function(add_llvm_target name)
  add_llvm_component_library(LLVM${name} ${ARGN})
endfunction()

function(add_llvm_library name)
  if(NOT EXISTS "${LANEWISE_STOCK}/lib/lib${name}.a")
    add_library(${name} STATIC)
    lanewise_define_target(${name} ${ARGN})
  endif()
endfunction()

function(add_llvm_tool name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE LanewiseReplacements LanewiseLibraries)
  lanewise_define_target(${name} ${ARGN})
  if(SUPPORT_PLUGINS IN_LIST ARGN)
    set_target_properties(${name} PROPERTIES ENABLE_EXPORTS ON)
  endif()
endfunction()

function(add_unittest suite name)
  add_llvm_tool(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE gtest_main gtest)
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unittests/bin")
  add_dependencies(${suite} ${name})
endfunction()

function(add_llvm_tool_symlink name tool)
  file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  file(CREATE_LINK ${tool} "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}" SYMBOLIC)
endfunction()

function(lanewise_alias_commands command)
  foreach(alias IN LISTS ARGN)
    cmake_language(EVAL CODE
      "function(${alias})\n ${command}(\${ARGV})\n endfunction()")
  endforeach()
endfunction()

function(lanewise_ignore)
endfunction()

lanewise_alias_commands(add_llvm_tool add_clang_tool add_lld_tool)
lanewise_alias_commands(add_llvm_tool_symlink add_clang_symlink add_lld_symlink)
lanewise_alias_commands(lanewise_ignore add_llvm_component_group
  clang_target_link_libraries export_executable_symbols_for_plugins
  setup_host_tool)

# Settings that upstream's tool folders read.
set(CLANG_PLUGIN_SUPPORT ON)
set(CLANG_EXECUTABLE_VERSION ${LLVM_VERSION_MAJOR})
add_custom_target(clang-resource-headers)
