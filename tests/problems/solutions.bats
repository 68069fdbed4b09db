#!/usr/bin/env bats
# The solutions in problems/ share no code with the library, so each side is the other's oracle.

load ../common/harness
load judging

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    local problem source flags=(-O2 -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
    [[ -z ${PERMKIT_SANITIZE:-} ]] || flags+=("-fsanitize=$PERMKIT_SANITIZE" -fno-sanitize-recover=all)
    for problem in inversions championship cards; do
        source=$PROJECT/problems/$problem/solution.c
        "${CC:-cc}" -std=c89 "${flags[@]}" "$source" -o "$problem"
        "${CC:-cc}" -std=c99 "${flags[@]}" "$source" -o "$problem-99"
        "${CXX:-c++}" -x c++ "${flags[@]}" "$source" -o "$problem++"
        "${CC:-cc}" -std=c89 "${flags[@]}" -DUSE_FILES "$source" -o "$problem-files"
        # As on Windows, where a long has 32 bits.
        sed 's/unsigned long /unsigned /' "$source" | "${CC:-cc}" "${flags[@]}" -x c - -o "$problem-32"
        "${CXX:-c++}" -std=c++11 -O2 -Wall -Wextra -pedantic -Werror "${source}pp" -o "$problem-plain"
    done
    export PATH=$BATS_FILE_TMPDIR:$PATH
}

# answers PROBLEM INPUT OUTPUT: in each build, with LF and CRLF, and without the last line end.
answers() {
    local program text
    for text in "$2" "${2//\\n/\\r\\n}" "${2%\\n}"; do
        put in "$text"
        for program in "$1"{,-99,++,-32}; do
            gives "$program <in" "$3"
        done
    done
}

# seems_counted FILE: its first line is the count of the numbers below, as a valid table's may be.
seems_counted() {
    local count
    count=$(tail -n +2 "$1" | wc -w)
    ((count > 0)) && [[ $(head -n 1 "$1") == "$count" ]]
}

# goes_round PROBLEM VERDICT OPTION...: the test is valid, and both sides give the same, accepted answer.
goes_round() {
    local messages=("$2")
    permkit generate "$1" "${@:3}" >in
    if [[ $1 == inversions ]] && seems_counted in; then
        messages+=('warning' 'takes no count')
    fi
    gives "cat in | $1 >theirs && permkit validate $1 in >/dev/null &&
           permkit solve $1 in | tee ours | cmp - theirs && permkit check $1 in theirs ours" '' "${messages[@]}"
}

every_shape_goes_round() {
    local shapes shape size
    shapes=$(shapes_of "$1")
    for shape in $shapes; do
        for size in 1 2 7 65; do
            goes_round "$1" "ok $size" --shape "$shape" --size $size --seed $size
        done
        goes_round "$1" "ok $2" --shape "$shape" --seed 1
    done
}

@test "the statements' examples" {
    answers inversions '2 0 1 1 0\n' '1 3 0 0 0\n'
    answers inversions '5 0 1 \n3  2\n1 0\n' '1 5 1 3 2 0 0\n'
    answers championship '3\ndinamom\namkar\ndinamok\n' '2\n3\n1\n'
    answers championship '2\nb\nba\n' '2\n1\n'
    answers championship '3\nDinamo-Kiev\nDinamo-Moskva\nAmkar\n' '3\n1\n2\n'
    answers championship '4\nzzzzzzzzé\n1860\nzzzzzzzzz\nЗенит\n' '2\n3\n1\n4\n'
    answers cards '3\naaa bbb\nvvv aaa\nbbb vvv\n' '2\n3\n1\n'
    answers cards '4\na b\na a\nb c\nc a\n' '2\n4\n1\n3\n'
}

@test "inversions: every shape, small and at the limit" {
    every_shape_goes_round inversions '262144 numbers'
}

@test "championship: every shape, small and at the limit" {
    every_shape_goes_round championship '10000 teams'
}

@test "cards: every shape, small and at the limit" {
    every_shape_goes_round cards '500000 books'
}

@test "sizes beyond the statements' limits, which the benchmarks use" {
    local problem
    for problem in inversions championship cards; do
        gives "permkit generate $problem --size 600000 --seed 1 | tee in | $problem >out &&
               permkit check $problem in out" '' 'ok 600000'
    done
}

@test "a byte order mark and a leading blank line are skipped" {
    local problem
    for problem in inversions championship cards; do
        permkit solve $problem "$PROJECT/examples/$problem.txt" -o expected
        gives "printf '\\357\\273\\277\\r\\n' | cat - '$PROJECT/examples/$problem.txt' | $problem |
               cmp - expected" ''
    done
}

@test "with USE_FILES, input.txt is read and output.txt is written" {
    local problem
    for problem in inversions championship cards; do
        rm -f input.txt
        exits 1 "$problem-files" 'cannot open input.txt'
        cp "$PROJECT/examples/$problem.txt" input.txt
        gives "$problem-files && permkit solve $problem input.txt | cmp - output.txt" ''
    done
}

@test "the plain solutions take CRLF, extra spaces and no final line end" {
    local problem program
    for problem in inversions championship cards; do
        permkit generate $problem --size 300 --seed 1 >in
        permkit solve $problem in -o expected
        sed 's/ /  /g; s/.*/ & \r/' in | head -c -2 >untidy
        for program in "$problem-plain" "python3 '$PROJECT/problems/$problem/solution.py'"; do
            gives "$program <in | cmp - expected && $program <untidy | cmp - expected" ''
        done
    done
}
