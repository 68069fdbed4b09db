# Each unit/test_*.c is a cmocka program, and each cli/*.bats drives the program end to end.
# Each install/*.bats tries what users receive.

permkit_find_library(cmocka cmocka.h cmocka libcmocka-dev)
find_program(BATS bats)
if(NOT BATS)
  permkit_missing(bats bats)
endif()

permkit_sources(common_sources unit/common)
add_library(test_common STATIC ${common_sources})
target_include_directories(test_common PUBLIC unit ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_common PUBLIC permkit_cli cmocka::cmocka)
permkit_configure(test_common)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_common)
  permkit_configure(${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit)
endforeach()
target_link_options(test_collisions PRIVATE LINKER:--wrap=pk_quick_hash)

# Adds each LABEL/NAME.bats as the test LABEL_NAME. It finds permkit in `program_directory`.
function(add_bats_tests label program_directory)
  set(environment PERMKIT_BUILD=${program_directory} PERMKIT_SANITIZE=${PERMKIT_SANITIZE}
                  "PERMKIT_CFLAGS=${CMAKE_C_FLAGS}" ${ARGN})
  file(GLOB scripts CONFIGURE_DEPENDS ${label}/*.bats)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${label}_${name} COMMAND ${BATS} ${script})
    set_tests_properties(${label}_${name} PROPERTIES LABELS ${label} ENVIRONMENT "${environment}")
  endforeach()
endfunction()

if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/permkit
       CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:permkit>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  add_bats_tests(cli ${PROJECT_BINARY_DIR}/emulated PERMKIT_EMULATED=1)
else()
  add_bats_tests(cli ${PROJECT_BINARY_DIR})
endif()

# These make ordinary builds of their own, which a sanitizer or an emulator would only repeat.
if(NOT PERMKIT_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_bats_tests(install ${PROJECT_BINARY_DIR})
endif()
