#!/usr/bin/env bats
# permkit generate: its suites never change, and each shape breaks what the help says it breaks.

load ../common/harness
load judging

# catches PROBLEM SHAPE SOLUTION...: the checker rejects that solution on a small test.
catches() {
    permkit generate "$1" --shape "$2" --size 60 --seed 1 >in
    "${@:3}" <in >out
    exits 1 "permkit check $1 in out" 'wrong answer'
}

# misses PROBLEM SHAPE SOLUTION...: shows that the solution is only subtly wrong.
misses() {
    permkit generate "$1" --shape "$2" --size 60 --seed 1 >in
    "${@:3}" <in >out
    exits 0 "permkit check $1 in out" 'ok 60'
}

@test "the default shape is random, and a fresh seed is named" {
    gives 'permkit generate cards --size 50 >first' '' 'to repeat this run'
    local seed
    seed=$(sed -n 's/.*--seed //p' "$BATS_TEST_TMPDIR/err")
    gives "permkit generate cards --size 50 --shape random --seed $seed | cmp - first" ''
    exits 1 'permkit generate cards --size 50 | cmp -s - first'
}

@test "inversions: the fixed shapes" {
    gives 'permkit generate inversions --size 5 --shape identity --seed 1' '0 0 0 0 0\n'
    gives 'permkit generate inversions --size 5 --shape reversal --seed 1' '4 3 2 1 0\n'
    gives 'permkit generate inversions --size 5 --shape rotation --seed 1' '4 0 0 0 0\n'
    gives 'permkit generate inversions --size 5 --shape middle --seed 1' '2 1 1 0 0\n'
    gives 'permkit generate inversions --size 5 --shape zigzag --seed 1' '0 3 0 1 0\n'
    gives 'permkit generate inversions --size 5 --shape round-sum --seed 1' '4 3 1 0 0\n'
}

@test "inversions: wrong solutions are caught" {
    catches inversions random cat
    catches inversions rotation cat
    misses inversions random from_first_line
    permkit generate inversions --shape lines --size 60 --seed 1 | tee in | from_first_line >out
    exits 2 'permkit check inversions in out' 'expected 60 numbers'
}

@test "championship: random names have every length from 1 to 20" {
    permkit generate championship --seed 1 | awk 'NR > 1 { print length }' | sort -nu | diff <(seq 20) -
}

@test "championship: wrong solutions are caught" {
    local shape letter
    for shape in prefixes powers fibonacci late; do
        misses championship $shape in_order_of 'repeated(name, 38)'
        catches championship $shape in_order_of name
    done
    for letter in a b c z; do
        catches championship prefixes in_order_of "substr(name repeated(\"$letter\", 20), 1, 20)"
    done
    catches championship fibonacci in_order_of 'repeated(name, 13)'
    misses championship random in_order_of 'repeated(name, 37)'
    catches championship late in_order_of 'repeated(name, 37)'
}

@test "cards: random titles are distinct, and have 4 to 10 letters" {
    permkit generate cards --size 100000 --seed 1 | awk 'NR > 1 && !seen[$1]++ { print length($1) }' >lengths
    (($(wc -l <lengths) == 100000))
    sort -nu lengths | diff <(seq 4 10) -
}

@test "cards: a cycle passes through every book" {
    permkit generate cards --shape cycle --size 500 --seed 1 | permkit solve cards >out
    awk '{ holder[NR] = $1 } END { at = 1; do steps++; while ((at = holder[at]) != 1); print steps }' out >steps
    gives 'cat steps' '500\n'
}

@test "cards: wrong solutions are caught" {
    misses cards sorted by_owner
    catches cards cycle by_owner
    local trap
    for trap in 'repeated title' 'equal title' 'shared-prefix substr(title,1,8)' \
        'shared-suffix substr(title,length(title)-5)' 'padded without_leading_a(title)'; do
        misses cards random by_last_card "${trap#* }"
        catches cards "${trap% *}" by_last_card "${trap#* }"
    done
}

# collisions BASE MODULUS FROM_END: how many titles on standard input have an earlier one's hash.
collisions() {
    awk -v base="$1" -v modulus="$2" -v from_end="$3" 'NR > 1 {
        for (hash = i = 0; i < 10; i++) {
            letter = index("abcdefghijklmnopqrstuvwxyz", substr($1, from_end ? 10 - i : i + 1, 1))
            hash = (hash * base + letter) % modulus
        }
        count += seen[sprintf("%.0f", hash)]++ > 0
    } END { print count }'
}

@test "cards: colliding titles are distinct, and collide under each hash" {
    permkit generate cards --shape colliding --size 240 --seed 1 >in
    gives "cut -d ' ' -f 1 in | sort -u | wc -l" '241\n'
    local base modulus
    for base in 29 31 33 37 53 131 137 239 257 263 13331 1000003; do
        for modulus in 1000000007 1000000009 998244353 2147483647 4294967296; do
            (($(collisions $base $modulus 0 <in) > 0 && $(collisions $base $modulus 1 <in) > 0))
        done
    done
    (($(collisions 41 1000000007 0 <in) == 0))
}

# suite_is_whole PROBLEM LIMIT RELEASED CHECKSUM NEWER_CHECKSUM: the first is of the tests of 1.0.0.
suite_is_whole() {
    local test shape size
    gives "permkit generate $1 --suite $1 --repeats | sed 's/^[1-5][0-9] /N /'" "N tests in $1\n"
    cmp "$1/01-example.in" "$PROJECT/examples/$1.txt"
    for test in "$1"/*.in; do
        exits 0 "permkit validate $1 $test &>/dev/null && permkit solve $1 $test | cmp - ${test%.in}.ans"
    done
    for size in 1 2 3 $(($2 - 1)); do
        ls "$1"/*-$size.in
    done
    for shape in $(shapes_of "$1"); do
        ls "$1"/??-"$shape-$2.in"
    done
    gives "cksum $1/*.in | cut -d ' ' -f 1,2 | sort | uniq -d" ''
    cksum "$1"/* >sums
    gives "head -n $((2 * $3)) sums | cksum" "$4\n"
    gives "tail -n +$((2 * $3 + 1)) sums | cksum" "$5\n"
}

@test "a suite has the examples, the edges and every shape, with answers, in the same bytes for good" {
    suite_is_whole inversions 262144 43 '2435099475 3891' '3010307896 106'
    suite_is_whole championship 10000 36 '3312439752 3328' '195406877 863'
    suite_is_whole cards 500000 32 '3567009701 2628' '4247411651 655'
}

@test "cards: titles repeat only under --repeats, which adds tests and changes none" {
    local test
    permkit generate cards --suite plain
    for test in plain/*.in; do
        gives "permkit validate cards $test >/dev/null" ''
    done
    permkit generate cards --suite small --max-size 2000
    permkit generate cards --suite more --max-size 2000 --repeats
    gives "{ diff -r small more || true; } | sed 's/^Only in more: //' | grep -v '[.]ans$' | xargs" \
        '06-equal-2.in 09-repeated-3.in 11-repeated-9.in 13-equal-17.in 18-repeated-1025.in\n'
    gives 'permkit validate cards more/06-equal-2.in' 'valid: 2 books\n' 'repeats'
}

@test "cards: no other shape repeats a title, whatever the size and seed" {
    local shape size
    for shape in $(shapes_of cards | grep -vx 'repeated\|equal'); do
        for size in 1 2 3 4 5 6 7 27 105 703 7000; do
            permkit generate cards --shape "$shape" --size $size --seed $size |
                awk 'NR > 1 && seen[$1]++ { exit 1 }'
        done
    done
}

@test "--max-size leaves out larger tests, and the rest keep their names and bytes" {
    permkit generate championship --suite all
    gives 'permkit generate championship --suite few --max-size 2' '6 tests in few\n'
    gives 'cd few && echo *.in' \
        '02-example.in 03-random-1.in 04-equal-1.in 05-equal-2.in 06-prefixes-2.in 07-descending-2.in\n'
    gives 'diff -r few all | grep -v "^Only in all" || true' ''
    exits 2 'permkit generate cards --max-size 5' 'go with --suite'
    exits 2 'permkit generate cards --repeats' 'go with --suite'
}

@test "small tests have the least and the greatest names" {
    local name
    permkit generate championship --suite teams --max-size 50
    for name in a z 'a\{20\}' 'z\{20\}'; do
        grep -qx "$name" teams/*-extremes-*.in
    done
    gives 'permkit generate cards --shape extremes --size 1 --seed 1' '1\nzzzzzzzzzz zzzzzzzzzz\n'
    gives "permkit generate cards --shape extremes --size 6 --seed 1 | cut -d ' ' -f 1 | sort | xargs" \
        '6 a aaaaaaaaaa aaaaaaaaab z zzzzzzzzzy zzzzzzzzzz\n'
}

@test "every shape gives a valid test at every small size" {
    local problem shape size
    for problem in inversions championship cards; do
        for shape in $(shapes_of $problem); do
            for size in {1..10} 18 19; do
                permkit generate $problem --shape "$shape" --size "$size" --seed "$size" |
                    permkit validate $problem 2>/dev/null | grep "^valid: $size " >/dev/null
            done
        done
    done
}

@test "championship: rivals of every two lengths differ as late as can be, either way round" {
    permkit generate championship --shape rivals --size 1600 --seed 1 | tail -n +2 | paste - - |
        awk 'function gcd(a, b) { return b ? gcd(b, a % b) : a }
             { p = length($1); q = length($2); agreed = p + q - gcd(p, q) - 1 }
             substr($1 $2, 1, agreed) == substr($2 $1, 1, agreed) && $1 $2 != $2 $1 {
                 print p, q, ($1 $2 < $2 $1)
             }' >kinds
    gives 'sort -u kinds | wc -l' '800\n'
    permkit generate championship --shape rivals --size 3200 --seed 1 | tail -n +2 | paste - - >pairs
    diff <(head -n 800 pairs) <(awk 'NR > 800 { print $2 "\t" $1 }' pairs)
}

@test "championship: rivals break a key that is filled up with something else" {
    permkit generate championship --shape rivals --size 10000 --seed 1 -o in
    local cut keys=('repeated(name, 40 - 40 % length(name)) repeated(substr(name, length(name)), 40 % length(name))')
    for cut in 23 26 29 32; do
        keys+=("repeated(name, $cut) repeated(substr(name, length(name)), 5)")
    done
    for key in "${keys[@]}"; do
        in_order_of "$key" <in >out
        exits 1 'permkit check championship in out' 'must come before'
    done
}

@test "test NN of a suite is its shape and size under the suite's seed plus NN" {
    mkdir empty
    permkit generate championship --suite empty --seed 100
    gives 'permkit generate championship --shape binary --size 31 --seed 116 | cmp - empty/16-binary-31.in' ''
}

@test "a suite overwrites nothing, and one that fails leaves nothing" {
    mkdir used empty
    put used/.notes 'mine\n'
    exits 1 'permkit generate championship --suite used' 'not empty' "'.notes'"
    exits 1 'permkit generate championship --suite used/.notes' 'Not a directory'
    exits 1 'permkit generate championship --suite gone/deeper' 'cannot make the folder'
    exits 1 'ulimit -f 50; permkit generate championship --suite new' 'File too large'
    exits 1 'ulimit -f 50; permkit generate championship --suite empty' 'File too large'
    exits 2 'permkit generate cards --suite new --size 5' 'no --size'
    gives 'find . | sort' '.\n./empty\n./used\n./used/.notes\n'
}

@test "wrong calls, and sizes that cannot be had" {
    exits 2 'permkit generate cards --shape cycel' "did you mean 'cycle'"
    exits 2 'permkit generate inversions --shape cycle' 'random, identity'
    exits 2 'permkit generate cards --size 0' '1 or more'
    exits 1 'permkit generate inversions --size 4294967295' 'limit is 4294967294'
    exits 1 'permkit generate cards --size 99999999999999999999' 'limit is 4294967294'
    never_said seed
    exits 1 'permkit generate inversions --size 4294967294 >/dev/full' 'cannot write'
}

@test "a lack of memory leaves no part of a test" {
    skip_unless_memory_can_be_limited
    exits 1 'ulimit -d 65536 && permkit generate cards --size 100000000' 'memory'
    exits 1 'ulimit -d 65536 && permkit generate cards --size 4000000' 'memory'
}
