#!/usr/bin/env bats
# Columns as keys.

load ../common/harness

@test "columns follow a sample sheet" {
    put ref 'sample,group\nliver,x\nlung,y\n'
    put data '# run 4\ngene\tlength\tlung\tliver\ng1\t90\t5\t8\n'
    gives 'permkit reorder ref data --columns --ref-key sample --keep length' \
        '# run 4\ngene\tlength\tliver\tlung\ng1\t90\t8\t5\n'
    gives 'permkit match ref data --columns -k sample --keep 2' '2\n1\n'
    exits 1 'permkit reorder ref data --columns -k sample' "'length' in column 2" '--extra' "--keep 'length'"
    exits 1 'permkit reorder ref data --columns -k sample --keep size' "no column is named 'size'"
    exits 1 'permkit reorder ref data --columns -k sample --keep 9' 'cannot keep 9 columns of 4'
}

@test "the first column stays first, unless it is named" {
    put ref 's2\ns1\n'
    gives "printf 'gene,s1,s2\ng,1,2' | permkit reorder ref --columns" 'gene,s2,s1\ng,2,1\n'
    gives "printf 's1,s2\r\n1,\"2,\n\"\r\n' | permkit reorder ref --columns" 's2,s1\r\n"2,\n",1\r\n'
    gives "printf ',s1,s2,,\ng,1,2,,\n' | permkit reorder ref --columns" ',s2,s1,,\ng,2,1,,\n'
    gives "printf 's1\ts2\ng1\t10\t20\n' | permkit reorder ref --columns" 's2\ts1\ng1\t20\t10\n' \
        'warning: the rows have one more field'
    gives "printf ' g  s1 s2 \n x   1  2\n' | permkit reorder ref --columns" ' g  s2 s1 \n x   2  1\n'
}

@test "the policies hold for columns" {
    put ref 'c\nx,y\na\n'
    put data 'g,a,b,c,a\nr,1,2,3,4\n'
    exits 1 'permkit reorder ref data --columns' "'x,y'" "'b' in column 3" 'first in column 2'
    gives 'permkit reorder ref data --columns --missing fill --extra append --duplicates all' \
        'g,c,"x,y",a,a,b\nr,3,NA,1,4,2\n' 'filled in for 1 key'
    gives 'permkit reorder ref data --columns --missing skip --extra drop --duplicates last' 'g,c,a\nr,3,4\n' \
        'left out 1 column'
}

@test "names that all differ alike get a hint" {
    put ref 's2\ns1\n'
    put data '# made by a counter\ngene\ts1.bam\ts2.bam\ng\t1\t2\n'
    exits 1 'permkit reorder ref data --columns' "With --strip-suffix '.bam', all"
}

@test "REF's keys from its header" {
    put ref 'Counts,,\ngene,s2,s1\ng,1,2\n'
    put data 'id,age\ns1,30\ns2,40\n'
    gives 'permkit reorder ref data --ref-columns -k id' 'id,age\ns2,40\ns1,30\n'
    put data 'id;s1;s2\nh;3;4\n'
    gives 'permkit reorder ref data --ref-columns --columns' 'id;s2;s1\nh;4;3\n'
    put ref 'gene,length,s2,s1\ng,9,1,2\n'
    put data 'gene,length,s1,s2\nh,8,3,4\n'
    gives 'permkit reorder ref data --ref-columns --columns --keep length' 'gene,length,s2,s1\nh,8,4,3\n'
}

@test "uneven rows are an error, and nothing is written" {
    put ref 's2\ns1\n'
    put data 'gene,s1,s2\ng,1,2\nh,3\n'
    exits 1 'permkit reorder ref data --columns' 'data:3:' '2 fields' 'line 1 has 3'
    exits 1 'permkit reorder ref /dev/null --columns' 'expected a header'
}

@test "options that contradict --columns" {
    exits 2 'permkit reorder a b --columns --data-key 1' '--data-key has no meaning'
    exits 2 'permkit reorder a b --columns --data-no-header' 'needs a header'
    exits 2 'permkit reorder a b --keep x' '--keep goes with'
    exits 2 'permkit reorder a b --columns --keep x,y' 'one column'
}

@test "a matrix of 100000 columns" {
    matrix() {
        for prefix in s a b; do
            printf 'row%s,' "$prefix"
            seq "$@" | sed "s/^/$prefix/" | paste -sd,
        done
    }
    matrix 100000 >data
    matrix 100000 -1 1 >expected
    seq 100000 -1 1 | sed s/^/s/ >ref
    gives 'permkit reorder ref data --columns | cmp - expected' ''
}

@test "a full row above the header is never taken for a title unasked" {
    put ref '2\n1\n'
    put data 'gene,X1,X2\ng1,10,20\ng2,1,2\n'
    exits 1 'permkit reorder ref data --columns' 'data:1: this full row stands above line 3' '--data-skip 2'
    exits 1 'permkit reorder ref data --columns --data-header' "With --strip-prefix 'X', all"
    gives 'permkit reorder ref data --columns --data-skip 2' 'gene,X1,X2\ng1,10,20\ng2,2,1\n'
}

@test "a misspelt first column is not passed off as a label" {
    put ref 'S1\nS2\n'
    gives "printf 's1,S2\n1,2\n' | permkit reorder ref --columns --missing skip" 's1,S2\n1,2\n' \
        '--ignore-case' "through 's1' kept in place" 'warning'
}

@test "a matrix without a header is named by its first column" {
    put ids 'C\nA\nB\n'
    put m '    3\nA    0.0 0.1 0.2\nB    0.1 0.0 0.3\nC    0.2 0.3 0.0\n'
    moved='    3\nC    0.0 0.2 0.3\nA    0.2 0.0 0.1\nB    0.3 0.1 0.0\n'
    gives 'permkit reorder ids m --symmetric --data-skip 1 --no-header' "$moved"
    gives 'permkit reorder ids m --symmetric --data-skip 1 --data-no-header' "$moved"
    gives "printf 'n,id\n1,c.fa\n2,a.fa\n3,b.fa\n' |
        permkit reorder - m --symmetric --data-skip 1 --data-no-header -k id -i --strip-suffix .fa" "$moved"
    gives "printf 'gene,C,A,B\ng,1,2,3\n' |
        permkit reorder - m --symmetric --data-skip 1 --no-header --ref-columns" "$moved"
    put ids '2\n3\n1\n'
    gives "printf '1,0,2,3\r\n2,2,0,1\r\n3,3,1,0' | permkit reorder ids --symmetric --no-header" \
        '2,0,1,2\r\n3,1,0,3\r\n1,2,3,0\r\n'
    put ids 'b b\na\n'
    gives "printf 'a\t-\t1\t\nb b\t2\t-\t\n' | permkit reorder ids --symmetric --no-header" 'b b\t-\t2\t\na\t1\t-\t\n'
    gives "printf 'a,x,0,1\nb b,y,2,0\n' | permkit reorder ids --symmetric --no-header --keep 2" 'b b,y,0,2\na,x,1,0\n'
    exits 1 'echo a,0 | permkit reorder ids --symmetric --no-header --keep x' "a column's number"
    exits 2 'permkit reorder ids m --symmetric --no-header --data-key 2' 'from the first column'
}

@test "the policies hold for a matrix without a header" {
    put ids 'c\nz\na\n'
    put m 'a 11 12 13\nb 21 22 23\nc 31 32 33\n'
    call='permkit reorder ids m --symmetric --no-header'
    exits 1 "$call" "ids:2: 1 key is not in m: 'z'" "m:2: 1 row is not in ids: 'b'"
    gives "$call --missing skip --extra drop" 'c 33 31\na 13 11\n' 'left out 1 row'
    never_said --keep
    gives "$call --missing fill --extra append" 'c 33 NA 31 32\nz NA NA NA NA\na 13 NA 11 12\nb 23 NA 21 22\n' 'filled in'
    put ids 'A\nB\nC\n'
    exits 1 "$call" 'With --ignore-case, all the keys match'
    put ids 'b\na\n'
    put m 'a 11 12 13\nb 21 22 23\na 31 32 33\n'
    exits 1 "$call" "m:3: 1 key is repeated: 'a', first on line 1"
    gives "$call --duplicates last" 'b 22 23\na 32 33\n' 'a repeated key'
    gives "$call --duplicates all" 'b 22 21 23\na 12 11 13\na 32 31 33\n'
}

@test "a count above a matrix is a title, and may no longer hold" {
    put m ' 2\na 0 1\nb 1 0\n'
    call='permkit reorder - m --symmetric --no-header'
    exits 1 "printf 'b\na\n' | $call" 'm:1:' '--data-skip 1'
    gives "echo b | $call --data-skip 1 --extra drop" ' 2\nb 0\n' 'warning: this title still says 2' 'change it to 1'
    exits 1 "printf 'a\nb\nz\n' | $call --data-skip 1 --missing fill --strict" 'the result has 3 rows'
    gives "echo b | $call --data-skip 1 --extra append" ' 2\nb 0 1\na 1 0\n'
}

@test "a matrix without a header must be square" {
    put ids 'c\na\nb\n'
    call='permkit reorder ids --symmetric --no-header'
    exits 1 "printf 'a\nb 1\nc 2 3\n' | $call" ':2: the matrix is not square' 'triangle'
    exits 1 "printf 'a 0 1\n 2\nb 1 0\n 3\nc 2 3\n 0\n' | $call" ':2: the matrix is not square' 'wrap'
    exits 1 "printf 'a 0\n 1 2\nb 1\n 0 3\nc 2\n 3 0\n' | $call" 'not square: it has 6 rows and 1 column' 'wrap'
    exits 1 "printf 'Distances\na 0 1\nb 1 0\n' | $call" 'not square' '--data-skip 1'
    exits 1 "$call </dev/null" 'no rows'
    exits 1 "printf 'a 0 1 2\nb 1 0 3\nc 2 3 0\n' | permkit reorder ids --symmetric" 'give --data-no-header'
}

@test "a shared --no-header leaves a matrix the header that it has" {
    put ids 'b\na\n'
    gives "printf 'T\n,a,b\na,0,1\nb,2,0\n' | permkit reorder ids --symmetric --no-header" 'T\n,b,a\nb,0,2\na,1,0\n'
    gives "printf 'a\tb\na\t0\t1\nb\t2\t0\n' | permkit reorder ids --symmetric --no-header" 'b\ta\nb\t0\t2\na\t1\t0\n'
    exits 1 "printf 'id,a,b,c\na,0,1,2\nb,1,0,3\n' | permkit reorder ids --symmetric --no-header --extra drop" \
        'has 2 rows and 3 columns'
    exits 1 "printf ',a,b\na,0,1\nb,2,0\n' | permkit reorder ids --symmetric --data-no-header" 'give --data-header'
}
