#!/usr/bin/env bats
# Too little memory, files that change under a run, and what goes wrong with --plot.

load ../common/harness
load workload

# Short of memory

# More threads than the small limits have room for. A result goes to out/old.
program() {
    [[ $1 == check || $* == *' -o '* || $* == *' --into '* ]] || set -- "$@" -o out/old
    prlimit --data=$((KIBIBYTES * 1024)) permkit --threads 4 "$@"
}
export -f program

# try_within KIBIBYTES LINE
try_within() {
    echo kept >out/old
    attempt "KIBIBYTES=$1; $2"
    [[ $(ls -A out) == old ]] || complain "left a temporary file"
}

ran_out_cleanly() {
    if [[ $1 == *'program check'* ]]; then
        [[ $STATUS == 3 ]] || complain "expected status 3" || return
        said 'FAIL out of memory' || return
    else
        [[ $STATUS == 1 ]] || complain "expected status 1" || return
        said 'permkit: out of memory' || return
    fi
    [[ $(<out/old) == kept ]] || complain "expected the old file"
}

# sweep LINE PERCENT: raises the limit by PERCENT at a time, from 1 MiB until the call succeeds.
sweep() {
    local limit
    try_within 1000000 "$1"
    [[ $STATUS == 0 ]] || complain "expected success"
    cp out/old expected
    for ((limit = 1024; limit < 100000; limit += limit * $2 / 100)); do
        try_within $limit "$1"
        ((STATUS != 0)) || break
        ran_out_cleanly "$1"
    done
    [[ $STATUS == 0 ]] || complain "expected 100 MB to be enough"
    cmp -s out/old expected || complain "expected the same result as without a limit"
}

@test "under any memory limit, every command is right or says that memory ran out" {
    skip_unless_memory_can_be_limited
    make_workload out/old
    mkdir out
    mapfile -t lines < <(workload)
    for line in "${lines[@]}"; do
        sweep "$line" "${PERMKIT_SWEEP_PERCENT:-50}"
    done
}

# The result of `test` holds times, which are never the same twice.
@test "the workload leaves out no command" {
    for command in $(list_commands | grep -vx test); do
        echo "workload.bash must call $command"
        [[ $(workload) == *"program $command "* ]]
    done
}

@test "a reading that is only being tried does not hide a lack of memory" {
    skip_unless_memory_can_be_limited
    make_tables
    mkdir out
    sweep 'program apply order gaps' 8
}

# Files that change

empty() { : >"$1"; }
shorten() { truncate -s -3 "$1"; }
lengthen() { echo 0 >>"$1"; }
overwrite() { tr '0-9\n' '1-90,' <"$1" >other && dd if=other of="$1" conv=notrunc status=none; }
CHANGES=(empty shorten lengthen overwrite)
export -f "${CHANGES[@]}"

# An old date, since a coarse clock may give two writes in a row the same one.
fresh_copy() {
    cp "$1" mapped
    touch -t 200001010000 mapped
}

# changing_before FILE COMMAND CHANGE: COMMAND maps `mapped`, and then gets FILE through `fifo`.
changing_before() {
    echo "$2 & { $3 mapped; cat $1 2>/dev/null; } >fifo; wait \$!"
}

@test "a file that changes while the next one is awaited" {
    permkit random 30000 --seed 1 --lines -o perm
    mkfifo fifo
    mkdir out
    put out/old 'kept\n'
    for change in "${CHANGES[@]}"; do
        for call in 'compose mapped fifo' 'match mapped fifo' 'reorder mapped fifo' \
            'compare mapped fifo' 'apply fifo mapped'; do
            fresh_copy perm
            exits 1 "$(changing_before perm "permkit $call -o out/old" "$change")" \
                'permkit: mapped: the file changed while it was being read'
        done
    done
    gives 'cat out/old; ls -A out' 'kept\nold\n'
}

@test "check fails, and blames nobody, when its test changes" {
    permkit generate cards --size 3000 --seed 1 -o shelf
    permkit solve cards shelf -o answer
    mkfifo fifo
    for change in "${CHANGES[@]}"; do
        fresh_copy shelf
        exits 3 "$(changing_before answer 'permkit check cards mapped fifo' "$change")" \
            'FAIL ' 'mapped: the file changed'
    done
}

@test "a file that changes while its rows wait for a slow reader" {
    permkit random 200000 --seed 1 --lines -o perm
    awk 'BEGIN { print "gene,a,b"; while (n++ < 100000) print n "," n ",0" }' >matrix
    put samples 'b\na\n'
    for change in "${CHANGES[@]}"; do
        for call in 'concat-sort mapped' 'reorder perm mapped' 'apply perm mapped'; do
            fresh_copy perm
            exits 1 "permkit $call --threads 3 | { read -r _; $change mapped; cat >/dev/null; }" \
                'permkit: mapped: the file changed while it was being read'
        done
    done
    fresh_copy matrix
    exits 1 'permkit reorder samples mapped --columns | { read -r _; empty mapped; cat >/dev/null; }' \
        'the file changed'
}

@test "a change is seen though the file's date is put back" {
    put perm '2 3 1\n'
    mkfifo fifo
    fresh_copy perm
    # The pause is for a coarse clock.
    local change='sleep 0.05; echo 3 1 2 1<>mapped; touch -t 200001010000'
    exits 1 "$(changing_before perm 'permkit compose mapped fifo' "$change")" 'the file changed'
}

@test "a file that is replaced, removed, moved or linked is still read whole" {
    put perm '2 3 1\n'
    mkfifo fifo
    mkdir folder
    for change in 'echo 0 >new; mv new' 'rm' 'mv -t folder' 'ln -f -t folder'; do
        fresh_copy perm
        gives "$(changing_before perm 'permkit compose mapped fifo' "$change")" '3 1 2\n'
    done
}

# Plots

@test "a plot that does not fit the disk fails the run, and leaves the old files" {
    permkit random 5000 --seed 1 --lines -o perm
    mkdir out
    put out/plot 'kept\n'
    put out/result 'kept\n'
    for call in 'stats perm' 'compare perm perm'; do
        exits 1 "permkit $call --plot /dev/full" '/dev/full: cannot write: No space left'
        exits 1 "ulimit -f 20; permkit $call --plot out/plot -o out/result" \
            'out/plot: cannot write: File too large'
    done
    gives 'cat out/*; ls -A out' 'kept\nkept\nplot\nresult\n'
}

@test "a run that fails after its plot keeps the old plot" {
    put perm '2 3 1\n'
    put plot 'kept\n'
    exits 1 'permkit stats perm --plot plot -o /dev/full' 'No space left'
    exits 1 'permkit stats perm --plot plot >/dev/full' 'No space left'
    gives 'cat plot; ls -A' 'kept\nperm\nplot\n'
}

# interrupt SIGNAL reading|writing ARGUMENT...: once the run has opened `fifo`, which it then waits for.
interrupt() {
    env --default-signal permkit "${@:3}" -o out/result 3>&- &
    if [[ $2 == reading ]]; then exec 4>fifo; else exec 4<fifo; fi
    kill "-$1" $!
    STATUS=0
    wait $! || STATUS=$?
    exec 4>&-
    [[ $(kill -l $STATUS) == "$1" ]]
}

@test "a signal before or during a plot leaves the old files, and no temporary" {
    permkit random 5000 --seed 1 -o perm
    mkfifo fifo
    mkdir out
    put out/plot 'kept\n'
    put out/result 'kept\n'
    for signal in INT TERM; do
        interrupt $signal reading stats fifo --plot out/plot
        interrupt $signal writing stats perm --plot fifo
    done
    gives 'cat out/*; ls -A out' 'kept\nkept\nplot\nresult\n'
}
