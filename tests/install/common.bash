# shellcheck shell=bash
# What the tests of the Debian package and of an installed clone share. Each installs into $ROOT.

# shellcheck source=tests/common/harness.bash
source "$(dirname "${BASH_SOURCE[0]}")/../common/harness.bash"

# These builds must not inherit the settings of the make that runs the tests.
unset MAKEFLAGS MAKELEVEL BUILD CMAKE_FLAGS CMAKE_BUILD_TYPE PREFIX DESTDIR CFLAGS
# Nor may git reach the checkout, as it would from a hook, or follow the user's settings.
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
export GIT_CONFIG_GLOBAL=/dev/null

export ORIGIN=$BATS_FILE_TMPDIR/origin CLONE=$BATS_FILE_TMPDIR/clone ROOT=$BATS_FILE_TMPDIR/root
export CONSUMER=$PROJECT/tests/install/consumer
# A build type that adds no flags, and so compiles fastest.
export QUICK_BUILD=-DCMAKE_BUILD_TYPE=None
VERSION=$(sed -n 's/^#define PK_VERSION "\(.*\)"/\1/p' "$PROJECT/include/permkit.h")
export VERSION SONAME=libpermkit.so.${VERSION%%.*}

# Commits the source tree as it stands, which need not be a repository, to $ORIGIN, and clones that.
clone_project() {
    git init --quiet --initial-branch=main "$ORIGIN"
    tar -C "$PROJECT" --exclude=.git --exclude='./build-*' --exclude-tag-all=CMakeCache.txt -cf - . |
        tar -C "$ORIGIN" --no-same-owner -xf -
    git -C "$ORIGIN" add --all
    git -C "$ORIGIN" -c user.name=test -c user.email=test@example.invalid commit --quiet -m Snapshot
    git clone --quiet "file://$ORIGIN" "$CLONE"
}

library_directory() {
    dirname "$(find "$ROOT" -name libpermkit.a)"
}

# needed FILE: the shared libraries that it names.
needed() {
    objdump -p "$1" | awk '$1 == "NEEDED" { print $2 }'
}

solves_a_problem() {
    gives "echo 2 0 1 1 0 | env -i '$ROOT/bin/permkit' solve inversions" '1 3 0 0 0\n'
}

# consumer_works COMMAND
consumer_works() {
    gives "$1" "$VERSION: 4 7 0 5 0 2 1 1 0\n"
}

builds_through_pkg_config() {
    local libraries shared static strict=(-Wall -Wextra -Wpedantic -Werror)
    libraries=$(library_directory)
    local -x PKG_CONFIG_LIBDIR=$libraries/pkgconfig
    gives 'pkg-config --modversion permkit' "$VERSION\n"
    read -ra shared < <(pkg-config --cflags --libs permkit)
    read -ra static < <(pkg-config --static --cflags --libs permkit)

    cc -std=c99 "${strict[@]}" "$CONSUMER/main.c" "${shared[@]}" -o from_c
    c++ -std=c++11 "${strict[@]}" -x c++ "$CONSUMER/main.c" "${shared[@]}" -o from_cxx
    needed from_c | grep -qxF "$SONAME"
    consumer_works "LD_LIBRARY_PATH='$libraries' ./from_c"
    consumer_works "LD_LIBRARY_PATH='$libraries' ./from_cxx"

    # shellcheck disable=SC2046 # one word for each flag
    cc -static $(require_whole_api) "$CONSUMER/main.c" "${static[@]}" -o static
    consumer_works ./static
}

declared_functions() {
    cc -E -P "$ROOT/include/permkit.h" | tr '\n;' ' \n' | grep -vw typedef |
        grep -oE '\bpk_[a-z0-9_]+ *\(' | tr -d ' (' | sort
}

# Linker flags that pull every function out of the archive, so that a missing dependency shows.
require_whole_api() {
    declared_functions | sed 's/^/-Wl,--require-defined=/' | xargs
}

# builds_through_cmake CMAKE_ARGUMENT...: builds the consumer in ./consumer.
builds_through_cmake() {
    cmake -S "$CONSUMER" -B consumer -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
    cmake consumer -DCMAKE_EXE_LINKER_FLAGS="$(require_whole_api)"
    cmake --build consumer --parallel 2
    consumer_works consumer/with_shared
    consumer_works consumer/with_static
    needed consumer/with_shared | grep -qxF "$SONAME"
    [[ $(needed consumer/with_static) != *libpermkit* ]]
}

# builds_on_installed_copy CMAKE_ARGUMENT...
builds_on_installed_copy() {
    builds_through_cmake -DCMAKE_PREFIX_PATH="$ROOT" "$@"
    [[ $(ldd consumer/with_shared) == *"$(library_directory)/$SONAME"* ]]
}
