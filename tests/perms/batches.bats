#!/usr/bin/env bats
# Many permutations at once: --each, enumerate, random --count and stats --tally.

load ../common/harness

# counts N FIGURE: how many permutations of N have each value of the figure, in ascending order.
counts() {
    permkit enumerate "$1" | permkit stats --each --figures "$2" --tally | tail -n +2 | cut -f 2 | xargs
}
export -f counts

@test "--each agrees with one call a line, on both sides of each size at which a path changes" {
    local n call line
    for n in 1 2 9 16 17 20 21 64 65 280 290 512 513 3; do
        permkit random $n --seed $n
    done >many
    for call in 'convert --to '{cycles,lehmer,rank,gap} 'invert' 'invert --to inversion-table' 'power -5' \
        'stats --json --figures size,inversions,sign,order,cycles,fixed_points,descents,longest_increasing,major_index,excedances,longest_decreasing,cycle_type'; do
        # shellcheck disable=SC2086 # the call is several words
        while read -r line; do permkit $call <<<"$line"; done <many >expected
        gives "permkit $call many --each --strict | cmp - expected" ''
    done
    for call in cycles lehmer inversion-table; do
        gives "permkit convert many --each --to $call | permkit convert --each --from $call | cmp - many" ''
    done
    gives 'permkit invert many --each | permkit compose many --each |
           permkit stats --each --figures inversions --tally' 'inversions\tcount\n0\t14\n'
}

@test "--each takes lines as people save them" {
    put many '\xef\xbb\xbf[2, 1]\r\n"1";"3";"2";;\r\n 3.0\t1\t2 \r{ 1 }\n,,\n\n'
    gives 'permkit convert many --each --strict' '2 1\n1 3 2\n3 1 2\n1\n'
    gives 'printf "(1 2)\n()\n(3)\n" | permkit convert --each --from cycles --to one-line' '2 1\n\n1 2 3\n'
    gives 'seq 0 2 | permkit convert --each --from rank --size 3' '1 2 3\n1 3 2\n2 1 3\n'
}

@test "a blank line among the others gets one warning, and is a permutation only under --size 0" {
    put many '1\n\n2 1\n \n1\n'
    gives 'permkit invert many --each 2>&1 >/dev/null | grep -c "many:2: warning"' '1\n'
    gives 'permkit invert many --each' '1\n2 1\n1\n' 'warning: blank lines are left out'
    exits 1 'permkit invert many --each --strict' 'many:2:'
    gives 'permkit random 0 --count 2 --seed 1 | permkit convert --each --size 0 --to rank' '0\n0\n'
    exits 1 'echo | permkit stats --each' 'empty'
}

@test "a fault names its line, and leaves no result however late it comes" {
    local fault call
    permkit enumerate 7 >good
    for fault in '1 1' '1 x' '1,,2' '(2 1)' '1 9999999999' '[1 2'; do
        (cat good && echo "$fault") >many
        for call in invert stats 'stats --tally' 'compose many'; do
            exits 1 "permkit $call many --each" 'many:5041:'
        done
    done
    put many '2 1\n1 2 3\n'
    exits 1 'permkit convert many --each --size 2' 'many:2:' '--size is 2'
    exits 1 'permkit convert many --each -o p.npy' 'many:2:' 'one size'
    put many '(1 2)\n(1 10000001)\n'
    exits 1 'permkit convert many --each --from cycles --to rank' 'many:2' 'for a rank'
}

@test "several lists without --each get the hint, or a warning" {
    exits 1 'printf "1 2\n2 1\n" | permkit invert' 'add --each'
    exits 1 'printf "[1, 2]\n[2, 1]\n" | permkit stats' 'add --each'
    exits 1 'printf "1 2\n2 1\n" | permkit compose <(echo 2 1)' 'standard input is a permutation'
    exits 1 'seq 2 | permkit convert --from rank --size 3' 'add --each'
    put codes '0 0\n1 0\n'
    gives 'permkit convert codes --from lehmer' '1 2 4 3\n' 'warning' '--each' '--size 4'
    gives 'permkit convert codes --from lehmer --size 4 --strict' '1 2 4 3\n'
}

@test "there is no such hint where --each would be wrong" {
    local text
    for text in '1 2\n2 2' '1\n1' '(1 2)\n(2 1)'; do
        exits 1 "printf '$text' | permkit invert"
        never_said '--each'
    done
    exits 1 'printf "1 2\n2 1\n" | permkit apply - <(seq 4)'
    never_said '--each'
    gives 'printf "3 1\n1 0\n" | permkit convert --from lehmer --strict' '4 2 3 1\n'
    gives 'printf "(1 2)\n(3 4)\n" | permkit convert --from cycles --strict' '2 1 4 3\n'
}

@test "compose --each pairs the lines, or uses an only line for all" {
    put one '2 3 1\n'
    put two '1 2 3\n2 1 3\n'
    gives 'permkit compose one two --each' '2 3 1\n3 2 1\n'
    gives 'permkit compose two one --each' '2 3 1\n1 3 2\n'
    gives 'permkit compose two one --each --left-first' '2 3 1\n3 2 1\n'
    gives 'permkit compose two two --each' '1 2 3\n1 2 3\n'
    gives 'printf "(1 3)\n()\n" | permkit compose --each --from gap <(echo "(1,2)")' '(1,3,2)\n(1,2)\n'
    exits 1 'permkit enumerate 3 | permkit compose two --each' 'two: the file has 2 permutations'
    exits 1 'printf "1 2 3\n1 2\n" | permkit compose two --each' 'two:2 has 3' 'input:2 has 2'
}

@test "options that cannot go together are a wrong call" {
    exits 2 'permkit convert --each --lines' '--lines'
    exits 2 'permkit random 3 --count 2 --lines' '--lines'
    exits 2 'permkit stats --tally' '--each'
    exits 2 'permkit stats --each --plot p.svg' '--plot'
    exits 2 'permkit stats --figures sign,descent' "'descent'" 'cycle_type'
    exits 2 'permkit stats --figures sign,sign' 'twice'
    exits 2 'permkit stats --figures sign,' "''"
    exits 2 'permkit enumerate 3 --start 1e3' "'1e3'"
    exits 2 'permkit enumerate 3 --to gap -o p.npy' '.npy'
}

@test "enumerate: every rank in turn, from any start, and never past the last" {
    gives 'permkit enumerate 6 --to rank | cmp - <(seq 0 719)' ''
    gives 'permkit enumerate 0' '\n'
    gives 'permkit enumerate 3 --count 0' ''
    gives 'permkit enumerate 3 --start 04 --count 99999999999999999999 --base 0' '2 0 1\n2 1 0\n'
    gives 'permkit enumerate 21 --start 51090942171709439998 --to rank' \
        '51090942171709439998\n51090942171709439999\n'
    local nines
    nines=$(printf '9%.0s' {1..300})
    gives "permkit enumerate 1000 --start $nines --count 2 --to rank" "$nines\n1${nines//9/0}\n"
    gives 'permkit enumerate 10000001 --start 1 --count 1 --to gap' '(10000000,10000001)\n'
    exits 1 'permkit enumerate 3 --start 6' 'too large for 3 items'
}

@test "enumerate: a closed pipe ends it quietly, and an endless file is refused" {
    gives '(permkit enumerate 30 || true) | head -n 1 | wc -w' '30\n'
    gives "trap '' PIPE; (permkit enumerate 30 || true) | head -n 1 | wc -w" '30\n'
    exits 1 'permkit enumerate 15' '10^12' '--count'
    exits 1 'permkit enumerate 99 -o all.npy' '10^12'
    exits 1 'permkit enumerate 30 -o /dev/full' 'cannot write'
    gives 'permkit enumerate 15 --start 1307674367999 -o last && cat last' "$(seq -s ' ' 15 -1 1)\n"
}

@test "random --count: its bytes never change, and its lines are even" {
    gives 'permkit random 9 --seed 1 --count 1' '9 2 4 3 7 5 1 6 8\n'
    gives 'permkit random 9 --seed 1 --count 1000 | cksum' '717035000 18000\n'
    gives 'comm -12 <(permkit random 20 --seed 1 --count 50 | sort) <(permkit random 20 --seed 2 --count 50 | sort)' ''
    # Each of the 24 is expected 1000 times, with a standard deviation of 31.
    gives "permkit random 4 --seed 1 --count 24000 | sort | uniq -c | awk '\$1 > 870 && \$1 < 1130' | wc -l" '24\n'
}

@test "a fault in the last row of a matrix leaves no result, in a file or a stream" {
    permkit enumerate 8 -o p.npy
    { head -c -4 p.npy && printf '\2\0\0\0'; } >bad.npy
    put old.npy 'old\n'
    for output in new.npy old.npy; do
        exits 1 "permkit invert bad.npy --each -o $output" 'twice' 'bad.npy, row 40320'
    done
    gives 'ls -A . | grep npy; cat old.npy' 'bad.npy\nold.npy\np.npy\nold\n'
    exits 1 'permkit invert bad.npy --each >streamed' 'row 40320'
    gives 'cat streamed' ''
    gives 'permkit invert p.npy --each -o q.txt && permkit invert p.npy --each | cmp - q.txt' ''
    gives 'permkit random 8 --count 1 --seed 1 -o one.npy &&
           permkit compose one.npy p.npy --each -o q.txt && wc -l <q.txt' '40320\n'
}

@test "a .npy matrix has a permutation in each row" {
    permkit enumerate 4 --to lehmer --start 1 -o codes.npy
    gives 'head -c 128 codes.npy | grep -ac "(23, 4)"' '1\n'
    gives 'permkit convert codes.npy --from lehmer --each -o p.npy &&
           permkit convert p.npy --each --to rank | cmp - <(seq 23)' ''
    gives 'permkit random 5 --count 0 --seed 1 -o none.npy && permkit invert none.npy --each -o same.npy &&
           cmp none.npy same.npy' ''
    exits 1 'permkit convert p.npy' "'(23, 4)'" 'add --each'
    exits 1 'permkit convert codes.npy --each --base 0' 'twice' 'codes.npy, row 0'
}

@test "stats --each: a table with a header, or an object on each line" {
    put many '2 1 3\n2 3 1\n'
    gives 'permkit stats many --each | head -n 2' \
        'size\tinversions\tsign\torder\tcycles\tfixed_points\tdescents\tlongest_increasing\n3\t1\t-1\t2\t2\t1\t1\t2\n'
    gives 'permkit stats many --each --json --figures cycle_type,order' \
        '{"cycle_type": [2, 1], "order": "2"}\n{"cycle_type": [3], "order": "3"}\n'
}

@test "--tally sorts by the figures' values, not their text" {
    put many '(1 2 3 4 5 6 7 8 9 10)\n(1 2)\n(1 2)(3)\n(1 2 3 4 5 6 7 8 9)\n(1 2)\n'
    gives 'permkit stats many --from cycles --each --tally --figures cycle_type' \
        'cycle_type\tcount\n2\t2\n2,1\t1\n9\t1\n10\t1\n'
    gives 'permkit stats many --from cycles --each --tally --figures sign,order' \
        'sign\torder\tcount\n-1\t2\t3\n-1\t10\t1\n1\t9\t1\n'
    permkit enumerate 7 >all
    gives 'permkit stats all --each --tally | tail -n +2 | cmp - <(permkit stats all --each | tail -n +2 |
           sort -k{1..8}n | uniq -c | sed -E "s/ *([0-9]+) (.*)/\2\t\1/")' ''
}

@test "Mahonian, Eulerian, Stirling and rencontres numbers" {
    local mahonian='1 5 14 29 49 71 90 101 101 90 71 49 29 14 5 1\n' eulerian='1 120 1191 2416 1191 120 1\n'
    gives 'counts 6 inversions' "$mahonian"
    gives 'counts 6 major_index' "$mahonian"
    gives 'counts 7 descents' "$eulerian"
    gives 'counts 7 excedances' "$eulerian"
    gives 'counts 7 cycles' '720 1764 1624 735 175 21 1\n'
    gives 'counts 8 fixed_points' '14833 14832 7420 2464 630 112 28 1\n'
}

@test "partitions, Catalan numbers and Landau's function" {
    gives 'counts 8 cycle_type | wc -w' '22\n'
    # No three values rise in 1 + 1429 permutations of 8, and no three fall in as many.
    gives 'counts 8 longest_increasing | cut -d " " -f 1,2' '1 1429\n'
    gives 'counts 8 longest_decreasing | cut -d " " -f 1,2' '1 1429\n'
    gives 'permkit enumerate 8 | permkit stats --each --figures order --tally | tail -n 1' '15\t2688\n'
}

@test "--tally reads a pipe as it reads a file, wherever its blocks end" {
    local change tally='permkit stats --each --tally --figures size,inversions --strict'
    (permkit enumerate 7 && permkit random 30000 --seed 1 && permkit enumerate 7) >many
    $tally many >expected
    for change in cat "sed 's/$/\r/'" "tr '\n' '\r'" "sed 's/$/\r\r/'" "sed 's/ /\\\\\n /g'" 'head -c -1' \
        gzip 'iconv -t UTF-16' "sed '\$s/\$/\n\n/'"; do
        gives "cat many | $change | $tally | cmp - expected" ''
    done
    exits 1 "(cat many && echo 1 1) | $tally" 'input:10082:'
    exits 1 "(cat many && echo 1 x) | sed 's/$/\r/' | $tally" 'input:10082:'
    exits 1 "(cat many && echo && cat many) | $tally" 'input:10082:' 'blank'
}

@test "--tally keeps nothing of a pipe" {
    skip_unless_memory_can_be_limited
    gives 'permkit enumerate 10 | (ulimit -d 8000 && TMPDIR=absent permkit stats --each --tally --figures sign)' \
        'sign\tcount\n-1\t1814400\n1\t1814400\n'
    gives 'awk "BEGIN { while (n++ < 3000000) print \"+2 +1\" }" |
        (ulimit -d 8000 && TMPDIR=absent permkit stats --each --tally --figures sign)' 'sign\tcount\n-1\t3000000\n'
}

@test "--each takes the members of GAP's lists in turn" {
    local each='permkit convert --from gap --to gap --each --strict'
    gives "echo '[ (1,2), (3,4)(5,6), () ]' | $each" '(1,2)\n(3,4)(5,6)\n()\n'
    put wrapped '[ ( 1, 2)\r\n    ( 3, 4), \r\n\r\n  ( 1,\r\n  1\\\r\n0), () \r\n ];\r\n(5,6)\r\n[  ]\r\n[ (7,8) ]'
    gives "$each wrapped" '(1,2)(3,4)\n(1,10)\n()\n(5,6)\n(7,8)\n'
    gives "echo '[  ]' | $each" ''
    gives "printf '[]\n[[1,2],[3,4]]\n' | $each" '()\n(1,2)(3,4)\n'
    gives "echo '[ (1,2), (1,3) ]' | permkit compose --each --from gap <(echo '[ (1,2) ]')" '()\n(1,3,2)\n'
    exits 1 "printf '[ (1,2),\n (3,3) ]' | $each" 'input:2:' 'stands twice'
    exits 1 "echo '[ (1,2),, (3,4) ]' | $each" 'expected a cycle'
    exits 1 "printf '[ (1,2),\n (3,4),\n' | $each" 'input:1:' "no ']'"
}

@test "without --each a GAP list is an error, and Sage's list of cycles is not" {
    put list '[ (1,2),\n  (3,4) ]\n'
    exits 1 'permkit convert list --from gap' 'list of 2 permutations' 'add --each' '--from cycles'
    exits 1 'seq 4 | permkit apply list --from gap' 'list of 2 permutations' '--each'
    exits 1 "echo '[  ]' | permkit convert --from gap" 'list of 0 permutations'
    gives 'permkit convert list --from cycles' '2 1 4 3\n'
    gives "echo '[ (1,2), (3,4) ]' | permkit convert --from cycles --each" '2 1 4 3\n'
    gives "echo '[ (1,2)(3,4) ]' | permkit convert --from gap" '2 1 4 3\n'
}

@test "GAP lists may lie across the blocks of a pipe" {
    permkit enumerate 8 --to gap >lines
    local tally='permkit stats --from gap --size 8 --each --figures cycle_type --tally --strict'
    $tally lines >expected
    for members in 1 7 40320; do
        awk -v n=$members '{ sub(/,/, ",\n  "); print ((NR - 1) % n ? "  " : "[ ") $0 (NR % n ? "," : " ]") }' \
            lines >lists
        gives "cat lists | $tally | cmp - expected" ''
    done
}
