#!/usr/bin/env bats
# Arrays of every order and type, held to the real NumPy.

load ../common/harness

# described DESCR SHAPE BYTES: writes x.npy.
described() {
    printf '\x93NUMPY\1\0\xf6\1%-501s\n%s' "{'descr': $1, 'fortran_order': False, 'shape': $2}" "$3" >x.npy
}

@test "arrays move as in NumPy, and keep their order and type" {
    /usr/bin/python3 -c 'import numpy' || skip "needs NumPy"
    /usr/bin/python3 "$BATS_TEST_DIRNAME/move_arrays.py"
}

@test "records that hold objects, or are described wrongly, are refused" {
    described "[('a', '|u1'), ('b', [('c', '|O', (2,))])]" '(0,)' ''
    exits 1 'permkit shuffle x.npy --seed 1' "a field of the array has the type '|O'" 'pickled'
    local descr
    for descr in "[('a', '<i3')]" "[('a',)]" "['|u1']" "[('a', '|u1', (-1,))]" "[('a', '|u1', (1,), 1)]" \
        "[('a', '|u1'),, ('b', '|u1')]" "[('a', '|u1'): 1]"; do
        described "$descr" '(1,)' a
        exits 1 'permkit shuffle x.npy --seed 1' 'expected a plain one'
    done
    described "[('a', '|u1', (2,)), ('', '|V1')]" '(2,)' abcde
    exits 1 'permkit shuffle x.npy --seed 1' '2 records of 3 bytes' 'followed by 5 bytes'
    described "[('a', '<u2', (4294967296, 4294967296))]" '(1,)' ''
    exits 1 'permkit shuffle x.npy --seed 1' 'followed by 0 bytes'
    described "$(printf "[('a',%.0s" {1..33})'|u1'$(printf ')]%.0s' {1..33})" '(1,)' a
    exits 1 'permkit shuffle x.npy --seed 1' 'more than 32 deep'
}
