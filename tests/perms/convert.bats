#!/usr/bin/env bats
# permkit convert: the five forms as text, and what it says of bad ones.

load ../common/harness

FORMS=(one-line cycles inversion-table lehmer rank)

# reads OPTIONS INPUT OUTPUT [TEXT...]
reads() {
    put in "$2"
    gives "permkit convert $1 in" "$3\n" "${@:4}"
}

# rejects OPTIONS INPUT TEXT...
rejects() {
    put in "$2"
    exits 1 "permkit convert $1 in" "${@:3}"
}

@test "one permutation, from every form to every form" {
    local from to texts=('5 9 1 8 2 6 4 7 3' '(1 5 2 9 3)(4 8 7)(6)' '2 3 6 4 0 2 2 1 0'
        '4 7 0 5 0 2 1 1 0' 197175)
    for from in "${!FORMS[@]}"; do
        for to in "${!FORMS[@]}"; do
            reads "--from ${FORMS[from]} --to ${FORMS[to]} --size 9" "${texts[from]}" "${texts[to]}"
        done
    done
}

@test "round trips through every form, in either base, at small and large sizes" {
    local n base form
    for n in 0 1 2 70001; do
        for base in 0 1; do
            permkit random $n --seed 5 --base $base >p
            for form in "${FORMS[@]}"; do
                gives "permkit convert p --base $base --size $n --to $form |
                       permkit convert --base $base --size $n --from $form | cmp - p" ''
            done
        done
    done
}

@test "--base moves values and cycles, but not codes or ranks" {
    reads '--base 0 --to cycles' '2 0 1 3' '(0 2 1)(3)'
    reads '--base 0 --to lehmer' '2 0 1 3' '2 0 0 0'
    reads '--base 0 --from rank --size 4' '12' '2 0 1 3'
}

@test "--lines gives a line to each number or cycle" {
    reads '--lines' '[2, 1, 3]' '2\n1\n3'
    reads '--lines --to cycles' '2 1 3' '(1 2)\n(3)'
    gives 'seq 50000 | permkit convert --to cycles --lines | tr -d "()" | cmp - <(seq 50000)' ''
}

@test "a list: a bad value is named, with the likely cause" {
    rejects '' '1 4\n4 2\n' 'in:2:' "'4' stands twice" 'positions 2 and 3' 'line 1'
    rejects '--base 0' '0 1 1' 'positions 1 and 2'
    rejects '' '1 2 0' "position 3 holds '0'" '1 to 3' 'add --base 0'
    rejects '--base 0' '1 2 3' '0 to 2' 'leave out --base 0'
    rejects '' '1 7 2' "'7'"
    never_said 'If'
    rejects '' '3\n2 3 1\n' 'count of the others'
    rejects '' '2 0 0 0' '--from lehmer'
    rejects '' '2\nNA\n1\n' 'in:2:' '--missing fill'
    rejects '' '2 NAME 1' "'NAME'"
    never_said '--missing'
    rejects '--size 4' '2 1 3' '3 numbers' '--size is 4'
}

@test "a code: a bad entry names its bound" {
    rejects '--from lehmer' '0 1\n2 0' 'in:2:' "position 3 holds '2'" 'at most 1' 'Lehmer'
    rejects '--from inversion-table --to lehmer' '3 0 0' 'at most 2' 'inversion table'
    rejects '--from lehmer --to lehmer' '0 1' 'at most 0'
}

@test "round brackets need --from" {
    rejects '' '(1 3 2)' '--from cycles' '--from one-line'
    reads '--from one-line' '(1 3 2)' '1 3 2'
    reads '--from cycles' '(1 3 2)' '3 1 2'
    rejects '--from one-line' '(1 3)(2)' '--from cycles'
}

@test "an empty input is an error, unless the size is 0" {
    rejects '' ' \n' 'empty' '--size 0'
    rejects '--from cycles --size 3' '' 'empty'
    reads '--to cycles' '[]' '()'
}

@test "cycles: as GAP, Sage and SymPy print them" {
    reads '--from cycles --size 5' '(1,3,4)\n' '3 2 4 1 5'
    reads '--from cycles' '( 1, 3,\r\n  4)( 5, 2)\r\n' '3 5 4 1 2'
    reads '--from cycles --size 2' '()' '1 2'
    reads '--from cycles' '[(1, 2), (3,)]' '2 1 3'
    reads '--from cycles --base 0' '[[0, 2], [1, 3]]' '2 3 0 1'
    reads '--from cycles --base 0' '(3)(0 1)' '1 0 2 3'
    reads '--from cycles' '(0000000002 1)' '2 1'
}

@test "cycles: faults" {
    rejects '--from cycles' '(1 7)\n(7 3)' 'in:2:' "'7' stands twice" 'cycle 1 (line 1)' 'cycle 2'
    rejects '--from cycles' '(1 2 1)' 'twice in cycle 1'
    rejects '--from cycles' '(0 1)' '--base 0'
    rejects '--from cycles --size 3' '(1 4)' "'4'" '--size is 3'
    rejects '--from cycles' '(1 2)\n(3 4' 'in:2:' "does not end with ')'"
    rejects '--from cycles' '(1 2) 3' "found '3'"
    rejects '--from cycles' '[1 2]' 'round brackets'
    rejects '--from cycles' '(1 (2))' "found '(2))'"
    rejects '--from cycles' '(1,,2)' "found ',2)'"
    rejects '--from cycles' '(1 b)' "'b'"
    rejects '--from cycles' '(1 4294967295)' 'too large'
    rejects '--from cycles --base 0' '(1 4294967294)' 'too many items'
}

@test "cycles: digits run together get a warning" {
    reads '--from cycles --to rank' '(123)(45)' 0 'warning' 'identity'
    reads '--from cycles --to rank' '(1)(2)(3)(4)(5)(6)(7)(8)(9)(10)' 0
}

@test "ranks: any length, and no wrapping" {
    gives 'seq 21 -1 1 | permkit convert --to rank' '51090942171709439999\n'
    reads '--from rank --size 3' ' 00000000000000000000000000005\r\n' '3 2 1'
    rejects '--from rank --size 3' '6' "'6' is too large" '3! - 1 = 5'
    rejects '--from rank --size 21' '51090942171709440000' '21! - 1'
    rejects '--from rank --size 3' "$(printf '9%.0s' {1..100})" 'too large'
    rejects '--from rank --size 3' '-1' "'-1'"
    rejects '--from rank --size 9' '1\n2\n' 'in:2:' 'one whole number'
    exits 2 'echo 0 | permkit convert --from rank' '--size'
}

@test "a size past a limit is refused" {
    rejects '--from rank --size 10000001' 0 'limit is 10000000'
    rejects '--from cycles --size 4294967295' '()' 'limit is 4294967294'
    rejects '--from cycles --size 99999999999999999999' '()' 'too many items'
    rejects '--from cycles --to rank' '(1 10000001)' 'limit is 10000000'
}

@test "GMP without memory ends the run with a message, and leaves no file" {
    skip_unless_memory_can_be_limited
    put rank "$(head -c 6000000 /dev/zero | tr '\0' 7)"
    exits 1 'ulimit -d 24000; permkit convert --from rank --size 1200000 rank -o p' 'out of memory'
    gives 'ls -A' 'rank\n'
}

@test "a count above a list that it would fit into gets a warning" {
    gives 'printf "3\n2 0 1\n" | permkit convert --base 0' '3 2 0 1\n' \
        'standard input:1: warning' 'takes no count'
    gives 'printf "3\n2 0 0\n" | permkit convert --from lehmer' '4 3 1 2\n' 'takes no count' 'warning'
    gives 'printf "2\n1\n0\n" | permkit convert --base 0' '2 1 0\n'
}

@test "other programs' printouts are recognised" {
    exits 1 'echo "[1] 3 1 2" | permkit convert' 'R labels'
    exits 1 'echo "[1 2 3 ... 999 1000 1001]" | permkit convert' 'numpy.save'
    exits 1 'printf "x\n2\n1\n" | permkit convert' 'is a header'
    exits 1 'echo "[4, 7, 0, 5, 0, 2, 1, 1]" | permkit convert --from lehmer' 'append a 0'
}

@test "whole numbers as NumPy, R and spreadsheets write them" {
    reads --strict '3.000000000000000000e+00\n1.0\n"2"\n' '3 1 2'
    reads '--from lehmer' '"2","0.0",0e0' '3 1 2'
    reads --strict '+3 +1 2' '3 1 2'
    reads --each '[+2, +1]' '2 1'
    rejects '' '+1\n+2\nx' "'x'"
    never_said 'header'
    rejects '' '+/-\n1\n2' 'is a header'
    rejects '--from cycles' '(+99999999999)' 'too large'
    reads '--from cycles' '(1.0, "3")' '3 2 1'
    gives '(seq 99999; echo 1e+05) | permkit convert --to rank' '0\n'
    rejects '' '1 2.5 3' "'2.5'"
    rejects '--from cycles' '(1 2.5)' "'2.5'"
    rejects '' '1 2.0000000000000000001' 'expected a whole number'
    # A float has lost the low digits of a long rank.
    rejects '--from rank --size 20' '1.21645e+17' 'one whole number'
}

@test "a line that ends in a backslash goes on, as in GAP" {
    reads '--from rank --size 9' '197\\\n17\\\r\n5\n' '5 9 1 8 2 6 4 7 3'
    reads '--from cycles' '(1,1\\\n0)(2,\\\n3)\n' '10 3 2 4 5 6 7 8 9 1'
    reads --strict '[ 2, 3, 4, 5, 6, 7, 8, 9, 1\\\n0, 1 ]\n' '2 3 4 5 6 7 8 9 10 1'
    reads '--each --strict' '2 \\\n1\n1 3\\\n 2\n' '2 1\n1 3 2'
    rejects '' '1 \\\n2 \\\n3\n4 x\n' 'in:4:' "'x'"
    rejects '--from rank --size 9' '197\\\n' 'one whole number'
}

@test "--to gap counts from 1, and has no fixed points" {
    reads '--to gap' '5 1 4 3 2 6' '(1,5,2)(3,4)'
    reads '--to gap --base 0' '0 2 1' '(2,3)'
    reads '--to gap --lines' '2 1 3 5 4' '(1,2)\n(4,5)'
    reads '--to gap' '1 2 3' '()'
    reads '--from gap --base 0 --size 4' '(2,3)' '0 2 1 3'
    gives 'permkit random 70001 --seed 1 >p && permkit convert p --to gap |
           permkit convert --from gap --size 70001 | cmp - p' ''
}

@test "a refusal comes before the memory that the size would take" {
    skip_unless_memory_can_be_limited
    local limited='ulimit -d 20000; permkit'
    put huge '(1 400000000)'
    put broken '(1'
    exits 1 "$limited convert huge --from cycles --to rank" 'too many items for a rank'
    exits 1 "$limited power 2 huge --from cycles --to rank" 'too many items for a rank'
    exits 1 "$limited compose <(echo '()') huge --from cycles --to rank" 'too many items for a rank'
    exits 1 "$limited compose huge broken --from cycles" "does not end with ')'"
    exits 1 "$limited compose huge absent --from cycles" 'absent: cannot read'
    exits 1 "$limited stats huge --from cycles --size 300000000" '--size is 300000000'
    exits 1 "echo '(9 400000000 5)(7)(400000000 5 9)' | ($limited invert --from cycles)" \
        "'400000000' stands twice, in cycle 1 (line 1) and in cycle 3"
    exits 1 "$limited convert broken --from rank --size 10000000" 'expected a rank'
    exits 1 "$limited enumerate 400000000 -o all" '--count'
    permkit random 6000000 --seed 1 -o long.npy
    exits 1 "$limited compose long.npy <(echo 2 1)" 'sizes must agree'
    exits 1 "$limited invert long.npy --size 5" '--size is 5'
}
