# find_package(permkit) defines permkit::permkit, the shared library, and permkit::permkit_static.

include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET permkit::permkit)
  include("${CMAKE_CURRENT_LIST_DIR}/permkit-targets.cmake")

  # GMP goes by its name and not its path, so that the linker takes the archive under -static. Only
  # the static library needs GMP's development files, so their absence is left to the linker.
  find_library(permkit_GMP_LIBRARY gmp)
  if(permkit_GMP_LIBRARY)
    get_filename_component(permkit_GMP_DIRECTORY "${permkit_GMP_LIBRARY}" DIRECTORY)
    target_link_directories(permkit::permkit_static INTERFACE "${permkit_GMP_DIRECTORY}")
  endif()
  target_link_libraries(permkit::permkit_static INTERFACE -lgmp)
endif()
