# problems/, perms/, tables/ and rankings/ test the program's four parts, and cli/ what they share.
# library/ tests libpermkit, and install/ what users receive. common/ has the helpers.
#
# In any of them, test_NAME.c is a cmocka program, and NAME.bats works through the shell. ctest knows
# each by its path without the suffix, such as tables/match.

permkit_find_library(cmocka cmocka.h cmocka libcmocka-dev)
find_program(BATS bats)
if(NOT BATS)
  permkit_missing(bats bats)
endif()

permkit_sources(common_sources common)
add_library(test_common STATIC ${common_sources})
target_include_directories(test_common PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_common PUBLIC permkit_cli cmocka::cmocka)
string(TOUPPER ${PERMKIT_SYSTEM} system)
target_compile_definitions(test_common PUBLIC PK_SYSTEM_${system} $<$<BOOL:${PERMKIT_MINIMAL}>:PK_MINIMAL>)
permkit_configure(test_common)

function(add_unit_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_common)
    permkit_configure(${name})
    add_test(NAME ${folder}/${name} COMMAND ${name})
    set_tests_properties(${folder}/${name} PROPERTIES LABELS unit)
  endforeach()
endfunction()

set(bats_environment PERMKIT_SANITIZE=${PERMKIT_SANITIZE} "PERMKIT_CFLAGS=${CMAKE_C_FLAGS}"
                     PERMKIT_SYSTEM=${PERMKIT_SYSTEM} PERMKIT_MINIMAL=$<$<BOOL:${PERMKIT_MINIMAL}>:1>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/permkit
       CONTENT "#!/bin/sh\nexec '${emulator}' '$<TARGET_FILE:permkit>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  list(APPEND bats_environment PERMKIT_BUILD=${PROJECT_BINARY_DIR}/emulated PERMKIT_EMULATED=1)
else()
  list(APPEND bats_environment PERMKIT_BUILD=${PROJECT_BINARY_DIR})
endif()
# A sanitized library needs the runtime of the compiler that built it.
if(PERMKIT_SANITIZE)
  list(APPEND bats_environment CC=${CMAKE_C_COMPILER})
endif()

function(add_bats_tests folder)
  file(GLOB scripts CONFIGURE_DEPENDS ${folder}/*.bats)
  # These make ordinary builds of their own, which a sanitizer or an emulator would only repeat.
  if(PERMKIT_SANITIZE OR CMAKE_CROSSCOMPILING)
    list(FILTER scripts EXCLUDE REGEX "/tests/(install/[^/]*|problems/(packages|verdicts).bats)$")
  endif()
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${folder}/${name} COMMAND ${BATS} ${script})
    set_tests_properties(${folder}/${name} PROPERTIES LABELS bats ENVIRONMENT "${bats_environment}")
  endforeach()
endfunction()

foreach(folder IN ITEMS problems perms tables rankings cli library install)
  add_unit_tests(${folder})
  add_bats_tests(${folder})
endforeach()
target_link_options(test_collisions PRIVATE LINKER:--wrap=pk_quick_hash)

# ctest starts these first, so that no core is left to finish one alone.
foreach(test IN ITEMS problems/packages problems/solutions problems/generate cli/faults cli/threads
                      install/clone install/package install/completion library/test_codes)
  if(TEST ${test})
    set_tests_properties(${test} PROPERTIES COST 100)
  endif()
endforeach()

# The tests that matter most under ThreadSanitizer have a label, and a target that builds only them.
add_custom_target(threaded_tests)
add_dependencies(threaded_tests permkit)
foreach(test IN ITEMS cli/threads cli/compression tables/records tables/test_reorder
                      library/test_parallel library/test_context library/test_batch
                      library/test_match library/test_concat library/test_matrix
                      library/test_rankings_context)
  set_property(TEST ${test} APPEND PROPERTY LABELS threaded)
  if(test MATCHES "/(test_.*)")
    add_dependencies(threaded_tests ${CMAKE_MATCH_1})
  endif()
endforeach()

# compat/ compares the library's types, which only its debugging information has.
if(NOT PERMKIT_SANITIZE)
  target_compile_options(permkit_objects PRIVATE -g)
endif()
