#!/usr/bin/env bats
# permkit concat-sort.

load ../common/harness

# sorts OPTIONS INPUT OUTPUT
sorts() {
    put in "$2"
    gives "permkit concat-sort $1 in" "$3"
}

@test "smallest and largest, as lines or positions" {
    sorts '' 'b\nba\n' 'ba\nb\n'
    sorts '--largest' '3\n30\n34\n5\n9\n' '9\n5\n34\n3\n30\n'
    sorts '--positions' 'b\nba\n' '2\n1\n'
    sorts '--positions --base 0' 'b\nba\n' '1\n0\n'
}

@test "ties keep their input order" {
    sorts '' 'abab\nab\na\nababab\n' 'a\nabab\nab\nababab\n'
    sorts '--largest --positions' 'abab\nab\nb\n' '3\n1\n2\n'
}

@test "lines leave as they came" {
    sorts '' 'b\r\nc\na\r' 'a\rb\r\nc\n'
    sorts '' 'b\r\na' 'a\r\nb\r\n'
    sorts '' 'a' 'a\n'
    sorts '' 'a\n b \n\xff\0\n' ' b \na\n\xff\0\n'
    sorts '' '\xef\xbb\xbfb\na\n' '\xef\xbb\xbfa\nb\n'
}

@test "blank lines are left out, and not counted" {
    sorts '' '\nb\n \t\na\n\n' 'a\nb\n'
    sorts '--positions' '\nb\n \t\na\n\n' '2\n1\n'
    sorts '' '' ''
}

@test "many lines, and a long one, onto the input itself" {
    seq 100000 199999 >sorted
    head -c 600000 /dev/zero | tr '\0' x >>sorted
    echo >>sorted
    gives 'tac sorted >in && permkit concat-sort in -o in && cmp in sorted' ''
}
