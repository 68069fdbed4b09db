#!/usr/bin/env bats
# --na, in argsort, compare and correlate.

load ../common/harness

# sorts LINES OPTIONS ORDER
sorts() {
    put list "$1"
    gives "permkit argsort list --strict $2 | xargs" "$3\n"
}

# array FILE TYPE BYTES: a vector of three numbers.
array() {
    printf '\223NUMPY\1\0\166\0%-117s\n%b' "{'descr': '$2', 'fortran_order': False, 'shape': (3,), }" "$3" >"$1"
}

@test "a mark is the whole cell, without its spaces and quotes" {
    sorts '3\n ? \n1\n"?"\nlost\n2\n' "--na '?' --na ' lost'" '3 6 1 2 4 5'
    sorts '3\nno\n1\n' "--na '\"no\"' --na ''" '3 1 2'
    exits 1 "printf '3\nlost it\n1\n' | permkit argsort --na lost" "give --na 'lost it'"
    exits 1 "printf '3\nLost\n1\n' | permkit argsort --na lost" "give --na 'Lost'"
    exits 2 "permkit argsort $(printf -- '--na %s ' {1..33})" 'at most 32'
}

@test "a number is a mark however it is written, and only if it is equal" {
    sorts '5\n-99\n-99.0\n-9.9e1\n-99.5\n-990\n' '--na -99' '6 5 1 2 3 4'
    sorts '5\n-99\n1\n' '--na -99.00' '3 1 2'
    sorts '5,5\n-99,0\n1,25\n' '--na -99' '3 1 2'
    sorts '5,5\n-99,90\n1,25\n' '--na -99.9' '3 1 2'
    sorts '9007199254740993\n9007199254740992\n9007199254740994\n' '--na 9007199254740993' '2 3 1'
    sorts '1\n-inf\n0\n' '--na -inf' '3 1 2'
}

@test "a mark has no say in a column's decimal mark or unit" {
    sorts '5,5\n-99.5\n1,25\n' '--na -99.5' '3 1 2'
    sorts '5%\n-99\n1%\n' '--na -99' '3 1 2'
    sorts '5%\n-99.0\n1%\n' '--na -99' '3 1 2'
    exits 1 "printf '1,500\n-99.0\n900\n' | permkit argsort --na -99" 'unclear'
    sorts '1,5\n-99.000\n0,5\n' '--na -99' '2 3 1'
}

@test "a mark has one reading" {
    for marks in -99,-98 9,999 -99,0 '-99 999' '1;2'; do
        exits 2 "permkit argsort --na '$marks'" 'repeat --na'
    done
    sorts '5\n5%\n1\n' '--na 5%' '3 1 2'
    sorts '5\nno, sorry\n1\n' "--na 'no, sorry'" '3 1 2'
    put t 'a;b\n1,5;9999\n9,999;2\n2,5;3\n3,5;1\n'
    gives 'permkit correlate t --long --na 9.999 | cut -f 3' 'n\n3\n'
}

@test "the hint at --na can be pasted, and comes for a skipped column too" {
    put list "1\nit's\n2\n"
    exits 1 'permkit argsort list' 'give --na and its text'
    put t 'a,b\n1,2\n.,1\n.,4\n3,3\n'
    gives 'permkit correlate t' '\tb\nb\t1\n' "skipped the column 'a'" "give --na '.'"
}

@test "a mark in an array is rounded as the array's numbers were" {
    array i.npy '|i1' '\5\235\1'
    gives "permkit argsort i.npy --na -99.0 --na '?' | xargs" '3 1 2\n'
    gives 'permkit argsort i.npy --na 157 | xargs' '2 3 1\n'
    array f.npy '<f4' '\0\0\240\100\315\314\307\302\0\0\200\77'
    gives 'permkit argsort f.npy --na -99.9 | xargs' '3 1 2\n'
    gives 'permkit argsort f.npy --na -99.90001 | xargs' '2 3 1\n'
    array h.npy '<f2' '\0\105\342\360\0\74'
    gives 'permkit argsort h.npy --na -9999 | xargs' '3 1 2\n'
    array tiny.npy '<f2' '\0\105\21\0\0\74'
    gives 'permkit argsort tiny.npy --na 1e-6 | xargs' '3 1 2\n'
}

@test "compare takes marks for both files, in JSON Lines too" {
    put a 'id,s\na,1\nb,?\nc,3\nd,4\ne,5\n'
    put b.jsonl '{"id":"a","s":2}\n{"id":"b","s":1}\n{"id":"c","s":-99.0}\n{"id":"d","s":"?"}\n{"id":"e","s":7}\n'
    gives "permkit compare a b.jsonl -k id --score s --na '?' --na -99 --figures shared,no_score" \
        'shared: 2\nno_score: 3\n' 'left out 3 keys'
    exits 1 'permkit compare a a -k id --score s' "give --na '?'"
    exits 2 'permkit compare a a -k id --na x' 'needs --score'
    exits 2 'permkit compare a a --ranks --na x' 'without --na'
    exits 2 'permkit compare a a --from one-line --na x' 'without --na'
}

@test "marks are not filled cells, whether words or numbers" {
    put t 'x,few,none,text\n1,?,-9.0,a\n2,?,-9.0,-9\n3,?,-9.0,-9\n4,2,-9.0,-9\n5,1,-9.0,b\n'
    gives "permkit correlate t --na '?' --na -9" '\tx\tfew\nx\t1\t-1\nfew\t-1\t1\n' "'none', which is empty" "'text', in which"
}

@test "every guess takes a mark as it takes NA" {
    while read -r text call; do
        put t "${text//X/NA}"
        expected=$(eval "permkit $call" 2>&1)
        for mark in lost '#DIV/0!' '###' 'not an answer'; do
            put t "${text//X/$mark}"
            actual=$(eval "permkit $call --na '$mark'" 2>&1)
            diff <(echo "${actual//"$mark"/NA}") <(echo "$expected")
        done
    done <<'END'
X\n3\n1\n2\nX\n argsort t
v\nX\n3\n1\n argsort t
X,a\n3,b\n1,c\n argsort t -k 1
a,X\n3,2\n1,5\n argsort t -k 2
X,1,2\n3,2,1\n1,5,3\n correlate t
a,b\nX,X\n3,2\n1,5\n2,4\nX,\n correlate t
a,b\n3,2\n1,5\nX,Total\n correlate t --select a
id,s\na,X\nb,2\nc,1\n compare t t -k id --score s
END
}
