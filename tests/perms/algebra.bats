#!/usr/bin/env bats
# permkit invert, compose, power and random.

load ../common/harness

@test "invert: examples" {
    gives 'echo 2 5 1 3 4 | permkit invert' '3 1 4 5 2\n'
    gives 'echo 2 0 1 1 0 | permkit invert --from inversion-table' '1 3 0 0 0\n'
    gives 'echo [1, 2, 0] | permkit invert --base 0 --lines' '2\n0\n1\n'
}

@test "invert: every pair of forms gives the same inverse" {
    local from to
    permkit random 40 --seed 1 >p
    permkit invert p >inverse
    for from in one-line cycles inversion-table lehmer rank; do
        for to in one-line cycles inversion-table lehmer rank; do
            gives "permkit convert p --to $from | permkit invert --from $from --size 40 --to $to |
                   cmp - <(permkit convert inverse --to $to)" ''
        done
    done
}

@test "invert: a fault is described in the form that was read" {
    exits 1 'echo 1 4 4 2 | permkit invert --to lehmer' "'4' stands twice"
    exits 1 'echo 0 2 0 | permkit invert --from lehmer --to inversion-table' 'Lehmer' 'at most 1'
}

@test "compose: B first, unless --left-first" {
    put a '2 1 3'
    put b '1 3 2'
    gives 'permkit compose a b' '2 3 1\n'
    gives 'permkit compose a --left-first <b' '3 1 2\n'
    gives 'permkit compose --from rank --size 3 <(echo 2) <(echo 1)' '3\n'
    gives 'permkit compose --from lehmer <(echo 1 0 0) <(echo 0 1 0)' '1 1 0\n'
}

@test "compose: cycles are padded, and other sizes must agree" {
    put a '(1 2)'
    put b '(2 3)'
    gives 'permkit compose --from cycles a b' '(1 2 3)\n'
    gives 'permkit compose --from cycles b a' '(1 3 2)\n'
    exits 1 'permkit compose --from one-line a <(seq 3)' 'a has 2 items' 'has 3'
}

@test "compose: a fault is blamed on the right file" {
    local operands
    put good '1 2 3'
    put bad '1 2 2'
    for operands in 'good bad' 'bad good' 'good bad --left-first' 'bad good --left-first'; do
        exits 1 "permkit compose $operands" 'bad:1:' 'twice'
    done
    exits 1 'permkit compose good absent' 'absent'
    exits 2 'permkit compose - -' 'standard input'
}

@test "the group's identities hold" {
    local name seed=0
    for name in a b c; do
        permkit random 70000 --seed $((++seed)) >$name
    done
    gives 'permkit invert a | permkit compose a --lines | cmp - <(seq 70000)' ''
    gives 'cmp <(permkit compose b c | permkit compose a) <(permkit compose a b | permkit compose - c)' ''
    gives 'permkit compose a b | permkit invert |
           cmp - <(permkit compose <(permkit invert b) <(permkit invert a))' ''
    gives 'permkit compose <(permkit power 1000 a) <(permkit power -1003 a) |
           cmp - <(permkit power 3 a | permkit invert)' ''
}

@test "power: any 64-bit exponent" {
    put p '2 3 4 5 6 7 1'
    gives 'permkit power -1 p' '7 1 2 3 4 5 6\n'
    gives 'permkit power -0 p' '1 2 3 4 5 6 7\n'
    gives 'permkit power +9 p' '3 4 5 6 7 1 2\n'
    # 2^63 is 1 modulo 7.
    gives 'permkit power -9223372036854775808 p' '7 1 2 3 4 5 6\n'
    gives 'permkit power 9223372036854775808 p' '2 3 4 5 6 7 1\n'
    gives 'permkit power 18446744073709551615 p' '2 3 4 5 6 7 1\n'
    gives 'echo 2 3 1 5 4 | permkit power 1000000000000000000' '2 3 1 4 5\n'
    gives 'echo 1 1 0 | permkit power 2 --from lehmer' '2 0 0\n'
}

@test "power: a bad exponent is a wrong call, and 0 still checks the input" {
    local k
    for k in 18446744073709551616 -9223372036854775809 1.5 - p; do
        exits 2 "permkit power $k" 'K is a whole number' "'$k'"
    done
    exits 1 'echo 1 1 | permkit power 0' 'twice'
}

@test "random: a seed's bytes never change" {
    gives 'permkit random 9 --seed 1' '9 2 4 3 7 5 1 6 8\n'
    gives 'permkit random 100000 --seed 18446744073709551615 | cksum' '2747846323 588895\n'
}

@test "random: a permutation, and the same one in every form" {
    local form
    gives 'permkit random 500 --seed 3 --lines | tee p | sort -n | cmp - <(seq 500)' ''
    for form in cycles inversion-table lehmer rank; do
        gives "permkit random 500 --seed 3 --to $form | cmp - <(permkit convert p --to $form)" ''
    done
}

@test "random: a fresh seed is named, and repeats the run" {
    permkit random 50 >first 2>note
    gives "permkit random 50 $(grep -o -- '--seed [0-9]*' note) | cmp - first" ''
}

@test "random: a size past a limit is refused" {
    exits 1 'permkit random 5000000000' 'limit is 4294967294'
    exits 1 'permkit random 10000001 --to rank' 'limit is 10000000'
    exits 2 'permkit random 5 --to cycles -o p.npy' '.npy'
}
