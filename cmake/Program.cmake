# The permkit program. It holds its own copy of the library, so it runs from any prefix.

option(PERMKIT_STATIC_DEPENDENCIES
       "Link its libraries into the program where possible, so that it starts sooner" ON)

include(CheckCSourceCompiles)
include(CheckLinkerFlag)

# Sets `variable` to the archive of the library `name::name`, or to that target if none can serve.
function(permkit_prefer_archive variable name library)
  set(${variable} ${name}::${name} PARENT_SCOPE)
  # Only the archive beside the shared library is sure to match the header.
  cmake_path(REPLACE_FILENAME ${name}_LIBRARY lib${library}.a OUTPUT_VARIABLE archive)
  if(NOT PERMKIT_STATIC_DEPENDENCIES OR NOT EXISTS ${archive})
    return()
  endif()
  # Any one member may have been compiled in a way that our executables cannot take, so try all.
  set(CMAKE_REQUIRED_LIBRARIES -Wl,--whole-archive ${archive} -Wl,--no-whole-archive)
  check_c_source_compiles("int main(void) { return 0; }" PERMKIT_${name}_ARCHIVE_LINKS)
  if(PERMKIT_${name}_ARCHIVE_LINKS)
    set(${variable} ${archive} PARENT_SCOPE)
    target_include_directories(permkit_cli SYSTEM PUBLIC ${${name}_INCLUDE_DIR})
  endif()
endfunction()

# A further argument names the archive, if that differs from the shared library.
function(permkit_program_needs name header library package)
  permkit_find_library(${name} ${header} ${library} ${package})
  list(APPEND ARGN ${library})
  list(GET ARGN 0 archive)
  permkit_prefer_archive(chosen ${name} ${archive})
  target_link_libraries(permkit_cli PUBLIC ${chosen})
endfunction()

# All of the program but main(), so that tests and fuzzers can link its parts. It takes the library
# as objects: permkit_static would bring the shared GMP along, and a process must have only one.
permkit_sources(program_sources cli)
list(FILTER program_sources EXCLUDE REGEX "^cli/(main\\.c|manual/[^/]*)$")
if(PERMKIT_MINIMAL)
  list(FILTER program_sources EXCLUDE REGEX "^cli/(perms|tables|rankings)/")
endif()
add_library(permkit_cli STATIC ${program_sources})
target_include_directories(permkit_cli PUBLIC cli)
target_link_libraries(permkit_cli PUBLIC permkit_objects)
if(NOT PERMKIT_MINIMAL)
  permkit_program_needs(GMP gmp.h gmp libgmp-dev)
  permkit_program_needs(ZLIB zlib.h z zlib1g-dev)
  permkit_program_needs(deflate libdeflate.h deflate libdeflate-dev)
  permkit_program_needs(zstd zstd.h zstd libzstd-dev)
  permkit_program_needs(unistring uninorm.h unistring libunistring-dev)
  permkit_program_needs(PCRE2 pcre2.h pcre2-8 libpcre2-dev)
  permkit_program_needs(yajl yajl/yajl_parse.h yajl libyajl-dev yajl_s)
endif()
if(NOT WIN32)
  find_package(Iconv REQUIRED)
  target_link_libraries(permkit_cli PUBLIC Iconv::Iconv)
endif()
target_link_libraries(permkit_cli PUBLIC Threads::Threads m)
permkit_configure(permkit_cli)

add_executable(permkit cli/main.c)
target_link_libraries(permkit PRIVATE permkit_cli)
permkit_configure(permkit)
if(MINGW)
  target_link_options(permkit PRIVATE -static)
endif()

# Code costs start-up time even if it is never used: a shared library to load, or pages to map.
foreach(flag as-needed gc-sections)
  string(MAKE_C_IDENTIFIER PERMKIT_LINKS_${flag} is_known)
  check_linker_flag(C LINKER:--${flag} ${is_known})
  if(${is_known})
    target_link_options(permkit PRIVATE LINKER:--${flag})
  endif()
endforeach()
