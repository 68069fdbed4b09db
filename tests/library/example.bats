#!/usr/bin/env bats
# The examples in C and C++, built as a user would build them.

load ../common/harness

# build COMPILER STANDARD SOURCE
build() {
    [[ -z ${PERMKIT_EMULATED:-} ]] || skip "the library may be for another processor"
    local flags # the library may need a runtime for its sanitizer, or for counting lines
    read -ra flags <<<"${PERMKIT_CFLAGS:-} ${PERMKIT_SANITIZE:+-fsanitize=$PERMKIT_SANITIZE}"
    "$1" -std="$2" -Wall -Wextra -Wconversion -pedantic -Werror "${flags[@]}" -I"$PROJECT/include" \
        "$PROJECT/examples/$3" "$PERMKIT_BUILD/libpermkit.a" -lgmp -pthread -o "${3%.*}"
}

@test "examples/objects.cpp moves strings, short and long" {
    skip_if_sanitized # which needs the C++ compiler that goes with its runtime
    build c++ c++11 objects.cpp
    gives ./objects 'a name too long to lie inside its string\nba\nb\nbb\n'
}

@test "examples/tour.c builds without warnings, and prints its results" {
    build "${CC:-cc}" c11 tour.c
    gives ./tour 'inverse: 2 0 3 4 1
Lehmer code: 1 3 0 0 0
rank: 42
reordered: birch fir ash cedar elm
entry 3 repeats entry 1
'
}
