# cpack reads this once for each kind of package.

if(CPACK_GENERATOR STREQUAL DEB)
  # Debian's clang owns these names under /usr.
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/lanewise)
endif()
