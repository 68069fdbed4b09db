# How every target of ours is compiled.

option(PERMKIT_WERROR "Treat compiler warnings as errors" OFF)
set(PERMKIT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")
option(PERMKIT_FUZZ "Instrument all code, so that libFuzzer can steer by it (needs Clang)" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

if(PERMKIT_SANITIZE)
  add_compile_options(-fsanitize=${PERMKIT_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g1)
  add_compile_definitions(PK_SANITIZED)
  if(PERMKIT_SANITIZE STREQUAL thread)
    add_compile_definitions(PK_THREAD_SANITIZED)
  endif()
  add_link_options(-fsanitize=${PERMKIT_SANITIZE})
endif()

if(PERMKIT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Sets `variable` to the C files under `directory`.
function(permkit_sources variable directory)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/*.c)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(permkit_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_include_directories(${target} PRIVATE ${permkit_SOURCE_DIR}) # for support/
  # Lets sqrt() be one instruction, and no reason to load libm.
  target_compile_options(${target} PRIVATE -fno-math-errno)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                         -Wmissing-prototypes -Wwrite-strings -Wvla
                         $<$<BOOL:${PERMKIT_WERROR}>:-Werror>)
endfunction()
