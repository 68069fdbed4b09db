#!/usr/bin/env bats
# permkit solve: answers, and what it says of bad tests.

load ../common/harness

# solves PROBLEM INPUT OUTPUT [TEXT...]
solves() {
    put in "$2"
    gives "permkit solve $1 in" "$3" "${@:4}"
}

# refuses PROBLEM INPUT TEXT...
refuses() {
    put in "$2"
    exits 1 "permkit solve $1 in" "${@:3}"
}

@test "inversions: the statement's examples" {
    solves inversions '2 0 1 1 0\n' '1 3 0 0 0\n'
    solves inversions '5 0 1\n3 2\n1 0' '1 5 1 3 2 0 0\n'
    solves inversions '0\n' '0\n'
}

@test "inversions: commas, brackets and leading zeros" {
    solves inversions '(2, 0, 1, 1, 0)\r\n' '1 3 0 0 0\n'
    solves inversions '[2;0;1;1;0]' '1 3 0 0 0\n'
    solves inversions ',,\n2,0,1,,\n1,0,,,\n' '1 3 0 0 0\n'
    solves inversions '000000000000000000000002 00 1 1 0' '1 3 0 0 0\n'
}

@test "inversions: a bad entry is named with its line" {
    refuses inversions '2 0\n7 1 0\n' 'in:2:' "entry 3 of 5 is '7'" 'at most 2'
    refuses inversions '1\r-1\r0\r' 'in:2:' "'-1'"
    refuses inversions '1\r\n\r\none' 'in:3:' 'whole number' "'one'"
    refuses inversions '4294967297 0\n' "'4294967297' is too large"
    refuses inversions '18446744073709551616 0\n' 'too large'
    refuses inversions '1.0 0.0\n' "'1.0'" 'plain digits'
    refuses inversions '1,,0\n' "'1,,0'"
    refuses inversions '(1 0\n' "')'"
    refuses inversions ' \n' 'empty'
}

@test "inversions: a leading count is an entry, with a warning" {
    solves inversions '2\n1 0\n' '2 1 0\n' 'in:1: warning' 'takes no count'
    solves inversions '2 1 0\n' '2 1 0\n'
}

@test "championship: the statement's examples, and ties" {
    solves championship '3\ndinamom\namkar\ndinamok\n' '2\n3\n1\n'
    solves championship '2\nb\nba\n' '2\n1\n'
    solves championship '4\nabab\nab\naba\nababab\n' '3\n1\n2\n4\n'
}

@test "championship: a name is its trimmed line, unless all is on one line" {
    solves championship '\xef\xbb\xbf3\r\nDinamo-Moskva\r\nReal Madrid \r\n \r\nAmkar' '3\n1\n2\n'
    solves championship '2\nЗенит\nАмкар\n' '2\n1\n'
    solves championship '3 dinamom amkar dinamok\n' '2\n3\n1\n'
    refuses championship '2\nReal Madrid\n' '2 teams' 'has 1'
}

@test "championship: the count must be right" {
    refuses championship '3\nab\ncd\n' 'in:1:' '3 teams' 'has 2'
    refuses championship '1\nab\ncd\n' "'cd', on line 3"
    refuses championship '4000000000\nab\n' '4000000000'
    refuses championship '5000000000\nab\n' 'limit is 4294967294'
    refuses championship 'ab\ncd\n' 'number of teams' "'ab'"
    refuses championship '0\n' '1 or more'
    refuses championship '2 ab\ncd\n' 'alone on its line'
    refuses championship '' 'empty'
}

@test "cards: the statement's example, repeats, prefixes and long titles" {
    solves cards '3\naaa bbb\nvvv aaa\nbbb vvv\n' '2\n3\n1\n'
    solves cards '4\na b\na a\nb c\nc a\n' '2\n4\n1\n3\n'
    solves cards '3\na aa\naa aaa\naaa a\n' '3\n1\n2\n'
    solves cards '2\nencyclopaediaofthesea\tencyclopaediaofthesky \n encyclopaediaofthesky  encyclopaediaofthesea' '2\n1\n'
    solves cards '3 aaa bbb vvv aaa bbb vvv' '2\n3\n1\n'
}

@test "cards: titles that do not pair off" {
    refuses cards '2\nemma ulysses\nulysses ivanhoe\n' "in:2: no card is left for the book 'emma'" \
        "in:3: no book is left for the card 'ivanhoe'"
    refuses cards '2\na a\na b\n' "in:3: no card is left for the book 'a'"
}

@test "cards: a line must hold two words" {
    refuses cards '2\na b b\na\n' 'in:2:' "'a b b'"
    refuses cards '2\na\nb b a\n' 'in:2:' "found 'a'"
    refuses cards '2\na b\nb\n' 'in:3:' "after the book 'b'"
    refuses cards '3\na b\nb a\n' '3 books' 'has 2'
}

# shelf N FORMAT: book i holds the card of book i + 1, on lines of this printf format.
shelf() {
    awk -v n="$1" -v format="$2" 'BEGIN { print n; for (i = 1; i <= n; i++) printf format, i, i % n + 1 }'
}

@test "cards: every spacing and size of title, on every instruction set" {
    { echo 9000 && seq 8999; } >expected
    local format isa
    for format in '%d %d\n' 't%d\tt%d \r\n\r\n' '%010d %010d\r' '%011d %011d\n' '%0255d %0255d\n' \
        '%0256d %0256d\n' '%d  %d\n' ' %d %d\n'; do
        shelf 9000 "$format" >in
        for isa in portable avx2 avx512; do
            PERMKIT_ISA=$isa permkit solve cards in | cmp - expected
        done
    done
}

@test "cards: faults that cancel out are found far into a long test" {
    shelf 20000 '%d %d\n' | sed '15001s/$/ 15001/; 15002s/.* //' >in
    exits 1 'permkit solve cards in' 'in:15001:' "'15000 15001 15001'"
    shelf 20000 '%d %d\n' | sed '15001s/ .*/ stray/' >in
    exits 1 'permkit solve cards in' "in:15002: no card is left for the book '15001'" \
        "in:15001: no book is left for the card 'stray'"
}

@test "the first bad entry is the one reported, on any number of threads" {
    awk 'BEGIN { for (i = 1; i <= 2000000; i++) print i == 700000 ? "x" : i == 1500000 ? "y" : 0 }' >in
    exits 1 'permkit solve inversions in --threads 1' "in:700000:" "'x'"
    exits 1 'permkit solve inversions in --threads 4' "in:700000:" "'x'"
}
