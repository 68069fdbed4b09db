# A user's project. It fetches permkit from REPOSITORY if that is given, and finds it otherwise.
cmake_minimum_required(VERSION 3.21)
project(consumer VERSION 0.1 LANGUAGES C)

include(CTest) # turns BUILD_TESTING on, which must not bring our tests in

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(permkit GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(permkit)
else()
  find_package(permkit 1.0 REQUIRED)
endif()

add_executable(with_shared main.c)
target_link_libraries(with_shared PRIVATE permkit::permkit)

add_executable(with_static main.c)
target_link_libraries(with_static PRIVATE permkit::permkit_static)

add_executable(wholly_static main.c)
target_link_libraries(wholly_static PRIVATE permkit::permkit_static)
target_link_options(wholly_static PRIVATE -static)
