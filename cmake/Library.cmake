# libpermkit, shared and static.

permkit_sources(support_sources support)
permkit_sources(library_sources src)
function(permkit_add_objects target)
  add_library(${target} OBJECT ${library_sources} ${support_sources})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC include PRIVATE src)
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/xxhash ${GMP_INCLUDE_DIR})
  target_link_libraries(${target} PRIVATE Threads::Threads)
  # Without this, position-independent code may not inline one public function into another.
  if(NOT APPLE AND NOT WIN32 AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  permkit_configure(${target})
endfunction()

permkit_add_objects(permkit_objects)
set(shared_objects permkit_objects)
# On Windows, objects that export their functions would make every program that holds them do so.
if(WIN32)
  permkit_add_objects(permkit_dll_objects)
  target_compile_definitions(permkit_dll_objects PRIVATE PK_BUILDING_DLL)
  set(shared_objects permkit_dll_objects)
endif()

# Inlined for each height of the tree, and then instrumented, a kernel takes half a minute to compile.
if(PERMKIT_SANITIZE)
  file(GLOB kernels src/codes/kernel_*.c)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_DEFINITIONS always_inline=)
endif()

# Users know the target as `permkit::public_name`, whether they embed the library or install it.
function(permkit_add_library target kind objects public_name)
  add_library(${target} ${kind} $<TARGET_OBJECTS:${objects}>)
  add_library(permkit::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME permkit EXPORT_NAME ${public_name})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE Threads::Threads m)
endfunction()

permkit_add_library(permkit_static STATIC permkit_objects permkit_static)
if(EMSCRIPTEN)
  return() # It has no shared libraries.
endif()
permkit_add_library(permkit_shared SHARED ${shared_objects} permkit)

if(MINGW)
  target_link_options(permkit_shared PRIVATE -static) # or it would need the threads' DLL
endif()
if(NOT PERMKIT_MINIMAL)
  target_link_libraries(permkit_shared PRIVATE GMP::GMP)
  # Given GMP's name and not its path, the linker takes the archive under -static. The installed
  # package finds GMP anew, on the machine where it is used.
  cmake_path(GET GMP_LIBRARY PARENT_PATH gmp_directory)
  target_link_directories(permkit_static INTERFACE $<BUILD_INTERFACE:${gmp_directory}>)
  target_link_libraries(permkit_static PRIVATE $<BUILD_INTERFACE:-lgmp>)
endif()

set_target_properties(permkit_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                SOVERSION ${PROJECT_VERSION_MAJOR})
