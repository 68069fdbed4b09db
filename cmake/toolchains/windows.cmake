# Cross-builds for 64-bit Windows with MinGW-w64, and runs the result under Wine.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# Debian has one with POSIX threads and one without; Homebrew has only the first.
find_program(CMAKE_C_COMPILER NAMES x86_64-w64-mingw32-gcc-posix x86_64-w64-mingw32-gcc REQUIRED)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
