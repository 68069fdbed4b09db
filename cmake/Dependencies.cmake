# Finds what the library builds on, and has the means to find more. Installs nothing.

function(permkit_missing name package)
  message(FATAL_ERROR "${name} was not found. Install its development files (on Debian and Ubuntu: "
                      "${package}). In a checkout, `make test` does that for you.")
endfunction()

# Defines the imported target `name::name`.
function(permkit_find_library name header library package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${library})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    permkit_missing(${name} ${package})
  endif()
  if(NOT TARGET ${name}::${name})
    add_library(${name}::${name} UNKNOWN IMPORTED)
    set_target_properties(${name}::${name} PROPERTIES IMPORTED_LOCATION ${${name}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
  endif()
endfunction()

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)

if(NOT PERMKIT_MINIMAL)
  permkit_find_library(GMP gmp.h gmp libgmp-dev)
endif()

# It is inlined, so there is nothing to link, and any system's header serves. A copy stands alone, so
# that a cross-compiler does not find the headers beside it.
find_path(XXHASH_INCLUDE_DIR xxhash.h PATHS /usr/include CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT XXHASH_INCLUDE_DIR)
  permkit_missing(xxHash libxxhash-dev)
endif()
file(COPY ${XXHASH_INCLUDE_DIR}/xxhash.h DESTINATION ${PROJECT_BINARY_DIR}/xxhash FOLLOW_SYMLINK_CHAIN)
