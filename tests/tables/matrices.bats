#!/usr/bin/env bats
# shuffle, subsets, columns by position, symmetric matrices, and the rows of .npy arrays.

load ../common/harness

# array FILE SHAPE BYTES: an array of single bytes.
array() {
    printf '\x93NUMPY\1\0\x76\0%-117s\n%s' "{'descr': '|u1', 'fortran_order': False, 'shape': $2, }" "$3" >"$1"
}

@test "files of one length are shuffled alike, whatever they hold" {
    seq 26 >y
    sed 's/.*/>&\nACGT/' y >s.fa
    array x.npy '(26,)' abcdefghijklmnopqrstuvwxyz
    permkit random 26 --seed 7 --lines >expected
    gives 'permkit shuffle y --seed 7 --save p | cmp - expected && permkit apply p y | cmp - expected' ''
    gives "permkit shuffle s.fa --seed 7 | sed -n 's/>//p' | cmp - expected" ''
    gives 'permkit shuffle x.npy --seed 7 --save p.npy -o z.npy && permkit apply p.npy z.npy --undo | cmp - x.npy' ''
    gives 'permkit shuffle expected --seed 7 --undo | cmp - y' ''
    gives 'permkit shuffle /dev/null --seed 1' ''
    exits 2 'permkit shuffle y --undo' '--seed'
    exits 2 'permkit shuffle y -o y.npy' 'cannot hold'
    exits 1 "printf 'id\na\nb\n' | permkit shuffle --seed 1 --strict --save q" '--header'
    [[ ! -e q ]]
}

@test "a subset may have gaps and repeats" {
    put data 'n\n0.1\n0.2\n0.3\n'
    gives 'echo 3 1 3 | permkit apply - data --header --subset' 'n\n0.3\n0.1\n0.3\n'
    exits 1 'echo 4 | permkit apply - data --header --subset' "'4'"
    exits 1 'echo 2 1 | permkit apply - data --header' '--subset'
    exits 2 'permkit apply p data --subset --undo' 'plain list'
}

@test "columns move by position" {
    put m 'g,a,b,c\nx,1,"2,5",\n'
    gives 'echo 4 1 2 3 | permkit apply - m --columns --strict' 'c,g,a,b\n,x,1,"2,5"\n'
    gives 'echo 3 1 2 | permkit apply - m --columns --keep 1 --strict' 'g,c,a,b\nx,,1,"2,5"\n'
    gives 'echo 2 | permkit apply - m --columns --keep a --subset --strict' 'g,a,c\nx,1,\n'
    exits 1 'echo 3 1 2 | permkit apply - m --columns' 'has 4 columns' '--keep 1'
    exits 1 "printf '1 2\n3\n4 5\n' | permkit apply <(echo 2 1) --columns" 'standard input:2:'
    exits 2 'permkit apply p m --keep 1' '--keep goes with'
}

@test "a symmetric matrix moves both ways" {
    put m '11,12,13\n21,22,23\n31,32,33\n'
    gives 'echo 3 1 2 | permkit apply - m --symmetric --strict' '33,31,32\n13,11,12\n23,21,22\n'
    put m ',a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0\n'
    gives 'echo 3 1 | permkit apply - m --symmetric --header --subset --strict' ',c,a\nc,0,2\na,2,0\n'
    put ref 'c\nz\na\n'
    gives 'permkit reorder ref m --symmetric --missing fill --extra append --strict' \
        ',c,z,a,b\nc,0,NA,2,3\nz,NA,NA,NA,NA\na,2,NA,0,1\nb,3,NA,1,0\n' 'filled in for 1 key'
    put m 'a\tc\na\t0\t2\nc\t2\t0\n'
    gives 'permkit reorder ref m --symmetric --missing skip --strict' 'c\ta\nc\t0\t2\na\t2\t0\n' \
        'left out 1 key'
}

@test "a matrix that is not symmetric says how" {
    put ref 'b\na\n'
    exits 1 "printf ',a,b\na,0,1\n' | permkit reorder ref --symmetric" 'has 1 row and 2 columns'
    exits 1 "printf ',a,b\na,0,1\nx,1,0\n' | permkit reorder ref --symmetric" ":3: row 2 of the matrix is named 'x'" "'b'"
    exits 1 "printf ',a,b\nb,1,0\na,0,1\n' | permkit reorder ref --symmetric" 'different orders'
    exits 1 "printf '1 2\n' | permkit apply <(echo 2 1) --symmetric" 'not square'
}

@test "the slices of an array" {
    array x.npy '(3, 3, 2)' 'a\b,c;d.e!f?g-h+i='
    gives 'echo 3 1 2 | permkit apply - x.npy | tail -c 18' 'g-h+i=a\\b,c;d.e!f?'
    gives 'echo 3 1 2 | permkit apply - x.npy --columns | tail -c 18' 'c;a\\b,f?d.e!i=g-h+'
    array expected.npy '(2, 2, 2)' 'i=g-c;a'\\
    gives 'echo 3 1 | permkit apply - x.npy --symmetric --subset -o y.npy && cmp y.npy expected.npy' ''
    gives 'permkit inspect x.npy | grep -e items -e format:' 'format: npy\nitems: 3\n'
    exits 1 'echo 2 1 | permkit apply - x.npy' 'has 3 rows'
    exits 1 'echo 3 1 2 | permkit apply - x.npy --header' 'does not have a title'
    exits 1 'echo a | permkit reorder - x.npy' 'have no keys'
}

@test "an array that cannot be moved is refused" {
    array x.npy '()' a
    exits 1 'echo 1 | permkit apply - x.npy' 'has no rows'
    array x.npy '(1, 2)' ab
    exits 1 'echo 1 | permkit apply - x.npy --symmetric' 'not square'
    array x.npy '(2, 2)' abc
    exits 1 'echo 2 1 | permkit apply - x.npy' 'followed by 3 bytes'
}

@test "no row outgrows its bounds when the file changes under the writer" {
    { echo id,a,b && yes r,1,2 | head -n 500000; } >data
    overwrite='head -c 100000 /dev/zero | tr "\0" x | dd of=data bs=1M seek=2 conv=notrunc status=none'
    exits 1 "printf 'b\na\n' | permkit reorder - data --columns | { read -r _; $overwrite; head -c 4000000 >out; }" 'changed'
    (($(wc -c <out) <= $(wc -c <data)))
}
