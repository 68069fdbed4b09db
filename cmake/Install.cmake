# What `cmake --install` lays down. No file names the prefix, so the result can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS permkit_shared permkit_static EXPORT permkit
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/permkit.h TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/permkit)
write_basic_package_version_file(permkit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT permkit NAMESPACE permkit:: FILE permkit-targets.cmake
        DESTINATION ${package_directory})
configure_file(cmake/package/permkit-config.cmake.in permkit-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/permkit-config.cmake
              ${PROJECT_BINARY_DIR}/permkit-config-version.cmake DESTINATION ${package_directory})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_includedir)
if(NOT PERMKIT_MINIMAL)
  set(pc_gmp "-lgmp ")
endif()
configure_file(cmake/package/permkit.pc.in permkit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/permkit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET permkit)
  install(TARGETS permkit)
endif()

if(TARGET permkit_describe)
  set(PERMKIT_ZSH_COMPLETION_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions CACHE STRING
      "Where the completion for zsh is installed")
  install(FILES ${descriptions}/permkit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${descriptions}/permkit.bash RENAME permkit
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${descriptions}/_permkit DESTINATION ${PERMKIT_ZSH_COMPLETION_DIR})
endif()
