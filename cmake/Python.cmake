# The Python package. pip builds it through pyproject.toml; any other build leaves it in
# BUILD/python, ready for PYTHONPATH.

# The tests' packages belong to the system's Python, which need not be the first on the PATH.
# That of macOS is too old.
if(NOT DEFINED Python_EXECUTABLE AND NOT APPLE AND EXISTS /usr/bin/python3)
  set(Python_EXECUTABLE /usr/bin/python3)
endif()
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  permkit_missing("Python 3.11 or later" python3-dev)
endif()

set(python_package ${PROJECT_BINARY_DIR}/python/permkit)

permkit_sources(extension_sources python/extension)
add_library(permkit_python_objects OBJECT ${extension_sources})
set_target_properties(permkit_python_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(permkit_python_objects PUBLIC permkit_static Python::Module)
permkit_configure(permkit_python_objects)
if(Python_SOABI MATCHES "^cpython-[0-9]+t")
  # Free-threaded Python does not have the stable ABI.
  set(abi ${Python_SOABI})
else()
  # One file serves every Python from 3.11, the first whose stable ABI has the buffer protocol.
  set(abi abi3)
  target_compile_definitions(permkit_python_objects PRIVATE Py_LIMITED_API=0x030B0000)
endif()

add_library(permkit_python MODULE)
target_link_libraries(permkit_python PRIVATE permkit_python_objects)
# Another libpermkit in the process must not meet this one's functions.
# On macOS it cannot, since each module there binds to its own.
if(NOT APPLE)
  target_link_options(permkit_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(permkit_python PROPERTIES OUTPUT_NAME _core PREFIX "" SUFFIX .${abi}.so
                                                LIBRARY_OUTPUT_DIRECTORY ${python_package})

if(SKBUILD)
  install(TARGETS permkit_python LIBRARY DESTINATION permkit)
  return()
endif()

file(MAKE_DIRECTORY ${python_package})
file(GLOB python_files CONFIGURE_DEPENDS python/permkit/*.*)
foreach(file IN LISTS python_files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${python_package}/${name} SYMBOLIC)
endforeach()

if(BUILD_TESTING AND TARGET permkit)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -p no:cacheprovider
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python PERMKIT_PROGRAM=$<TARGET_FILE:permkit>
                  HYPOTHESIS_STORAGE_DIRECTORY=${PROJECT_BINARY_DIR}/python/hypothesis)
  set_tests_properties(python PROPERTIES LABELS python ENVIRONMENT "${environment}")
endif()
