cmake_minimum_required(VERSION 3.21)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "A build here would overwrite the Makefile. Remove CMakeCache.txt and "
                      "CMakeFiles, and run `make` or `cmake -S . -B build`.")
endif()

file(STRINGS include/permkit.h version_line REGEX "define PK_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(permkit VERSION ${version} LANGUAGES C
        DESCRIPTION "Fast, checked work with permutations and the order of rows")

# A project that embeds ours gets the library alone, unless it asks for more.
option(PERMKIT_PROGRAM "Build the program, its manual and its completions" ${PROJECT_IS_TOP_LEVEL})
option(PERMKIT_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(PERMKIT_PYTHON "Build the Python package, even without the tests" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

include(cmake/Library.cmake)
if(PERMKIT_PROGRAM)
  include(cmake/Program.cmake)
  if(EMSCRIPTEN)
    include(cmake/Web.cmake)
    return() # Nothing of it is installed, and web/ has its tests.
  endif()
  include(cmake/Descriptions.cmake)
endif()
if(PERMKIT_INSTALL)
  include(cmake/Install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL AND PERMKIT_PROGRAM)
  # What gets installed: `all` without the tests.
  add_custom_target(products)
  add_dependencies(products permkit permkit_shared permkit_static permkit_descriptions)

  if(NOT PERMKIT_MINIMAL)
    include(cmake/Package.cmake)
    include(cmake/Harnesses.cmake)
  endif()

  option(BUILD_TESTING "Build the tests" ON)
  if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
    # The system's Python cannot load a module for a sanitizer or for another processor, and the
    # package's tests need GMP.
    if(NOT PERMKIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING AND NOT PERMKIT_MINIMAL)
      set(PERMKIT_PYTHON ON)
    endif()
  endif()
endif()

if(PERMKIT_PYTHON)
  include(cmake/Python.cmake)
endif()
