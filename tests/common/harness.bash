# shellcheck shell=bash
# Loaded by every .bats file. Each test runs in an empty directory, with permkit on PATH.

bats_require_minimum_version 1.5.0

PROJECT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
PERMKIT_BUILD=${PERMKIT_BUILD:-$PROJECT/build}
export PROJECT PERMKIT_BUILD
export PATH=$PERMKIT_BUILD:$PATH
# A sanitizer's report must not pass for the program's own status 1.
export ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99
# TSan would otherwise sleep a second at each exit, because the program keeps its threads.
export TSAN_OPTIONS=exitcode=99:atexit_sleep_ms=0

setup() {
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
    exec 2>"$BATS_TEST_TMPDIR/unchecked"
}

# A test may also call permkit directly, without the assertions below. Then it must say nothing.
teardown() {
    cat "$BATS_TEST_TMPDIR/unchecked"
    ! grep -q '^permkit: ' "$BATS_TEST_TMPDIR/unchecked"
}

# put FILE TEXT: writes TEXT, with its backslash escapes expanded.
put() {
    printf '%b' "$2" >"$1"
}

# Runs a shell command, and keeps its status and streams for the assertions below.
attempt() {
    STATUS=0
    bash -o pipefail -c "$1" </dev/null >"$BATS_TEST_TMPDIR/out" 2>"$BATS_TEST_TMPDIR/err" 3>&- ||
        STATUS=$?
    COMMAND=$1
}

complain() {
    printf '%s\n  command: %s\n  status: %s\n' "$1" "$COMMAND" "$STATUS"
    printf '  stdout: %s\n' "$(head -c 600 "$BATS_TEST_TMPDIR/out" | cat -A)"
    printf '  stderr: %s\n' "$(head -c 2000 "$BATS_TEST_TMPDIR/err")"
    return 1
}

# gives COMMAND OUTPUT [TEXT...]: succeeds and prints exactly OUTPUT, with its backslash escapes
# expanded. Standard error is as for `only_said`: empty, unless the test names a TEXT.
gives() {
    attempt "$1"
    [[ $STATUS == 0 ]] || complain "expected success" || return
    printf '%b' "$2" | cmp -s - "$BATS_TEST_TMPDIR/out" || complain "expected the output: $2" || return
    only_said "${@:3}"
}

# exits STATUS COMMAND [TEXT...]: prints no result, and has each TEXT on standard error. A failure
# may say more, but a success is held to `only_said`.
exits() {
    attempt "$2"
    [[ $STATUS == "$1" ]] || complain "expected status $1" || return
    [[ ! -s $BATS_TEST_TMPDIR/out ]] || complain "expected no result" || return
    if (($1 == 0)); then only_said "${@:3}"; else said "${@:3}"; fi
}

# said TEXT...: the last command had each TEXT on standard error.
said() {
    local text
    for text; do
        grep -qF -- "$text" "$BATS_TEST_TMPDIR/err" || complain "expected the message: $text" || return
    done
}

# only_said [TEXT...]: also, it gave no warning unless a TEXT has that word. With no TEXT, it was silent.
only_said() {
    if (($# == 0)); then
        [[ ! -s $BATS_TEST_TMPDIR/err ]] || complain "expected nothing on standard error"
    elif [[ $* == *warning* ]]; then
        said "$@"
    else
        said "$@" && never_said 'warning:'
    fi
}

# never_said TEXT: the last command did not.
never_said() {
    ! grep -qF -- "$1" "$BATS_TEST_TMPDIR/err" || complain "did not expect the message: $1"
}

list_commands() {
    permkit --help | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p'
}

is_linux() {
    [[ ${PERMKIT_SYSTEM:-linux} == linux ]]
}

# Under an emulator, a limit on memory would hit the emulator first.
skip_unless_memory_can_be_limited() {
    skip_if_sanitized
    [[ -z ${PERMKIT_EMULATED:-} ]] || skip "not under an emulator"
}

# The minimal build reads no compressed file. It is also the one for Windows, which has no /dev.
skip_if_minimal() {
    [[ -z ${PERMKIT_MINIMAL:-} ]] || skip "not in the minimal build"
}

# The sanitizers reserve terabytes of address space, and catch signals themselves.
skip_if_sanitized() {
    [[ -z ${PERMKIT_SANITIZE:-} ]] || skip "not under a sanitizer"
}
