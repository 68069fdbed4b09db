#!/usr/bin/env bats
# scripts/ensure-packages on a Mac, with stand-ins for its uname and for Homebrew.

load ../common/harness

# mac [FORMULA...]: Homebrew has these already. Without any, there is no Homebrew.
mac() {
    mkdir bin
    printf '#!/bin/sh\necho Darwin\n' >bin/uname
    # shellcheck disable=SC2016 # for the stand-in's shell
    (($# == 0)) || printf '#!/bin/sh\nif [ "$1" = list ]; then printf "%%s\\n" %s; else echo "$*" >>brewed; fi\n' "$*" >bin/brew
    chmod +x bin/*
    ln -s "$(command -v grep)" bin
    ENSURE="PATH='$PWD/bin' '$PROJECT/scripts/ensure-packages'"
}

@test "Homebrew installs the formulas that are missing, and no others" {
    mac cmake gmp zstd-extra pcre2
    gives "$ENSURE build >/dev/null; cat brewed" 'install libdeflate zstd libunistring yajl xxhash\n'
}

@test "it is not asked to install nothing" {
    mac cmake gmp libdeflate zstd libunistring pcre2 yajl xxhash
    gives "$ENSURE build" ''
    [[ ! -e brewed ]]
}

@test "without Homebrew, the formulas are named" {
    mac
    gives "$ENSURE build" 'This needs these formulas of Homebrew, or their like: cmake gmp libdeflate zstd libunistring pcre2 yajl xxhash\n'
}

@test "what has no formula is named as Debian has it" {
    mac cmake xxhash
    gives "$ENSURE minimal compat" "This needs your system's counterparts of these Debian packages: abigail-tools\n"
}
