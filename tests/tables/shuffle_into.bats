#!/usr/bin/env bats
# shuffle A B... --into DIR. Under seed 1, four rows come out as 2 1 3 4.

load ../common/harness

X='a,b\n1,10\n2,20\n3,30\n4,40\n'
SHUFFLED_X='a,b\n2,20\n1,10\n3,30\n4,40\n'

@test "files of any format move alike, each under its own name" {
    mkdir in
    put in/x "$X"
    printf 'one\ntwo\nthree\nfour\n' | gzip >y.gz
    put s.fa '>a\nA\nA\n>b\nC\n>c\nG\n>d\nT\n'
    echo 1 2 3 4 | permkit convert -o v.npy
    exits 0 'permkit shuffle in/x y.gz s.fa v.npy --seed 1 --into a/b/ --save a/b/p' 'in/x:1: note'
    never_said --into
    gives 'cd a/b; cat x p; zcat y.gz; head -n 2 s.fa; permkit convert v.npy' \
        "${SHUFFLED_X}2 1 3 4\ntwo\none\nthree\nfour\n>b\nC\n2 1 3 4\n"
    exits 0 'permkit shuffle in/x s.fa v.npy --seed 1 --into c --header'
    gives 'cmp c/x a/b/x && cmp c/s.fa a/b/s.fa' ''
}

@test "a sure header gives one to a file that is a line longer" {
    put x "$X"
    put y 'tree\noak\nelm\nash\nyew\n'
    put z 'cat,x\ndog,y\nemu,z\nfox,w\n'
    gives 'permkit shuffle y x z --seed 1 --into out --strict && cat out/{x,y,z}' \
        "${SHUFFLED_X}tree\nelm\noak\nash\nyew\ndog,y\ncat,x\nemu,z\nfox,w\n" 'y:1: note' 'only then do the files agree'
}

@test "a row too many or too few is no header" {
    put x "$X"
    for labels in '1\n2\n3\n4\n5\n' 'oak\nelm\noak\nash\nyew\n' 'label\noak\nelm\nash\n'; do
        put y "$labels"
        exits 1 'permkit shuffle x y --seed 1 --into out --strict' 'y:1:'
    done
    put y '0\n1\n0\n0\n1\n'
    exits 0 'permkit shuffle x y --seed 1 --into out' 'y:1: note'
    put x '0,1\n1.5,2\n2.5,3\n3.5,4\n4.5,5\n'
    exits 1 'permkit shuffle x y --seed 1 --into out --strict' 'x:1:' --header
    put x '# made today\n1 2\n3 4\n5 1\n6 7\n'
    put y 'a\nb\nc\nd\ne\n'
    exits 1 'permkit shuffle x y --seed 1 --into out --strict' 'out of step'
}

@test "equal counts do not show that tables of words lack headers" {
    put a 'q,r\ns,t\nu,v\n'
    put b 'f,g\nh,i\nj,k\n'
    put n '5\n6\n7\n'
    exits 1 'permkit shuffle a b --seed 1 --into out --strict' a:1: b:1: --header
    [[ ! -e out ]]
    exits 0 'permkit shuffle a b n --seed 1 --into out'
}

@test "an empty sentence keeps its place if only then the counts agree" {
    put en '\ntwo\nthree\nfour\n'
    put de 'eins\nzwei\ndrei\nvier\n'
    gives 'permkit shuffle en de --seed 1 --into out && paste -d, out/en out/de' \
        'two,zwei\n,eins\nthree,drei\nfour,vier\n' warning --empty-rows
    put de 'eins\nzwei\n\nvier\n'
    exits 1 'permkit shuffle en de --seed 1 --into out --strict' en:1: de:3:
}

@test "counts that cannot agree are given, and nothing is written" {
    put x "$X"
    put y 'a\nb\nc\n'
    put s.fa '>a\nA\n>b\nC\n'
    exits 1 'permkit shuffle x y --seed 1 --into out --save p' 'x has 4 rows below a header' 'y has 3 rows'
    seq 4 >n
    exits 1 'permkit shuffle n s.fa --seed 1 --into out' 'n has 4 rows' 's.fa has 2 records'
    exits 1 'permkit shuffle n absent --seed 1 --into out' 'absent: cannot read'
    [[ ! -e out && ! -e p ]]
}

@test "the folder may hold the inputs, which change only on success" {
    put x "$X"
    seq 4 >y
    cp y before
    mkdir -p out/y
    exits 1 'permkit shuffle x y --seed 1 --into out' 'out/y'
    [[ ! -e out/x ]]
    gives 'permkit shuffle x y --seed 1 --into . && cat x y' "${SHUFFLED_X}2\n1\n3\n4\n" note
    gives 'permkit shuffle x y --seed 1 --into . --undo && cmp y before && cat x' "$X" warning
}

@test "hundreds of files" {
    mkdir in
    for name in {1..300}; do put "in/$name" '1\n2\n3\n4\n'; done
    gives 'permkit shuffle in/* --seed 1 --into out && cat out/* | paste - - - - | uniq -c | xargs' '300 2 1 3 4\n'
}

@test "wrong calls" {
    mkdir d
    seq 4 | tee x d/x >y
    exits 2 'permkit shuffle x y' '--into'
    exits 2 'permkit shuffle --into out' 'standard input'
    exits 2 'permkit shuffle x - --into out' 'standard input'
    exits 2 'permkit shuffle x y --into out -o z' '--output'
    exits 2 'permkit shuffle x d/x --into out' "two files are named 'x'"
    exits 2 'permkit shuffle x y --into out --save y' 'would overwrite'
    exits 1 'permkit shuffle x y --seed 1 --into d --save d/y' 'd/y'
    exits 1 'permkit shuffle x --seed 1 --into y' 'y: cannot write' 'Not a directory'
    gives 'permkit shuffle --help | grep -cF "[DATA...]"' '1\n'
}
