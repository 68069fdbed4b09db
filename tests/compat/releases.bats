#!/usr/bin/env bats
# Holds a build with debugging information to each release that has a folder here.

load ../common/harness

RELEASES=("$BATS_TEST_DIRNAME"/*/)

@test "the shared library keeps its functions and types" {
    "$BATS_TEST_DIRNAME/describe" abi "$PROJECT" "$PERMKIT_BUILD" >now.abi
    grep -q "class-decl name='pk_match_result'" now.abi # without types, only names would be compared
    for release in "${RELEASES[@]}"; do
        abidiff --no-added-syms "$release/libpermkit.abi" now.abi
    done
}

@test "the header keeps its constants" {
    for release in "${RELEASES[@]}"; do
        cc -std=c11 -fsyntax-only -I"$PROJECT/include" "$release/constants.c"
    done
}

@test "every option is still taken" {
    for release in "${RELEASES[@]}"; do
        while read -r -a words; do
            permkit "${words[@]}" --help >/dev/null
        done <"$release/options.txt"
    done
}

@test "recorded calls keep their output and status" {
    for release in "${RELEASES[@]}"; do
        "$BATS_TEST_DIRNAME/describe" calls "$PERMKIT_BUILD" "$release/calls.bash" >now.txt
        diff -u "$release/calls.txt" now.txt
    done
}

@test "the Python package keeps its names and signatures" {
    # Release 1.0.0 had no package.
    for record in "$BATS_TEST_DIRNAME"/*/python.txt; do
        PYTHONPATH=$PERMKIT_BUILD/python /usr/bin/python3 -B "$BATS_TEST_DIRNAME/signatures.py" check "$record"
    done
}
