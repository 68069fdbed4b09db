#!/usr/bin/env bats
# The limits in docs/limits.md. problems/validate.bats has those of the three statements.

load ../common/harness

# at_once STATUS COMMAND [TEXT...]: as `exits`, in too little memory to have begun the work.
at_once() {
    local limit='ulimit -d 4000;'
    [[ -z ${PERMKIT_SANITIZE:-}${PERMKIT_EMULATED:-} ]] || limit=
    exits "$1" "$limit $2" "${@:3}"
}

@test "a size above the most items" {
    for size in 4294967295 99999999999999999999999; do
        for call in "random $size --seed 1" "generate cards --size $size --seed 1" \
            "convert --from cycles --size $size" "stats --size $size"; do
            at_once 1 "permkit $call" 'too many items' 'the limit is 4294967294'
        done
        at_once 1 "echo $size a b | permkit solve cards" 'the limit is 4294967294'
        at_once 1 "echo $size a | permkit solve championship" 'the limit is 4294967294'
        at_once 1 "echo '(1 $size)' | permkit convert --from cycles" 'no entry can be above'
        at_once 1 "echo 1 $size | permkit invert" 'no entry can be above 4294967294'
    done
    at_once 1 "echo '(4294967294)' | permkit convert --from cycles --base 0" 'too many items'
}

# npy_declaring COUNT: a header alone.
npy_declaring() {
    printf '\x93NUMPY\1\0\x76\0%-117s\n' "{'descr': '<u4', 'fortran_order': False, 'shape': ($1,), }"
}

@test "a count that a file only declares takes no memory" {
    npy_declaring 4294967295 >above.npy
    npy_declaring 4294967294 >within.npy
    at_once 1 'permkit invert above.npy' 'too many items'
    at_once 1 'permkit invert within.npy' '4294967294'
    never_said 'memory'
    at_once 1 'echo 4294967294 a a | permkit solve cards' 'but the input has 1'
    at_once 1 'echo 4294967294 a | permkit solve championship' 'but the input has 1'
}

@test "a rank of too many items, or of too many digits" {
    for call in 'random 10000001 --seed 1 --to rank' 'convert --from rank --size 10000001' \
        'convert --from cycles --size 10000001 --to rank'; do
        at_once 1 "echo '(1 2)' | permkit $call" 'too many items for a rank' 'limit is 10000000'
    done
    head -c 5000000 /dev/zero | tr '\0' 7 >digits
    at_once 1 'permkit convert digits --from rank --size 1000' 'too large for 1000 items'
}

@test "exponents and seeds of more than 64 bits" {
    gives 'echo 2 1 | permkit power 18446744073709551615' '2 1\n'
    gives 'echo 2 1 | permkit power -9223372036854775808' '1 2\n'
    gives 'permkit random 1 --seed 18446744073709551615' '1\n'
    at_once 2 'permkit power 18446744073709551616' 'K is a whole number from'
    at_once 2 'permkit power -9223372036854775809' 'K is a whole number from'
    at_once 2 'permkit random 1 --seed 18446744073709551616' '--seed'
}

@test "any number of threads may be asked for" {
    gives 'echo 2 3 1 | permkit invert --threads 18446744073709551615' '3 1 2\n'
}

@test "a key has at most 32 columns" {
    seq -s , 33 >row
    gives "permkit match row row -k $(seq -s , 32)" '1\n'
    at_once 2 "permkit match row row -k $(seq -s , 33)" 'at most 32 columns'
}

@test "at most 32 prefixes, and as many suffixes" {
    put keys 'a\n'
    for option in --strip-prefix --strip-suffix; do
        gives "permkit match keys keys $(seq -s ' ' -f "$option=%g" 32)" '1\n'
        at_once 2 "permkit match keys keys $(seq -s ' ' -f "$option=%g" 33)" 'at most 32 times'
    done
}

@test "a header is looked for in the first 4 MiB" {
    put ids 'b\n'
    { head -c 4194000 /dev/zero | tr '\0' x && printf '\nn,id\n1,b\n'; } >within
    { head -c 4194304 /dev/zero | tr '\0' x && printf '\nn,id\n1,b\n'; } >beyond
    gives 'permkit match ids within --data-key id' '1\n'
    at_once 1 'permkit match ids beyond --data-key id' "'id'"
    gives 'permkit match ids beyond --data-key id --data-skip 1' '1\n'
}

@test "a row and a key may have any length" {
    { head -c 3000000 /dev/zero | tr '\0' x && printf '\na\n'; } >data
    gives 'tac data >ref; permkit reorder ref data | cmp - ref' ''
}

@test "three layers of compression" {
    gives 'echo 1 | gzip | gzip | gzip | permkit invert' '1\n'
    at_once 1 'echo 1 | gzip | gzip | gzip | gzip | permkit invert' 'more than 3 layers'
}

@test "-o follows 39 symbolic links" {
    for ((link = 1; link <= 40; link++)); do
        ln -s $((link - 1)) $link
    done
    gives 'permkit random 1 --seed 1 -o 39 && cat 0' '1\n'
    at_once 1 'permkit random 1 --seed 1 -o 40' 'Too many levels of symbolic links'
}
