# Cross-builds for macOS on arm64 with Zig's Clang, which brings the system's headers. Nothing here
# can run the result.

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
set(CMAKE_C_ARCHIVE_CREATE "zig ar qc <TARGET> <OBJECTS>")
set(CMAKE_C_ARCHIVE_FINISH "zig ranlib <TARGET>")
set(CMAKE_INSTALL_NAME_TOOL true)
# Its iconv.h is among those, so CMake must not add this machine's.
set(Iconv_INCLUDE_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "")
set(Iconv_LIBRARY ${CMAKE_CURRENT_LIST_DIR}/libiconv.tbd CACHE FILEPATH "")
