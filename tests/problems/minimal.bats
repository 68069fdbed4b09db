#!/usr/bin/env bats
# What the minimal build says of all that it leaves out.

load ../common/harness

skip_unless_minimal() {
    [[ ${PERMKIT_MINIMAL-} ]] || skip "this is the full build"
}

@test "only the minimal build calls itself so" {
    gives 'permkit --version | sed -n /minimal/p' "${PERMKIT_MINIMAL:+build: minimal\\n}"
}

@test "the help lists only what is there" {
    skip_unless_minimal
    list_commands >commands
    gives 'cat commands' 'solve\ntest\nvalidate\ncheck\ngenerate\n'
    permkit solve --help >help
    exits 1 "grep -E 'compress|expansion' help"
}

@test "each command of the other parts is said to be left out" {
    skip_unless_minimal
    local names name
    names=$(cat "$BATS_TEST_DIRNAME"/../../cli/{perms,tables,rankings}/commands/*.c |
        sed -n 's/^const struct command command_\(.*\) = {$/\1/p' | tr _ -)
    [[ $names == *concat-sort* ]]
    for name in $names; do
        exits 2 "permkit $name" 'minimal build' "no '$name'" 'full build'
    done
    exits 2 'permkit invert --help' 'minimal build'
    exits 2 'permkit --help invert' 'minimal build'
    exits 2 'permkit slove' "did you mean 'solve'"
}

@test "compressed input is refused by name" {
    skip_unless_minimal
    echo 2 0 1 1 0 | gzip >in
    exits 1 'permkit solve inversions in' 'minimal build' 'gzip -d'
    put in '\x28\xb5\x2f\xfd'
    exits 1 'permkit solve inversions <in' 'minimal build' 'zstd -d'
}

@test "a name that asks for compression is a wrong call" {
    skip_unless_minimal
    put in '2 0 1 1 0\n'
    for name in out.gz out.zst out.xz; do
        exits 2 "permkit solve inversions in -o $name" 'minimal build' 'plain file'
        [[ ! -e $name ]]
    done
}
