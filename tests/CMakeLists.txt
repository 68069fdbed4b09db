# problems/, perms/, tables/ and rankings/ test the program's four parts, and cli/ what they share.
# library/ tests libpermkit, and install/ what users receive. common/ has the helpers.
#
# In any of them, test_NAME.c is a cmocka program, and NAME.bats works through the shell. ctest knows
# each by its path without the suffix, such as tables/match. As with other sources, a program in a
# subfolder such as linux/ or full/ is for those builds alone.

find_program(BATS bats)
if(NOT BATS)
  permkit_missing(bats bats)
endif()

permkit_sources(common_sources common)
list(FILTER common_sources EXCLUDE REGEX without_cmocka)
add_library(test_common STATIC ${common_sources})
target_include_directories(test_common PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_common PUBLIC permkit_cli)
if(PERMKIT_MINIMAL AND (CMAKE_CROSSCOMPILING OR WIN32))
  target_sources(test_common PRIVATE common/without_cmocka/cmocka.c)
  target_include_directories(test_common PUBLIC common/without_cmocka)
else()
  permkit_find_library(cmocka cmocka.h cmocka libcmocka-dev)
  target_link_libraries(test_common PUBLIC cmocka::cmocka)
endif()
if(MINGW)
  target_link_options(test_common INTERFACE -static)
endif()
string(TOUPPER ${PERMKIT_SYSTEM} system)
target_compile_definitions(test_common PUBLIC PK_SYSTEM_${system} $<$<BOOL:${PERMKIT_MINIMAL}>:PK_MINIMAL>)
permkit_configure(test_common)

function(add_unit_tests folder)
  permkit_sources(sources ${folder})
  list(FILTER sources INCLUDE REGEX "/test_[^/]*$")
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
  if(NOT WIN32)
    list(FILTER scripts EXCLUDE REGEX "/windows.bats$")
  endif()
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${folder}/${name} COMMAND ${BATS} ${script})
    set_tests_properties(${folder}/${name} PROPERTIES LABELS bats ENVIRONMENT "${bats_environment}")
  endforeach()
endfunction()

add_unit_tests(library)
add_unit_tests(problems)
add_bats_tests(problems)
if(NOT PERMKIT_MINIMAL)
  add_bats_tests(library)
  foreach(folder IN ITEMS perms tables rankings cli install)
    add_unit_tests(${folder})
    add_bats_tests(${folder})
  endforeach()
endif()
target_link_options(test_collisions PRIVATE LINKER:--wrap=pk_quick_hash)

# ctest starts these first, so that no core is left to finish one alone.
foreach(test IN ITEMS problems/packages problems/solutions problems/generate cli/faults cli/threads
                      install/clone install/package install/completion library/test_codes)
  if(TEST ${test})
    set_tests_properties(${test} PROPERTIES COST 100)
  endif()
endforeach()

# Gives a label to those of the named tests that this build has, and builds them as LABEL_tests.
function(label_tests label)
  add_custom_target(${label}_tests)
  add_dependencies(${label}_tests permkit)
  foreach(test IN LISTS ARGN)
    if(PERMKIT_MINIMAL AND NOT TEST ${test})
      continue()
    endif()
    set_property(TEST ${test} APPEND PROPERTY LABELS ${label})
    if(test MATCHES "/(test_.*)")
      add_dependencies(${label}_tests ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()

# These matter most under ThreadSanitizer.
label_tests(threaded cli/threads cli/compression tables/records tables/test_reorder
            library/test_parallel library/test_context library/test_batch library/test_match
            library/test_concat library/test_matrix library/test_rankings_context)

# Windows has tests of its own for `permkit test`. Those of `check` need iconv's UTF-16, which a
# static build for 32 bits cannot load.
if(WIN32)
  set(problems_on_this_system problems/check problems/windows)
else()
  set(problems_on_this_system problems/test)
endif()

# These call every public function and the problems' commands, and are quick enough to run for
# each other system.
label_tests(portable library/test_algebra library/test_batch library/test_cancel_keys
            library/test_collisions library/test_concat library/test_context library/test_cycles
            library/test_digits library/test_keys library/test_match library/test_parallel
            library/test_rankings library/test_rankings_reference library/test_shared_pages
            library/test_sign library/test_sizes library/test_small library/test_stats
            library/test_wide library/test_without_gmp problems/minimal problems/seeds
            problems/solve problems/validate ${problems_on_this_system})

# compat/ compares the library's types, which only its debugging information has.
if(NOT PERMKIT_SANITIZE)
  target_compile_options(permkit_objects PRIVATE -g)
endif()
