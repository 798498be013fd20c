# clang's resource headers: Debian's, which include the generated ones, with the
# fork's in place of those that it patches.

set(resources "lib/clang/${LLVM_VERSION_MAJOR}/include")
file(GLOB_RECURSE headers RELATIVE "${LANEWISE_STOCK}/${resources}"
     "${LANEWISE_STOCK}/${resources}/*")
foreach(header IN LISTS headers)
  set(source "${LANEWISE_STOCK}/${resources}/${header}")
  if("clang/lib/Headers/${header}" IN_LIST LANEWISE_FILES)
    set(source "${LANEWISE_TREE}/clang/lib/Headers/${header}")
  endif()
  configure_file("${source}" "${resources}/${header}" COPYONLY)
endforeach()
