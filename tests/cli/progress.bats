#!/usr/bin/env bats
# The status line. Each run waits for a FIFO, which is fed only once the line has been seen.

load ../common/harness

ERASE=$'\r\e[K'

# Starts a shell command on a pseudo-terminal, whose bytes go to `screen`.
on_terminal() {
    SHELL=/bin/sh script --quiet --return --command "$1" /dev/null </dev/null >screen 3>&- &
}

# The bound only keeps a broken program from hanging the tests.
await_on_screen() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        ! grep -qF -- "$1" screen || return 0
        sleep 0.1
    done
    cat -A screen
    return 1
}

ends_with_status() {
    local status=0
    wait $! || status=$?
    ((status == $1))
}

screen_ends_with() {
    [[ $(<screen) == *"$1"$'\r' ]] || { cat -A screen && return 1; }
}

@test "a long run shows its stage on a terminal only, and erases that before the result" {
    mkfifo fifo unseen
    permkit solve inversions unseen >result 2>messages 3>&- &
    exec 4>unseen
    on_terminal 'permkit solve inversions fifo' 4>&-
    exec 5>fifo
    await_on_screen $'\rpermkit: reading (1 s)'
    echo 1 1 0 | tee /dev/fd/4 >&5
    exec 4>&- 5>&-
    wait
    screen_ends_with "${ERASE}2 0 0"
    gives 'cat result messages' '2 0 0\n'
}

@test "the line is erased before a message" {
    mkfifo fifo
    on_terminal 'permkit invert fifo'
    { await_on_screen 'reading' && echo x; } >fifo
    ends_with_status 1
    screen_ends_with "${ERASE}permkit: fifo:1: expected a whole number, 0 or more, but found 'x'"
}

@test "the line is erased before the message of a fatal error" {
    mkfifo fifo
    seq 10000 >mapped
    on_terminal 'permkit match mapped fifo'
    { await_on_screen 'reading' && : >mapped && echo 1; } >fifo
    ends_with_status 1
    screen_ends_with "${ERASE}permkit: mapped: the file changed while it was being read"
}

@test "marking shows how far it is, and not the stages of each test" {
    mkfifo fifo
    put quick '#!/bin/sh\nexec permkit solve cards\n'
    put waits "#!/bin/sh\n[ -e '$PWD/seen' ] || cat '$PWD/fifo'\nexec permkit solve cards\n"
    chmod +x quick waits
    on_terminal 'permkit test cards quick waits --max-size 1 --time 100'
    await_on_screen $'\rpermkit: testing, 0% ('
    touch seen
    : >fifo
    ends_with_status 0
}
