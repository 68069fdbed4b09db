#!/usr/bin/env bats
# make install from a fresh clone. The result is moved and the clone deleted before any test runs.

load common

setup_file() {
    clone_project
    cd "$CLONE" || return
    # A first attempt that fails, as on a machine without a working compiler, must do no harm.
    run ! make CMAKE_FLAGS=-DCMAKE_C_FLAGS=--no-such-flag
    make CMAKE_FLAGS="$QUICK_BUILD"
    cmake --install build --prefix "$BATS_FILE_TMPDIR/by cmake"
    make install PREFIX=/opt/permkit DESTDIR="$BATS_FILE_TMPDIR/stage"
    mv "$BATS_FILE_TMPDIR/stage/opt/permkit" "$ROOT"
    cp build/CMakeCache.txt "$BATS_FILE_TMPDIR"
    cd / && rm -rf "$CLONE"
}

@test "make install and cmake --install lay down the same files, and no others" {
    diff -r "$ROOT" "$BATS_FILE_TMPDIR/by cmake"
    find "$ROOT" ! -type d -printf '%P\n' | sed 's|^lib64/|lib/|' | sort >installed
    sort <<END | diff - installed
bin/permkit
include/permkit.h
lib/libpermkit.a
lib/libpermkit.so
lib/$SONAME
lib/libpermkit.so.$VERSION
lib/pkgconfig/permkit.pc
lib/cmake/permkit/permkit-config.cmake
lib/cmake/permkit/permkit-config-version.cmake
lib/cmake/permkit/permkit-targets.cmake
lib/cmake/permkit/permkit-targets-none.cmake
share/man/man1/permkit.1
share/bash-completion/completions/permkit
share/zsh/site-functions/_permkit
END
}

@test "a build without tests looks for no test package" {
    run -1 grep -E '^(cmocka_|BATS)' "$BATS_FILE_TMPDIR/CMakeCache.txt"
}

@test "the program solves a problem" {
    solves_a_problem
}

@test "the program loads no library that it could link as an archive" {
    local -A library=([GMP]=libgmp [ZLIB]=libz [deflate]=libdeflate [zstd]=libzstd
        [unistring]=libunistring [PCRE2]=libpcre2-8 [yajl]=libyajl)
    local linked name
    linked=$(sed -n 's/^PERMKIT_\(.*\)_ARCHIVE_LINKS:INTERNAL=1/\1/p' "$BATS_FILE_TMPDIR/CMakeCache.txt")
    [[ $linked ]] || skip "this system has no such archives"
    for name in $linked; do
        [[ $(needed "$ROOT/bin/permkit") != *"${library[$name]}.so"* ]]
    done
}

# The clone is built without optimisation, which leaves sqrt() a call. So this asks the real build.
@test "the program calls nothing in libm, which would slow every start" {
    local libm
    libm=$(cc -print-file-name=libm.so.6)
    [[ -f $libm ]] || skip "this system has no libm of its own"
    nm --dynamic --undefined-only --format=just-symbols "$PERMKIT_BUILD/permkit" | sed 's/@.*//' >wanted
    nm --dynamic --defined-only --format=just-symbols "$libm" | sed 's/@.*//' >offered
    grep -qx fmax offered
    run -1 grep -Fxf offered wanted
}

@test "the shared library exports exactly the functions of the header" {
    nm --dynamic --defined-only --format=just-symbols "$(library_directory)/$SONAME" | sort >exported
    grep -qx pk_version exported
    declared_functions | diff - exported
}

@test "every global symbol of the static library starts with pk_" {
    nm --extern-only --defined-only "$(library_directory)/libpermkit.a" | awk 'NF == 3 { print $3 }' >globals
    grep -qx pk_version globals
    run -1 grep -v '^pk_' globals
}

@test "a consumer builds through pkg-config" {
    builds_through_pkg_config
}

links_wholly_statically() {
    consumer_works consumer/wholly_static
    [[ ! $(needed consumer/wholly_static) ]]
}

@test "a consumer builds through find_package" {
    builds_on_installed_copy
    links_wholly_statically
}

@test "a consumer builds through FetchContent, and gets nothing but the library" {
    builds_through_cmake -DREPOSITORY="file://$ORIGIN"
    links_wholly_statically
    grep -qx 'CMAKE_BUILD_TYPE:STRING=' consumer/CMakeCache.txt
    run -1 grep -E '^(cmocka|ZLIB|unistring|CPACK)_' consumer/CMakeCache.txt
    ctest --test-dir consumer --show-only | grep -qx 'Total Tests: 0'

    jq -r --arg main "$CONSUMER/main.c" '.[] | select(.file == $main) | .command' \
        consumer/compile_commands.json >commands
    [[ $(wc -l <commands) == 3 ]]
    run -1 grep -E ' -(W|D|O|f|std=)' commands

    cmake --install consumer --prefix "$PWD/prefix"
    [[ ! -e prefix ]]
}
