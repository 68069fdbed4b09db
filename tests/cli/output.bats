#!/usr/bin/env bats
# -o, and what goes wrong with output.

load ../common/harness

# On Linux a new file gets its name by a link, and elsewhere by a rename.
skip_unless_linux() {
    is_linux || skip "only the Linux build promises this"
}

@test "a failed run leaves the old file, and no other" {
    put in '9 9\n'
    put old 'kept\n'
    exits 1 'permkit solve inversions in -o old'
    exits 1 'permkit solve inversions in -o new'
    gives 'cat old; ls -A' 'kept\nin\nold\n'
}

@test "-o may name the input" {
    put in '2 0 1 1 0\n'
    gives 'permkit solve inversions in -o in && cat in' '1 3 0 0 0\n'
}

@test "a replaced file keeps its mode, and a new one follows the umask" {
    put in '0\n'
    put old 'x'
    chmod 640 old
    gives 'umask 022; permkit solve inversions in -o old && stat -c %a old' '640\n'
    gives 'umask 002; permkit solve inversions in -o new && stat -c %a new' '664\n'
}

skip_unless_acls_work() {
    touch probe
    { setfacl -m u:1234:r probe && setfattr -n user.probe probe; } || skip "no ACLs on this file system"
    rm probe
}

access_of() {
    getfacl --numeric "$1" | sed 1d
    getfattr --dump "$1" | sed 1d
}

@test "a replaced file keeps its ACL and attributes, and gains none from its folder" {
    skip_unless_linux
    skip_unless_acls_work
    mkdir folder
    touch folder/{listed,plain}
    setfacl -m u:1234:rw,u:1235:-,g::- folder/listed
    setfattr -n user.origin -v survey folder/listed
    setfacl -d -m u:1236:rw folder
    for file in folder/listed folder/plain; do
        access_of $file >before
        gives "permkit random 1 --seed 1 -o $file && cat $file" '1\n'
        access_of $file | diff before -
    done
}

@test "a new file follows its folder's default ACL" {
    skip_unless_acls_work
    mkdir folder
    setfacl -d -m u:1234:rw,o::- folder
    gives 'umask 022; echo >folder/shell && permkit random 1 --seed 1 -o folder/ours' ''
    diff <(access_of folder/shell) <(access_of folder/ours)
    getfacl --numeric folder/ours | grep -x 'user:1234:rw-'
}

@test "a file keeps its owner, even if the writer cannot give files away" {
    ((EUID == 0)) || skip "only root can make another user's file"
    seq 1000 >old
    chown 1234:1235 old
    gives 'permkit random 2 --seed 1 -o old && stat -c %u:%g old' '1234:1235\n'
    local writer='setpriv --bounding-set -chown permkit'
    exits 1 "echo x | $writer invert -o old"
    gives 'wc -w <old' '2\n'
    gives "$writer random 1 --seed 1 -o old && stat -c %u:%g old && cat old && ls -A" '1234:1235\n1\nold\n'
}

# LeakSanitizer cannot work in a process that is being traced.
skip_unless_traceable() {
    skip_if_sanitized
    strace -o /dev/null true || skip "tracing is not allowed here"
}

@test "the result reaches the disk before it replaces a file" {
    skip_unless_traceable
    local traced="strace -o calls -e trace=/^fsync,/^rename permkit random 1 --seed 1 -o out"
    gives "$traced && sed -n 's/at2*(/(/; s/at(/(/; s/(.*//p' calls" "$(is_linux || printf %s 'rename\n')"
    gives "$traced && sed -n 's/at2*(/(/; s/at(/(/; s/(.*//p' calls" 'fsync\nrename\n'
    put out 'kept\n'
    exits 1 'strace -o calls -e inject=fsync:error=EIO permkit random 1 --seed 1 -o out' 'Input/output'
    gives 'cat out; ls -A' 'kept\ncalls\nout\n'
}

@test "-o writes through a symbolic link, even a dangling one" {
    put in '0\n'
    mkdir sub
    put sub/real 'x'
    ln -s real sub/link
    ln -s sub/link chain
    ln -s sub/later dangling
    ln -s loop loop
    gives 'permkit solve inversions in -o chain && readlink chain && cat sub/real' 'sub/link\n0\n'
    gives 'permkit solve inversions in -o dangling && cat sub/later' '0\n'
    exits 1 'permkit solve inversions in -o loop' 'symbolic links'
}

@test "-o onto a FIFO, a device or an open descriptor" {
    put in '0\n'
    mkfifo fifo
    gives 'permkit solve inversions in -o fifo & cat fifo; wait $! && test -p fifo' '0\n'
    gives 'permkit solve inversions in -o /dev/null && test -c /dev/null' ''
    gives 'permkit solve inversions in -o /dev/stdout | cat' '0\n'
    put log 'first\n'
    gives 'permkit solve inversions in -o /dev/stdout >>log && cat log' 'first\n0\n'
    gives 'permkit solve inversions in -o /dev/fd/5 5>>log && cat log' 'first\n0\n0\n'
}

@test "a place that cannot be written is named" {
    put in '0\n'
    exits 1 'permkit solve inversions in -o gone/out' 'gone/out: cannot write: No such file'
    exits 1 'permkit solve inversions in -o .' 'Is a directory'
    exits 1 "permkit solve inversions in -o ''" 'cannot write'
    exits 1 'permkit solve inversions in >&-' 'standard output: cannot write'
}

@test "a full disk is an error" {
    put in '0\n'
    exits 1 'permkit solve inversions in >/dev/full' 'No space left'
    exits 1 'permkit solve inversions in -o /dev/full' 'No space left'
    exits 1 'permkit --help >/dev/full' 'No space left'
}

@test "a write that fails halfway leaves the old file" {
    awk 'BEGIN { while (n++ < 100000) print 0 }' >in
    put old 'kept\n'
    exits 1 'ulimit -f 50; permkit solve inversions in -o old' 'old: cannot write: File too large'
    gives 'cat old; ls -A' 'kept\nin\nold\n'
}

@test "a closed pipe ends the run quietly" {
    awk 'BEGIN { while (n++ < 500000) print 0 }' >in
    for setting in 'trap - PIPE' 'trap "" PIPE'; do
        gives "$setting; ! permkit solve inversions in | head -c 3" '0 0'
    done
}

# interrupt SIGNAL NAMES [WRAPPER...]: while the run waits for its input, with NAMES files in `out`.
interrupt() {
    local status=0 process
    # shellcheck disable=SC2016 # for the inner shell
    env --default-signal "${@:3}" sh -c 'echo $$ >pid; exec permkit invert fifo -o out/old' 3>&- &
    exec 4>fifo
    [[ $(find out -type f | wc -l) == "$2" ]]
    read -r process <pid
    kill "-$1" "$process"
    wait $! || status=$?
    exec 4>&-
    [[ $(kill -l $status) == "$1" ]]
    gives 'cat out/old; ls -A out' 'kept\nold\n'
}

@test "a signal during -o, even KILL, leaves the old file whole, and no other" {
    skip_unless_linux
    [[ $(stat -f -c %T .) =~ ^(ext|xfs|btrfs|tmpfs|overlay) ]] || skip "needs files without names"
    mkdir out
    mkfifo fifo
    put out/old 'kept\n'
    for signal in INT TERM HUP USR1 KILL; do
        interrupt $signal 1
    done
}

@test "where every file needs a name, only KILL could leave one behind" {
    skip_unless_traceable
    mkdir out
    mkfifo fifo
    put out/old 'kept\n'
    local refusing=(strace --quiet=path-resolution -o /dev/null -P out/ -e inject=openat:error=EOPNOTSUPP)
    for signal in TERM USR1 RTMIN; do
        interrupt $signal 2 "${refusing[@]}"
    done
    gives "${refusing[*]} permkit random 1 --seed 1 -o out/old && cat out/old && ls -A out" '1\nold\n'
}

# with_save [STRACE_OPTION...]: a shuffle into out/, with two old files there.
with_save() {
    mkdir -p out
    put in 'a\nb\nc\nd\n'
    put out/perm 'old perm\n'
    put out/rows 'old rows\n'
    CALL="strace -o /dev/null $* permkit shuffle in --seed 7 --save out/perm -o out/rows"
}

RENAME=/^rename
LINK=linkat

@test "a result that cannot take its place leaves the other outputs as they were" {
    mkdir out
    mkfifo fifo
    put out/old 'kept\n'
    for side in 'shuffle --seed 1 --save out/old' 'shuffle --seed 1 --save out/new' 'stats --plot out/old'; do
        exits 1 "permkit $side fifo -o out/late & { mkdir out/late; echo 1; } >fifo; wait \$!" \
            'out/late: cannot write: Is a directory'
        gives 'rmdir out/late; cat out/old; ls -A out' 'kept\nold\n'
    done
}

@test "a rename that fails takes back those before it, with or without hard links" {
    skip_unless_traceable
    local faults inodes
    local cases=("-e inject=$RENAME:error=EIO:when="{1,2}
        "-e inject=$LINK:error=EPERM:when=1..2 -e inject=$RENAME:error=EIO:when="{1,2})
    ! is_linux || cases+=("-e inject=$LINK:error=EIO:when="{1+,4+})
    for faults in "${cases[@]}"; do
        with_save "$faults"
        inodes=$(ls -i out)
        exits 1 "$CALL" 'cannot write: Input/output error'
        gives 'cat out/*; ls -A out' 'old perm\nold rows\nperm\nrows\n'
        [[ $(ls -i out) == "$inodes" ]]
    done
    with_save "-e inject=$RENAME:error=EIO:when=$(is_linux && echo 1 || echo 2)"
    rm out/perm
    exits 1 "$CALL" 'out/rows: cannot write'
    gives 'cat out/*; ls -A out' 'old rows\nrows\n'
    with_save "-e inject=$LINK:error=EPERM:when=1..2"
    gives "$CALL && cat out/* && ls -A out" '3 2 4 1\nc\nb\nd\na\nperm\nrows\n'
}

@test "an old file that cannot be put back is kept, and named" {
    skip_unless_traceable
    with_save "-e inject=$RENAME:error=EIO:when=2+"
    exits 1 "$CALL" 'out/perm: cannot undo'
    said "$(basename out/.permkit-*)"
    gives 'cat out/.permkit-* out/rows' 'old perm\nold rows\n'
}

@test "a signal between two renames waits for the last" {
    skip_unless_traceable
    for call in "$LINK" "$RENAME"; do
        with_save "-e inject=$call:signal=TERM:when=1"
        exits 143 "$CALL; exit"
        gives 'cat out/*; ls -A out' '3 2 4 1\nc\nb\nd\na\nperm\nrows\n'
    done
}

@test "another user's file is overwritten only when all else is in place" {
    ((EUID == 0)) || skip "only root can make another user's file"
    skip_unless_traceable
    with_save "-e inject=$RENAME:error=EIO setpriv --bounding-set -chown"
    chown 1234:1235 out/perm
    exits 1 "$CALL" 'out/rows: cannot write'
    gives 'cat out/*; ls -A out' 'old perm\nold rows\nperm\nrows\n'
}

@test "two outputs may not name one new file by different paths" {
    put perm '2 1\n'
    mkdir sub
    ln -s sub alias
    ln -s sub/new dangling
    for other in ./sub/new alias/new sub/../sub/new "$PWD/sub/new" dangling; do
        exits 2 "permkit stats perm --plot sub/new -o '$other'" 'cannot both go to'
    done
    gives 'permkit stats perm --plot sub/new -o new && ls new sub/new' 'new\nsub/new\n'
}

@test "a plot or a report never lands on another file of the call" {
    put perm '2 1\n'
    put answer '1 0\n'
    put table '1 0\n'
    ln -s perm link
    exits 2 'permkit stats perm --plot link' "writing to 'link' would overwrite FILE"
    exits 2 'permkit stats --plot perm <perm' 'would overwrite FILE'
    exits 2 'permkit compare answer perm --plot ./perm' 'would overwrite DATA'
    exits 2 'permkit stats perm --plot both -o both' 'cannot both go to'
    exits 2 'permkit stats perm --plot - | cat' 'cannot both go to'
    exits 3 'permkit check inversions table table answer answer' 'FAIL ' 'would overwrite ANSWER'
    gives 'cat perm answer; ls' '2 1\n1 0\nanswer\nlink\nperm\ntable\n'
    gives 'permkit stats perm --plot - -o figures | grep -c "<svg"' '1\n'
    gives 'permkit stats perm --plot /dev/null -o /dev/null' ''
}

@test "a file holds what its name promises" {
    put names 'b\nba\n'
    exits 2 'echo 1 | permkit stats --plot p.PNG' '--plot writes SVG'
    exits 2 'echo 1 | permkit stats --plot --json' '--plot needs a value'
    exits 2 'permkit reorder names names -o out.npy' 'reorder writes text'
    exits 2 'permkit concat-sort names -o out.npy' 'give --positions'
    gives 'permkit concat-sort names --positions -o out.NPY && permkit convert <out.NPY' '2 1\n'
    gives 'echo 2 b ba | permkit solve championship -o out.npy && permkit convert out.npy' '2 1\n'
    exits 1 'permkit concat-sort out.npy' 'NumPy .npy file, not text'
    exits 1 'permkit solve inversions out.npy' 'NumPy .npy file, not text'
}
