#!/usr/bin/env bats
# Neither the number of threads nor the instruction set changes a result or a message.

load ../common/harness
load workload

program() {
    permkit --threads "$THREADS" "$@"
}
export -f program

# Three runs cover each instruction set, and one, two and five threads.
SETTINGS=('THREADS=1 PERMKIT_ISA=avx2' 'THREADS=2 PERMKIT_ISA=avx512' 'THREADS=5 PERMKIT_ISA=portable')
# One thread has nothing to race with.
[[ ${PERMKIT_SANITIZE:-} != thread ]] || SETTINGS=("${SETTINGS[@]:1}")

# agrees STATUS LINE
agrees() {
    local setting
    for setting in "${SETTINGS[@]}"; do
        attempt "export $setting; $2"
        # shellcheck disable=SC2153 # attempt sets it
        [[ $STATUS == "$1" ]] || complain "expected status $1" || return
        cat "$BATS_TEST_TMPDIR"/{out,err} >actual
        [[ $setting != "${SETTINGS[0]}" ]] || cp actual expected
        cmp -s actual expected || complain "expected the same bytes as with ${SETTINGS[0]}" || return
    done
}

@test "every command gives the same bytes" {
    make_workload /dev/stdout
    mapfile -t lines < <(workload)
    for line in "${lines[@]}"; do
        agrees 0 "$line"
        [[ $line == *' gaps' || $line == *' labels' ]] || never_said 'warning:' # only those are doubtful
    done
}

# spoil FILE TEXT LINE...: FILE with TEXT in place of each LINE, as `bad`.
spoil() {
    awk -v text="$2" -v lines=" ${*:3} " '{ print index(lines, " " NR " ") ? text : $0 }' "$1" >bad
}

# The later faults stand where another thread comes to them sooner.
@test "of several faults among numbers, the first is named" {
    permkit random "$ITEMS" --seed 1 --lines -o perm
    permkit convert perm --to lehmer --lines -o code
    faults=(130000 136000 269000)
    for call in 'invert bad' 'convert bad --to lehmer' 'convert bad --to cycles' 'power 5 bad' \
        'compose perm bad' 'stats bad'; do
        for text in 999999 "$(head -n 1 perm)"; do
            spoil perm "$text" "${faults[@]}"
            agrees 1 "program $call"
            said 'bad:130000:'
        done
    done
    for text in x 999999; do
        spoil code $text "${faults[@]}"
        for call in 'solve inversions bad' 'convert bad --from lehmer'; do
            agrees 1 "program $call"
            said 'bad:130000:'
        done
    done
}

@test "an empty entry is found in any piece of a long list" {
    permkit random "$ITEMS" --seed 1 --lines -o perm
    for text in '1,,2' '1 ; ,2' '1,   ;x'; do
        spoil perm "$text" 130000 269000
        agrees 1 'program invert bad'
        said 'bad:130000:' 'between the separators'
    done
}

@test "of several faults among rows, the first is named" {
    make_tables
    permkit generate cards --size 100000 --seed 1 -o shelf
    for text in 'one' 'one too many'; do
        spoil shelf "$text" 40000 60000 99000
        agrees 1 'program solve cards bad'
        said 'bad:40000:'
    done
    spoil shelf 'no card' 40000 60000 99000
    agrees 1 'program solve cards bad'
    for text in '"1,x,"one' '1,É1,"one' '1,stranger,"one'; do
        spoil table "$text" 50000 70000 110000
        agrees 1 'program reorder ids bad -k id'
        said 'bad:50000:'
    done
}
