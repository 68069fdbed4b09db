#!/usr/bin/env bats
# The C example, built as a user would build it.

load ../common/harness

@test "examples/tour.c builds without warnings, and prints its results" {
    [[ -z ${PERMKIT_EMULATED:-} ]] || skip "the library may be for another processor"
    local flags # the library may need a runtime for its sanitizer, or for counting lines
    read -ra flags <<<"${PERMKIT_CFLAGS:-} ${PERMKIT_SANITIZE:+-fsanitize=$PERMKIT_SANITIZE}"
    "${CC:-cc}" -std=c11 -Wall -Wextra -Wconversion -pedantic -Werror \
        "${flags[@]}" -I"$PROJECT/include" \
        "$PROJECT/examples/tour.c" "$PERMKIT_BUILD/libpermkit.a" -lgmp -pthread -o tour
    gives ./tour 'inverse: 2 0 3 4 1
Lehmer code: 1 3 0 0 0
rank: 42
reordered: birch fir ash cedar elm
entry 3 repeats entry 1
'
}
