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
