#!/usr/bin/env bats
# `permkit test`, with shell scripts for solutions. verdicts.bats has the compilers.
# shellcheck disable=SC2016 # the scripts are for another shell

load ../common/harness

# solution NAME SCRIPT
solution() {
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# ends_with ARGUMENTS LINE: the solution is refused, and the report ends so.
ends_with() {
    exits 3 "permkit test $1 >report"
    gives 'tail -n 1 report' "$2\n"
}

# The solution is right but for the tests on which this awk condition holds at the end.
wrong_when() {
    solution mine "cat >in; awk '$2 END { exit !wrong }' in || permkit solve $1 in"
}

@test "an accepted solution gets a line for each test, from the smallest" {
    solution mine 'exec permkit solve cards'
    permkit test cards mine --max-size 10 >report
    permkit generate cards --suite tests --max-size 10 --seed 1
    sed '$d; s/ .*/.in/' report | sort | diff - <(cd tests && ls -- *.in)
    sed '$d; s/ .*/.in/' report | while read -r name; do head -n 1 "tests/$name"; done | sort -cn
    tail -n 1 report | grep -E "^accepted: $(($(wc -l <report) - 1)) tests, in at most [0-9.]+ s and [0-9.]+ MB$"
}

@test "a wrong order is shrunk to two names, with the reason" {
    solution mine 'sed 1d | nl | LC_ALL=C sort -k 2,2 | cut -f 1'
    ends_with 'championship mine --save small' \
        "wrong-answer: place 1 has team 1, 'b', but 'ba' must come before it, as bab < bba"
    gives 'cat small' '2\nb\nba\n'
}

@test "each problem's test is shrunk to the least that shows the fault" {
    local smallest="--json | jq -j .smallest; true"
    wrong_when championship 'NR > 1 && length > 5 { wrong = 1 }'
    gives "permkit test championship mine $smallest" '1\naaaaaa\n'
    wrong_when cards 'NR > 3 { wrong = 1 }'
    exits 3 'permkit test cards mine --save small >report'
    gives 'head -n 1 small; wc -c <small; permkit validate cards small >/dev/null 2>&1' '3\n14\n'
    wrong_when inversions '{ for (i = 1; i <= NF; i++) wrong += $i > 2 }'
    gives "permkit test inversions mine $smallest" '3 0 0 0\n'
}

@test "each way to fail has its verdict" {
    solution mine 'permkit solve cards; echo "no such book" >&2; exit 4'
    ends_with 'cards mine --max-size 1' "crash: it exited with status 4: no such book"
    solution mine 'seq 99999 >&2; printf "the reason\n  at its place\n" >&2; exit 1'
    ends_with 'cards mine --max-size 1' 'crash: it exited with status 1: the reason'
    solution mine 'echo the reason >&2; seq -f "  at place %g" 9999 >&2; exit 1'
    ends_with 'cards mine --max-size 1' 'crash: it exited with status 1: the reason'
    solution mine 'permkit solve cards >output.txt'
    ends_with 'cards mine' 'wrong-format: expected 1 number, but found 0; it made output.txt, so it may need --files'
    solution mine 'kill -SEGV $$'
    ends_with 'cards mine --max-size 1' 'crash: it was ended by signal 11 (Segmentation fault)'
    solution mine 'while :; do :; done'
    ends_with 'cards mine --time 0.1' 'time-limit: it took more than 0.1 s of processor time'
    solution mine 'sleep 600'
    ends_with 'cards mine --time 0.1' 'time-limit: it had not ended after 1.2 s by the clock'
    solution mine 'exec yes'
    gives 'permkit test cards mine --json | jq -r "[.verdict, .reason[:18]] | @tsv"; true' \
        'wrong-format\tit wrote more than\n'
    solution mine 'exec permkit solve cards input.txt'
    ends_with 'cards mine --files' 'wrong-format: it left no file output.txt that can be read'
}

@test "what a solution prints is shown escaped" {
    solution mine 'printf "\033[2J"; printf "\033[2J" >&2'
    exits 3 'permkit test cards mine >report'
    grep -F '[2J' report
    exits 1 "grep -F '$(printf '\033')' report"
}

@test "a failure in an old judge's layout is a remark" {
    solution mine 'cat >in; ! grep -q "$(printf "\r")" in && permkit solve cards in'
    gives 'permkit test cards mine --max-size 3 | grep remark' \
        "remark: an old judge's tests may have CRLF line ends, and then it gets crash: it exited with status 1\n"
}

@test "--stress adds tests, and --with runs any file" {
    put mine.txt 'permkit solve inversions\n'
    local count='permkit test inversions mine.txt --with "sh -e" --max-size 3 --json'
    gives "$count --stress 9 | jq '.passed - $(eval "$count" | jq .passed)'" '9\n'
}

@test "a folder gives the same marks on any number of threads" {
    mkdir class
    solution class/=formula 'exec permkit solve cards'
    solution class/crashes 'exit 1'
    solution class/only-one 'echo 1'
    put class/notes.txt 'not a solution\n'
    chmod +x class/notes.txt
    cd class
    for threads in 1 3; do
        gives "permkit test cards . =formula --max-size 2 --threads $threads | cut -f 1,2,7 | sed 's/[0-9]*-[a-z]*-\([12]\)$/\1/'; true" \
            'solution\tverdict\tfailed_test\n./=formula\taccepted\tNA\n./crashes\tcrash\t1\n./only-one\twrong-format\t2\n./=formula\taccepted\tNA\n' \
            'skipped ./notes.txt'
    done
}

@test "a reader that the shell has made our child is not waited for" {
    solution mine 'exec permkit solve cards'
    exits 0 "timeout -s KILL 60 bash -c 'exec permkit test cards mine --max-size 1 > >(cat >log)'"
}

@test "what cannot be tested is found before anything runs" {
    solution mine "touch '$PWD/ran'"
    put a.c ''
    put a.js ''
    mkdir empty
    exits 1 'permkit test cards mine absent.c' 'absent.c: cannot read'
    exits 1 'CC=no-such-cc permkit test cards mine a.c' "needs the program 'no-such-cc'"
    exits 1 'permkit test cards mine a.js' '--with'
    exits 1 'permkit test cards mine empty' 'holds no solution'
    exits 2 'permkit test cards mine mine --save small' '--save is for one solution'
    exits 2 'permkit test cards mine --time 0' '--time'
    [[ ! -e ran ]]
}

@test "the report does not replace a solution" {
    mkdir class
    put class/a.py 'print(1)\n'
    ln -s class/a.py link.py
    exits 2 'permkit test cards class/a.py -o ./class/a.py' 'would overwrite SOLUTION'
    exits 2 'permkit test cards class -o link.py' 'would overwrite SOLUTION'
    gives 'cat class/a.py' 'print(1)\n'
}

@test "the path of a program may have spaces" {
    mkdir 'my tools'
    solution 'my tools/run' 'echo "$*" >&2; exit 1'
    put a.js ''
    ends_with "cards a.js --max-size 1 --with 'my tools/run'" "crash: it exited with status 1: $(pwd -P)/a.js"
    ends_with "cards a.js --max-size 1 --with '\"my tools/run\" -\$((1 + 1))'" \
        "crash: it exited with status 1: -2 $(pwd -P)/a.js"
}

# leaves_a_process THEN: a solution that starts one, and tells `started`. Only Linux can follow it
# into a session of its own.
leaves_a_process() {
    local escape=setsid
    is_linux || escape=
    mkdir -p temporary
    solution mine "touch litter; $escape sleep 600 & echo \$! >'$PWD/started'; $1"
}

# Elsewhere than on Linux, a killed orphan is seen until the system has buried it.
nothing_is_left() {
    is_linux ||
        timeout 30 sh -c "while kill -0 $1 2>/dev/null; do sleep 0.05; done"
    exits 1 "kill -0 $1" 'No such process'
    gives 'ls -A temporary' ''
}

@test "nothing that a solution starts or writes outlasts it" {
    leaves_a_process 'exec permkit solve cards'
    TMPDIR=$PWD/temporary permkit test cards mine --max-size 1 >report
    nothing_is_left "$(<started)"
}

@test "nor does it outlast a signal to permkit" {
    leaves_a_process 'sleep 600'
    mkfifo started
    for signal in INT TERM; do
        TMPDIR=$PWD/temporary env --default-signal permkit test cards mine --time 100 3>&- &
        read -r process <started
        kill -$signal $!
        wait $! || [[ $(kill -l $?) == "$signal" ]]
        nothing_is_left "$process"
    done
}
