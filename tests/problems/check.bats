#!/usr/bin/env bats
# permkit check: verdicts, their reasons, and that its own failures are never a contestant's.

load ../common/harness

VERDICTS=('ok ' 'wrong answer ' 'wrong output format ' 'FAIL ')
TABLE='2 0 1 1 0\n'
TEAMS='3\nab\nabab\naa\n'
SHELF='3\naaa bbb\nvvv aaa\nbbb vvv\n'

# ends_in STATUS COMMAND [TEXT...]: standard error opens with the verdict of that status.
ends_in() {
    exits "$@" "${VERDICTS[$1]}"
    [[ $(<"$BATS_TEST_TMPDIR/err") == "${VERDICTS[$1]}"* ]] || complain "expected ${VERDICTS[$1]}first"
}

# judges STATUS PROBLEM INPUT OUTPUT [TEXT...]
judges() {
    put in "$3"
    put out "$4"
    ends_in "$1" "permkit check $2 in out" "${@:5}"
}

orders_of_four() {
    printf '%s\n' {1..4}\ {1..4}\ {1..4}\ {1..4} | grep -v '\([1-4]\).*\1'
}

# joined ORDER NAME...
joined() {
    local team names=('' "${@:2}")
    for team in $1; do printf %s "${names[team]}"; done
    echo
}

@test "inversions: the first wrong entry is named" {
    judges 0 inversions "$TABLE" '1 3 0 0 0\n' '5 numbers'
    judges 1 inversions "$TABLE" '1\n3\n1\n0\n1\n' 'out:3: entry 3 of 5 is 1, but should be 0'
    judges 1 inversions "$TABLE" '1 3 0 0 4294967296' 'entry 5 of 5 is 4294967296'
    judges 1 inversions "$TABLE" '-9223372036854775808 3 0 0 0' 'is -9223372036854775808'
}

@test "championship: exactly the orders with the smallest concatenation are accepted" {
    local list names order orders least
    mapfile -t orders < <(orders_of_four)
    ((${#orders[@]} == 24))
    for list in 'ab abab aba a' 'b ba bab bb' 'aa a aaa aaaa' 'abaab abaababa aba abaaba'; do
        read -ra names <<<"$list"
        printf '%s\n' 4 "${names[@]}" >in
        least=$(for order in "${orders[@]}"; do joined "$order" "${names[@]}"; done | LC_ALL=C sort | sed -n 1p)
        for order in "${orders[@]}"; do
            if [[ $(joined "$order" "${names[@]}") == "$least" ]]; then
                ends_in 0 "echo $order | permkit check championship in -"
            else
                ends_in 1 "echo $order | permkit check championship in -"
            fi
        done
    done
}

@test "championship: the first place that no best order has is named" {
    judges 1 championship "$TEAMS" '1\n2\n3\n' "out:1: place 1 has team 1, 'ab', but 'aa' must come before it"
    judges 1 championship "$TEAMS" '3\n1\n1\n' 'out:3: entry 3 names team 1, as entry 2 already did'
    judges 1 championship "$TEAMS" '3 0 1' 'entry 2 is 0, but the teams are numbered 1 to 3'
    judges 1 championship "$TEAMS" '3 4 1' 'entry 2 is 4'
    judges 1 championship "$TEAMS" '3 -1 2' 'entry 2 is -1'
    judges 1 championship "$TEAMS" '3 4294967297 2' 'entry 2 is 4294967297'
}

@test "cards: any permutation that fits" {
    judges 0 cards "$SHELF" '2\n3\n1\n' '3 books'
    judges 0 cards '3\na b\na a\nb a\n' '2 3 1'
    judges 0 cards '3\na b\na a\nb a\n' '3 2 1'
    judges 1 cards '3\na b\na a\nb a\n' '2 2 1' 'names book 2'
    judges 1 cards "$SHELF" '3\n1\n2\n' "out:1: book 1 is 'aaa', but the card in book 3 is 'vvv'"
}

# names MISTAKE STATUS PROBLEM INPUT OUTPUT: the reason's first line ends in that mistake.
names() {
    judges "${@:2}"
    [[ $(head -n 1 "$BATS_TEST_TMPDIR/err") == *"; the output is $1" ]] || complain "expected at the end: $1"
}

# names_none STATUS PROBLEM INPUT OUTPUT
names_none() {
    judges "$@"
    never_said 'the output is'
}

@test "championship: both joins are shown, unless they are too long to read" {
    judges 1 championship '2\nb\nba\n' '1 2' "team 1, 'b', but 'ba' must come before it, as bab < bba"
    local a=aaaaaaaaaaaaaaaaaaaa b=aaaaaaaaaaaaaaaaaaab
    judges 1 championship "2\n$a\n$b\n" '2 1' "as $a$b < $b$a"
    judges 1 championship "2\n$a$a$a$a\n$a$a$a$b\n" '2 1' 'must come before it'
    never_said '<'
}

@test "an order that is inverted, or counted from 0, is named" {
    names 'the inverse of the answer' 1 cards "$SHELF" '3 1 2'
    said "out:1: book 1 is 'aaa', but the card in book 3 is 'vvv'; the"
    names 'the answer counted from 0' 1 cards "$SHELF" '1 2 0'
    names 'the inverse of the answer, counted from 0' 1 cards "$SHELF" '2 0 1'
    names 'the answer counted from 0' 1 cards '1\na a\n' '0'
    names 'the answer counted from 0' 1 championship "$TEAMS" '2 0 1'
    names 'the inverse of the answer' 1 championship "$TEAMS" '2 3 1'
}

@test "a mistake is named whichever right answer it was made on" {
    names 'the answer counted from 0' 1 championship "$TEAMS" '2 1 0'
    names 'the inverse of the answer' 1 championship '4\nb\nbb\nc\na\n' '3 2 4 1'
}

@test "inversions: a permutation in place of the table is named" {
    names 'the inverse permutation, not its table' 1 inversions "$TABLE" '3 1 4 5 2'
    names 'the inverse permutation, not its table' 1 inversions "$TABLE" '2 0 3 4 1'
    names 'the permutation itself, not the table of its inverse' 1 inversions "$TABLE" '2 5 1 3 4'
    names 'the answer counted from 1' 1 inversions "$TABLE" '2 4 1 1 1'
}

@test "the input again is named" {
    names 'the input again' 1 inversions "$TABLE" '2\n0\n1\n1\n0'
    names 'the input again' 2 championship "$TEAMS" "$TEAMS"
    names 'the input again' 2 cards "$SHELF" "$SHELF"
}

@test "it is also named when reading stops early" {
    skip_if_minimal
    permkit generate cards --size 50000 --seed 1 >in
    ends_in 2 'permkit check cards in <(cat in)' 'the input again'
    ends_in 2 'permkit check cards in <(gzip <in)' 'the input again'
}

@test "a mistake is named only if the whole output is that" {
    local output
    for output in '1 3 2' '1 1 0' '1 2 0 0' '3 1 2 x' '3 1 0' '3 1 4294967298' '-1 2 0'; do
        names_none 1 cards "$SHELF" "$output"
    done
    names_none 1 inversions "$TABLE" '2 0 1 1 1'
    names_none 1 inversions "$TABLE" '2 0 1 1 0 0'
    names_none 1 inversions "$TABLE" '3 1 4 2 5'
    names_none 2 inversions "$TABLE" '2 0 1 1'
    names_none 2 cards "$SHELF" ''
    names_none 2 cards "$SHELF" '3\naaa bbb\nvvv aaa\n'
    names_none 0 inversions '1 0\n' '1 0'
}

@test "any white space, and any encoding that the other commands read" {
    judges 0 cards "$SHELF" '\r\n 2\t\t3\r1  \n\n'
    judges 0 cards "$SHELF" '\xef\xbb\xbf2 3 1'
    judges 0 cards "$SHELF" '\xff\xfe2\0 \x003\0 \x001\0'
}

@test "input and output may be compressed" {
    skip_if_minimal
    put in "$SHELF"
    ends_in 0 'permkit check cards <(gzip <in) <(echo 2 3 1 | gzip)'
}

@test "an output must be n integers, each in its one spelling" {
    judges 2 cards "$SHELF" '' 'expected 3 numbers, but found 0'
    judges 2 cards "$SHELF" '1\n1\n\n' 'out:2: expected 3 numbers, but found 2'
    judges 2 cards "$SHELF" '2\n3\n1\n1\n' "out:4: expected the end after 3 numbers, but found '1'"
    judges 2 cards "$SHELF" '2\nthree\n1\n' "out:2: expected an integer, but found 'three'"
    judges 2 cards "$SHELF" '2 03 1' 'leading zeros'
    judges 2 cards "$SHELF" '2 9223372036854775808 1' '64 bits'
    judges 2 cards "$SHELF" '2 18446744073709551619 1' '64 bits'
    local word
    for word in +3 -0 - 3.0 '3,' 0x3 '3\0'; do
        judges 2 cards "$SHELF" "2 $word 1"
    done
    ends_in 2 'permkit check cards in gone' 'gone: cannot read'
}

@test "a wrong answer with more after it is a wrong answer, as in testlib" {
    judges 1 inversions "$TABLE" '5\n1 3 0 0 0\n' 'entry 1 of 5 is 5'
}

@test "any bytes as the output are the output's fault" {
    judges 2 cards "$SHELF" '\x1f\x8b\x08 no gzip after all' 'gzip'
    judges 2 cards "$SHELF" '\xff\xfe2' 'cut short'
    judges 2 cards "$SHELF" 'PK\x03\x04' 'zip'
    judges 2 cards "$SHELF" '\x1b[2J\0\xff' "'\\x1b[2J\\x00\\xff'"
    ends_in 2 "head -c 3000000 /dev/zero | tr '\\0' 7 | permkit check cards in -" "777...'"
    local skip
    permkit generate cards --size 300 --seed 1 | gzip >noise
    for skip in {2..40}; do
        ends_in 2 "tail -c +$skip noise | permkit check cards in -"
    done
}

@test "a fault in INPUT or ANSWER is FAIL, whatever the output" {
    judges 3 cards '2\na a\nb c\n' '1 2' "in:3: no card is left for the book 'b'"
    judges 3 inversions '5 0\n' 'junk' 'in:1:'
    ends_in 3 'permkit check cards gone lost' 'gone: cannot read'
    judges 0 championship "$TEAMS" '3 2 1'
    ends_in 0 'echo 3 1 2 | permkit check championship in out -'
    ends_in 3 'echo 1 2 3 | permkit check championship in out -' 'place 1' 'ANSWER'
    ends_in 3 'echo 3 1 | permkit check championship in lost -' 'found 2' 'ANSWER'
    ends_in 3 'permkit check championship in out gone' 'gone: cannot read'
}

@test "a warning about INPUT does not displace the reason" {
    judges 1 inversions '2\n1 0\n' '0 0 0' 'wrong answer out:1:'
}

@test "the verdict goes to REPORT instead" {
    judges 0 cards "$SHELF" '2 3 1'
    gives 'permkit check cards in out out report && cat report' 'ok 3 books\n'
    exits 2 'permkit check cards in /dev/null out report'
    only_said
    gives 'cat report' 'wrong output format /dev/null: expected 3 numbers, but found 0\n'
    exits 3 'permkit check cards gone out out report'
    grep -q '^FAIL gone: cannot read' report
    ends_in 3 'permkit check cards in out out nowhere/report' 'cannot write'
    ends_in 3 'permkit check cards in /dev/null out /dev/full' 'cannot write'
}

@test "REPORT is written in place, so its folder need not be writable" {
    skip_if_minimal
    judges 0 cards "$SHELF" '2 3 1'
    mkdir locked
    put locked/report 'an older and longer report\n'
    ln locked/report link
    chmod a-w locked
    local user=''
    ((EUID != 0)) || user='setpriv --bounding-set -dac_override'
    gives "$user permkit check cards in out out locked/report; chmod u+w locked; cat link" 'ok 3 books\n'
    gives 'permkit check cards in out out /dev/stdout >>link && cat link' 'ok 3 books\nok 3 books\n'
}

@test "an endless or enormous output is the solution's fault, and needs no disk" {
    skip_if_minimal
    put in "$SHELF"
    local check='TMPDIR=gone timeout 60 permkit check cards in'
    ends_in 1 "$check <(yes 2)" 'names book 2'
    ends_in 2 "$check <(echo 2 3 1; while echo more; do sleep 0.1; done)" "found 'more'"
    ends_in 2 "$check <(yes '')" 'too long for 3 numbers'
    ends_in 2 "$check <(echo 2 3 1; yes '')" 'too long for 3 numbers'
    ends_in 2 "$check <(yes 7 | tr -d '\n')" '64 bits'
    ends_in 2 "$check /dev/zero" 'too long'
    ends_in 2 "$check <(head -c 20000000 /dev/zero | gzip -1)" 'grows to more than 16000000 bytes'
    put out '2 3 1\n'
    truncate -s 100G out
    ends_in 2 "$check out"
}

@test "--strict makes a warning about INPUT a failure" {
    judges 0 inversions '2\n1 0\n' '2 1 0'
    ends_in 3 'permkit check inversions in out --strict' 'in:1:' 'count'
    exits 3 'permkit check inversions in out out report --strict'
    grep '^FAIL in:1:' report
}

@test "testlib's own options, and its XML" {
    local head='<?xml version="1.0" encoding="windows-1251"?><result outcome ='
    judges 0 cards "$SHELF" '2 3 1'
    gives 'permkit check cards --testset tests --group "" in out out r -appes && cat r' \
        "$head \"accepted\">3 books</result>\n"
    put odd '<é&'
    exits 2 'permkit check cards in odd out r -APPES'
    gives 'cat r' "$head \"presentation-error\">odd:1: expected an integer, but found '&#60;&#233;&#38;'</result>\n"
    exits 1 'echo 1 2 3 | permkit check cards in - out r -appes'
    grep -F '"wrong-answer">' r
    exits 3 'permkit check cards in out odd r -appes'
    grep -F '"fail">' r
    ends_in 3 'permkit check cards in out out -appes' 'needs a REPORT'
}

@test "Kattis: the output on standard input, 42 and 43, and the reason in a file" {
    put in "$TEAMS"
    put ans '3 1 2'
    mkdir feedback
    local check='permkit check championship --protocol kattis'
    exits 42 "echo 3 2 1 | $check in ans feedback/ some flags"
    exits 43 "echo 1 2 3 | $check in ans feedback"
    grep '^wrong answer .*place 1' feedback/judgemessage.txt
    exits 43 "$check in ans feedback"
    grep '^wrong output format' feedback/judgemessage.txt
    exits 3 "echo 3 1 2 | $check in in feedback"
    ends_in 3 "echo 3 1 2 | $check in ans gone" 'gone/judgemessage.txt'
    ends_in 3 "$check in ans" 'FEEDBACK_DIR is missing'
    ends_in 3 "$check - ans feedback" 'only OUTPUT'
}

@test "ejudge: its statuses, for a wrong call too, and nothing after ANSWER counts" {
    judges 0 cards "$SHELF" '2 3 1'
    local check='permkit check cards --protocol=ejudge'
    gives "$check in out out in info -x --time 3 && cat in" "$SHELF" 'ok 3 books'
    exits 5 "echo 1 2 3 | $check in - out" 'wrong answer'
    exits 4 "$check in /dev/null out" 'wrong output format'
    exits 6 "$check out out" 'FAIL'
    exits 6 "$check in" 'OUTPUT is missing'
    exits 6 'permkit check card in out out more --protocol ejudge' 'did you mean'
    ends_in 3 'permkit check cards in out --protocol ejuge' "did you mean 'ejudge'"
}

@test "a wrong call is FAIL" {
    judges 0 cards "$SHELF" '2 3 1'
    ends_in 3 'permkit check cards in' 'OUTPUT is missing'
    ends_in 3 'permkit check card in out' "did you mean 'cards'"
    ends_in 3 'permkit --fast check cards in out' 'unknown option'
    ends_in 3 'permkit check cards in out out report more' 'too many'
    ends_in 3 'permkit check cards - -' 'standard input'
    ends_in 3 'permkit check cards in .' 'cannot read'
    ends_in 3 'PERMKIT_ISA=mmx permkit check cards in out' 'PERMKIT_ISA'
    ends_in 3 'permkit check cards in out -o nowhere/verdict' 'cannot write'
    ends_in 3 'permkit check cards in out -o out' 'REPORT'
    gives 'cat out' '2 3 1'
}

@test "an input that shrinks meanwhile is FAIL" {
    mkfifo pipe
    local problem
    for problem in inversions cards; do
        permkit generate $problem --size 5000 --seed 1 | tee in | permkit solve $problem >out
        # The pipe opens only once check has read INPUT and turned to OUTPUT.
        ends_in 3 "{ : >in && cat out; } >pipe & permkit check $problem in pipe" 'in: the file changed'
    done
}

@test "a lack of memory or of temporary space is FAIL" {
    skip_if_minimal
    skip_unless_memory_can_be_limited
    permkit generate cards --seed 1 | tee in | permkit solve cards >out
    ends_in 3 'ulimit -d 4096 && permkit check cards in out' 'memory'
    put in "$SHELF"
    { cat in && head -c 20000000 /dev/zero | tr '\0' ' '; } | gzip -1 >long
    ends_in 3 'TMPDIR=nowhere permkit check cards long out' 'TMPDIR'
}
