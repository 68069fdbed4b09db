#!/usr/bin/env bats
# permkit validate: each rule of the statements, and the line that breaks it.

load ../common/harness

# accepts PROBLEM INPUT SIZE
accepts() {
    put in "$2"
    gives "permkit validate $1 in" "valid: $3\n"
}

# rejects PROBLEM INPUT TEXT...
rejects() {
    put in "$2"
    exits 1 "permkit validate $1 in" "${@:3}"
}

@test "the examples are valid" {
    gives "permkit validate inversions <'$PROJECT/examples/inversions.txt'" 'valid: 5 numbers\n'
    gives "permkit validate championship '$PROJECT/examples/championship.txt'" 'valid: 3 teams\n'
    gives "permkit validate cards '$PROJECT/examples/cards.txt'" 'valid: 3 books\n'
}

@test "inversions: one space or line end after each entry" {
    accepts inversions '0\n' '1 number'
    accepts inversions '2 0\n1\n1 0\n' '5 numbers'
    rejects inversions '' 'in:1:' 'expected an entry' 'the end of the file'
    rejects inversions '1 0' 'in:1: expected a space or a line end, but found the end of the file'
    rejects inversions '1  0\n' 'in:1:' "' 0'"
    rejects inversions '1 0 \n' 'in:1:' "'\\n'"
    rejects inversions '1\t0\n' "'\\t0'"
    rejects inversions '1\n\n0\n' 'in:2:'
    rejects inversions '1 0\n\n' 'in:2:'
    rejects inversions '1,0\n' "'1,0'"
}

@test "inversions: entries are plain, and within their bounds" {
    rejects inversions '01 0\n' 'leading zeros' "'01'"
    rejects inversions '+1 0\n' "'+1'"
    rejects inversions '0\n-0\n' 'in:2:' "'-0'"
    rejects inversions '18446744073709551616\n' 'from 0 to 262143'
    rejects inversions '0 0\n1\n' 'in:2:' 'at most 0'
}

@test "championship: names" {
    accepts championship '2\nabcdefghijklmnopqrst\nz\n' '2 teams'
    rejects championship '1\nabcdefghijklmnopqrstu\n' 'in:2:' '1 to 20' "'abcdefghijklmnopqrstu'"
    rejects championship '2\na\nAmkar\n' 'in:3:' 'lower-case Latin' "'Amkar'"
    rejects championship '1\nзенит\n' "'зенит'"
    rejects championship '1\na\0b\n' "'a\\x00b'"
    rejects championship '1\nreal madrid\n' "in:2: expected a line end, but found ' madrid'"
    rejects championship '2\n\na\n' 'in:2:' "team's name"
}

@test "the count is plain, alone on its line, and true" {
    rejects championship '0\n' 'in:1: expected the number of teams, from 1 to 10000'
    rejects championship '01\na\n' 'leading zeros'
    rejects championship '1 a\n' 'in:1: expected a line end'
    rejects championship '3\na\nb\n' 'in:4: expected team 3 of 3'
    rejects championship '1\na\nb\n' "in:3: expected the end of the file after 1 team, but found 'b'"
    rejects championship '1\na\n\n' 'in:3:'
    rejects cards '1\na a' 'in:2: expected a line end'
}

@test "cards: two titles to a line, which pair off" {
    accepts cards '3\nabcdefghij a\na b\nb abcdefghij\n' '3 books'
    rejects cards '1\nabcdefghijk a\n' 'in:2:' "book's title of 1 to 10"
    rejects cards '1\na abcdefghijk\n' 'in:2:' "card's title of 1 to 10"
    rejects cards '1\na\n' "in:2: expected a space and a card's title"
    rejects cards '1\na  a\n' "' a'"
    rejects cards '1\na a a\n' 'expected a line end'
    rejects cards '2\na a\nb c\n' "in:3: no card is left for the book 'b'"
}

@test "cards: a repeated title is valid, with a note" {
    put in '4\na b\nb a\nc b\nb c\n'
    gives 'permkit validate cards in --strict' 'valid: 4 books\n' 'in: note: book 4 repeats an earlier title'
    exits 42 'permkit validate cards in --protocol kattis -o /dev/null' 'note:'
    accepts championship '2\na\na\n' '2 teams'
}

@test "one item over the limit" {
    exits 1 'permkit generate inversions --size 262145 --seed 1 -o in && permkit validate inversions in' \
        'in:1: expected at most 262144 entries'
    rejects championship '10001\n' 'from 1 to 10000' "'10001'"
    rejects cards '500001\n' 'from 1 to 500000' "'500001'"
}

@test "reading stops at the size of the largest valid test" {
    skip_if_minimal
    local problem
    for problem in inversions championship cards; do
        exits 1 "TMPDIR=gone permkit validate $problem /dev/zero" '/dev/zero:1: expected'
    done
    exits 1 'TMPDIR=gone permkit validate inversions <(yes 262143)' ':262145: expected at most 262144'
    exits 1 'TMPDIR=gone permkit validate cards <(echo 500000; yes abcdefghij abcdefghij)' \
        ":500002: expected the end of the file after 500000 books, but found 'abcdefghij'"
    permkit generate cards --shape sorted --seed 1 -o largest
    gives 'cat largest | permkit validate cards' 'valid: 500000 books\n'
    truncate -s 1G largest
    exits 1 'permkit validate cards largest' ':500002: expected the end'
}

@test "only Kattis has statuses of its own" {
    put old 'kept\n'
    exits 42 'echo 1 0 | permkit validate inversions --protocol kattis -o /dev/null'
    exits 43 'echo 2 0 | permkit validate inversions --protocol kattis -o old' 'at most 1'
    exits 43 'echo 1 a | permkit validate cards --protocol kattis' 'expected a line end'
    exits 1 'permkit validate cards gone --protocol kattis' 'cannot read'
    gives 'cat old' 'kept\n'
    gives 'echo 0 | permkit validate inversions --testset tests --group 1' 'valid: 1 number\n'
    gives 'echo 0 | permkit validate inversions --protocol ejudge' 'valid: 1 number\n'
    exits 1 'echo 1 | permkit validate inversions --protocol ejudge'
}

@test "testlib's options are ignored, with their values" {
    put in '1 0\n'
    gives 'permkit validate inversions --testOverviewLogFileName log --testMarkupFileName stderr \
           --testCase 2 --testCaseFileName in <in && ls' 'valid: 2 numbers\nin\n'
    exits 1 'echo 2 0 | permkit validate inversions --testCase 1' 'at most 1'
}

@test "for Kattis, all from the first unknown option on is ignored" {
    local call='permkit validate inversions -o /dev/null --protocol kattis' rest
    for rest in '--max_n 5' '--max_n=5 a b' '-n 5' '-hn' '--small -o out --help --protocol testlib'; do
        exits 42 "echo 1 0 | $call $rest"
        exits 43 "echo 2 0 | $call $rest" 'at most 1'
    done
    gives 'ls' ''
    exits 2 "echo 1 0 | $call --threads x --max_n 5" '--threads'
    exits 2 'echo 1 0 | permkit validate inversions --max_n 5' 'unknown option'
    exits 2 'echo 1 0 | permkit validate inversions --protocol ejudge --max_n 5' 'unknown option'
}

@test "what the other commands undo is named" {
    rejects cards '1\r\na a\r\n' 'in:1:' "'\\r'" 'LF alone'
    rejects cards '\xef\xbb\xbf1\na a\n' 'byte order mark'
    rejects inversions '\xff\xfe0\0\n\0' 'UTF-16'
    rejects inversions 'PK\x03\x04' 'zip'
    exits 1 'echo 0 | gzip | permkit validate inversions' 'gzip'
    exits 1 'permkit validate cards gone' 'gone: cannot read'
}

@test "stray white space is named" {
    exits 1 'printf "2 0 0 \n" | permkit validate inversions' 'No line may end in a space'
    exits 1 'printf "1\na \n" | permkit validate championship' 'No line may end in a space'
    exits 1 'printf "1\n\na\n" | permkit validate championship' 'no blank lines'
    exits 1 'printf "1\na  a\n" | permkit validate cards' 'One space stands between words'
}
