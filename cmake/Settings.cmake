# How every target of ours is compiled.

option(PERMKIT_MINIMAL "Need no library: leave out GMP, and all commands but the problems'" ${WIN32})
option(PERMKIT_WERROR "Treat compiler warnings as errors" OFF)
set(PERMKIT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=: address,undefined or thread")
option(PERMKIT_FUZZ "Instrument all code, so that libFuzzer can steer by it (needs Clang)" OFF)

if(WIN32)
  set(native_system windows)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(native_system linux)
else()
  set(native_system posix)
endif()
set(PERMKIT_SYSTEM ${native_system} CACHE STRING "linux, posix or windows; Linux can also be posix")
if(NOT PERMKIT_SYSTEM MATCHES "^(linux|posix|windows)$")
  message(FATAL_ERROR "PERMKIT_SYSTEM is ${PERMKIT_SYSTEM}, but must be linux, posix or windows.")
endif()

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

# Sets `variable` to the C files under `directory` that this build takes. A file or a folder that is
# named linux, posix or windows is for that system alone, and one named unix for the first two. One
# named full or minimal is for that kind of build.
function(permkit_sources variable directory)
  set(others linux posix windows unix full minimal)
  list(REMOVE_ITEM others ${PERMKIT_SYSTEM})
  if(NOT PERMKIT_SYSTEM STREQUAL windows)
    list(REMOVE_ITEM others unix)
  endif()
  if(PERMKIT_MINIMAL)
    list(REMOVE_ITEM others minimal)
  else()
    list(REMOVE_ITEM others full)
  endif()
  list(JOIN others | others)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
       ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/*.c)
  list(FILTER sources EXCLUDE REGEX "/(${others})(/|\\.c$)")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(permkit_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
  target_include_directories(${target} PRIVATE ${permkit_SOURCE_DIR}) # for support/
  # Lets sqrt() be one instruction, and no reason to load libm.
  target_compile_options(${target} PRIVATE -fno-math-errno)
  # The same digits on every processor: no fused products, and no 80 bits of the x87.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN) # which calls itself x86
      target_compile_options(${target} PRIVATE -msse2 -mfpmath=sse)
    endif()
  endif()
  if(MINGW)
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO)
    # Its isnan() and isfinite() convert to float, in a branch that a double never takes.
    set(lenience -Wno-float-conversion)
    # GCC spills AVX registers to a stack that Windows has not aligned for them.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes
                         -Wmissing-prototypes -Wwrite-strings -Wvla ${lenience}
                         $<$<BOOL:${PERMKIT_WERROR}>:-Werror>)
endfunction()
