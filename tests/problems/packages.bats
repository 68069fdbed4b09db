#!/usr/bin/env bats
# The problem packages, unpacked and run as a judge would, and through them the wrong solutions.

load ../common/harness

PROBLEMS=(inversions championship cards)

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    local problem
    for problem in "${PROBLEMS[@]}"; do
        "$PROJECT/scripts/assemble-packages" permkit built "$problem"
        unzip -q "built/$problem.zip" -d "$problem"
        diff -r "built/$problem" "$problem"
        mv "built/$problem-checker.c" .
        rm -r built
        "${CXX:-c++}" -O2 -Wall -Wextra -pedantic -Werror -x c++ "$problem-checker.c" -o "$problem-checker++"
    done
    # shellcheck disable=SC2016 # for the inner shell
    find . -name '*.c' -print0 | xargs -0 -n 1 -P "$(nproc)" \
        sh -c '"${CC:-cc}" -O2 -std=gnu11 -Wall -Wno-unused-variable -Werror "$0" -o "${0%.c}"'
    "${CC:-cc}" -std=c99 -Wall -Wextra -pedantic -Werror -DEJUDGE cards-checker.c -o ejudge-checker
}

# use PROBLEM: sets the variables that the functions below go by.
use() {
    PROBLEM=$1
    PACKAGE=$BATS_FILE_TMPDIR/$1
    VALIDATOR=$PACKAGE/input_validators/validate/validate
    CHECKER=$PACKAGE/output_validators/check/check
    SOURCE_CHECKER=$PACKAGE-checker
    TESTS=("$PACKAGE"/data/{sample,secret}/*.in)
    TIME_LIMIT=$(tr -cd 0-9 <"$PACKAGE/domjudge-problem.ini")
    mkdir -p feedback
}

# A judge has no permkit.
status_of() {
    local status=0
    PATH='' "$@" 2>/dev/null || status=$?
    echo $status
}

# checked TEST OUTPUT: the status on which the package's checker and permkit's agree.
checked() {
    local theirs ours files=("$1" "${1%.in}.ans" feedback/)
    theirs=$(status_of "$CHECKER" "${files[@]}" <"$2")
    [[ $theirs == 42 || -s feedback/judgemessage.txt ]] || theirs='no reason'
    ours=$(status_of "$(command -v permkit)" check "$PROBLEM" --protocol kattis "${files[@]}" <"$2")
    [[ $theirs == "$ours" ]] && echo "$ours" || echo "$theirs, but permkit says $ours"
}

# judged PROGRAM: the verdict, as the name of its folder, and how many tests were passed before it.
judged() {
    local test status passed=0
    for test in "${TESTS[@]}"; do
        status=$(ulimit -c 0 && ulimit -St "$TIME_LIMIT" && status_of "$(command -v sh)" -c "exec '$1' <'$test' >out")
        [[ $status != 0 ]] || status=$(checked "$test" out)
        case $status in
        42) passed=$((passed + 1)) ;;
        43) echo "wrong_answer $passed" && return ;;
        "$((128 + $(kill -l XCPU)))") echo "time_limit_exceeded $passed" && return ;;
        *) echo "status_$status $passed" && return ;;
        esac
    done
    echo "accepted $passed"
}

submissions_get_their_verdicts() {
    use "$1"
    local source verdict passed sources=("$PACKAGE"/submissions/*/*.c)
    ((${#sources[@]} > 6))
    for source in "${sources[@]}"; do
        read -r verdict passed < <(judged "${source%.c}")
        echo "${source#"$PACKAGE"/}: $verdict after $passed tests"
        [[ $source == */submissions/$verdict/* ]]
    done
}

@test "each package has its parts, and every test passes its validator" {
    local problem test
    for problem in "${PROBLEMS[@]}"; do
        use "$problem"
        grep -x 'validation: custom' "$PACKAGE/problem.yaml"
        grep -F "\\problemname{$(sed -n 's/^name: //p' "$PACKAGE/problem.yaml")}" \
            "$PACKAGE/problem_statement/problem.en.tex"
        grep -x '  memory: [0-9]*' "$PACKAGE/problem.yaml"
        ls "$PACKAGE"/submissions/accepted/solution.{c,cpp,py}
        grep -F '\section*{\textrm{Выходные данные}}' "$PACKAGE/problem_statement/problem.ru.tex"
        exits 1 "grep -E '[#\`]|\*[^{]|≤' '$PACKAGE'/problem_statement/*"
        cmp "${TESTS[0]}" "$PROJECT/examples/$problem.txt"
        for test in "${TESTS[@]}"; do
            [[ $(status_of "$VALIDATOR" <"$test") == 42 ]]
        done
    done
}

@test "the samples are the statements' examples, and give no trap away" {
    local problem language sample
    for problem in "${PROBLEMS[@]}"; do
        use "$problem"
        for sample in "$PACKAGE"/data/sample/*.in; do
            cat "$sample" "${sample%.in}.ans"
        done >samples
        for language in en ru; do
            sed -n 's/^    //p' "$PROJECT/problems/$problem/statement.$language.md" | diff - samples
        done
    done
    use championship
    exits 1 "grep -rw ba '$PACKAGE'/{data/sample,problem_statement,problem.txt}"
    gives "cat '$PACKAGE/data/secret/02-example.in'" '2\nb\nba\n'
}

# refuses TEXT...: both validators, each of these tests.
refuses() {
    local text
    for text; do
        put in "$text"
        exits 43 "$VALIDATOR <in" 'expected'
        exits 43 "permkit validate $PROBLEM --protocol kattis <in"
    done
}

@test "the input validators refuse what permkit refuses" {
    use inversions
    refuses '' '\n' '0' '0 \n' '00\n' '1\n' '0 1\n' '1  0\n' '0\n\n' '0\r\n' '-0\n' '4294967296\n'
    exits 43 "permkit generate inversions --size 262145 --seed 1 --shape identity | $VALIDATOR"
    use championship
    refuses '0\n' '01\na\n' '1\n\n' '1\nA\n' '2\na\n' '1\na\nb\n' '1\na' '1\nabcdefghijklmnopqrstu\n' '10001\n'
    use cards
    refuses '1\na b\n' '1\na\n' '1\na  a\n' '1\nabcdefghijk abcdefghijk\n' '3\na a\na b\nb b\n' '500001\n'
}

@test "the package of cards says that titles are distinct, and holds to it" {
    use cards
    grep -w distinct "$PACKAGE/problem_statement/problem.en.tex"
    grep -w различны "$PACKAGE/problem_statement/problem.ru.tex"
    put in '3\na b\na a\nb a\n'
    exits 43 "$VALIDATOR <in" 'expected distinct titles'
}

# all_exit STATUS ARGUMENT...: the stand-alone checker as C and as C++, and permkit's.
all_exit() {
    local checker
    for checker in "$SOURCE_CHECKER"{,++} "permkit check $PROBLEM"; do
        exits "$1" "$checker ${*:2} 2>said"
    done
}

# verdicts INPUT STATUS OUTPUT...: STATUS is testlib's.
verdicts() {
    local text
    put test.in "$1"
    permkit solve "$PROBLEM" test.in -o test.ans
    for text in "${@:3}"; do
        put out "$text"
        echo "$PROBLEM: $text"
        all_exit "$2" test.in out test.ans
        [[ $(checked test.in out) == $(($2 == 0 ? 42 : 43)) ]]
        all_exit $(($2 == 0 ? 0 : 3)) test.in test.ans out
    done
}

@test "the checkers give permkit's verdict, on an output and on the jury's answer" {
    use inversions
    verdicts '2 0 0\n' 0 '1 1 0' '\r\n1\r\n1\t0\n\n' '\xef\xbb\xbf1 1 0'
    verdicts '2 0 0\n' 1 '2 0 0' '2 0 0 x' '-1 1 0' '4294967297 1 0' '-9223372036854775808 1 0'
    verdicts '2 0 0\n' 2 '' '1 1' '2 0' '1 1 0 0' '01 1 0' '+1 1 0' '1 1 -0' '1 1 0\0' '2 0 x' \
        '1.0 1 0' '9223372036854775808 1 0' '\xef1 1 0'
    use championship
    verdicts '3\r\nab\r\nabab\r\naa' 0 '3 1 2' '3 2 1'
    verdicts '3\nab\nabab\naa\n' 1 '1 2 3' '3 1 1' '3 1 4' '3 0 1'
    verdicts '3\nab\nabab\naa\n' 2 '3 1 2 x' 'aa ab abab'
    verdicts '2\nb\nba\n' 1 '1 2'
    use cards
    verdicts '3\na b\na a\nb a\n' 0 '2 3 1' '3 2 1'
    verdicts '3\na b\na a\nb a\n' 1 '2 2 1' '1 2 3' '2 3 -1'
    verdicts '3\na b\na a\nb a\n' 2 '2 3'
    exits 43 "$CHECKER test.in test.ans feedback < <(yes 2)"
}

@test "the stand-alone checkers accept the answer to every test" {
    local problem test
    for problem in "${PROBLEMS[@]}"; do
        use "$problem"
        for test in "${TESTS[@]}"; do
            exits 0 "$SOURCE_CHECKER++ $test ${test%.in}.ans ${test%.in}.ans" 'ok '
        done
    done
}

@test "the stand-alone checker takes testlib's call, and blames the jury for its own faults" {
    use cards
    put in '2\na b\nb a\n'
    put right '2 1'
    put wrong '1 2'
    exits 1 "$SOURCE_CHECKER in wrong right" "wrong answer book 1 is 'a', but the card in book 1 is 'b'"
    gives "$SOURCE_CHECKER --testset tests --group 1 in right right report && cat report" 'ok 2 numbers\n'
    exits 1 "permkit check cards in wrong right ours -appes"
    exits 1 "$SOURCE_CHECKER in wrong right theirs -appes"
    cmp <(cut -d'>' -f1,2 ours) <(cut -d'>' -f1,2 theirs)
    all_exit 2 in missing right
    all_exit 3 missing right right
    all_exit 3 in right missing
    all_exit 3 in right right missing/report
    all_exit 3 in
    exits 5 "$BATS_FILE_TMPDIR/ejudge-checker in wrong right" 'wrong answer'
    put in '2\na b\nb\n'
    all_exit 3 in right right
    use inversions
    put in '1 1\n'
    all_exit 3 in right right
}

@test "inversions: every submission gets the verdict of its folder" {
    submissions_get_their_verdicts inversions
}

@test "championship: every submission gets the verdict of its folder" {
    submissions_get_their_verdicts championship
}

@test "cards: every submission gets the verdict of its folder" {
    submissions_get_their_verdicts cards
}

# is_right PROBLEM STATEMENT: right-parts.h with this for a main().
is_right() {
    use "$1"
    echo "int main(void) { $2; }" | cat "$PROJECT/problems/$1/right-parts.h" - >right.c
    "${CC:-cc}" -O2 right.c -o right
    TESTS=("${TESTS[@]:0:23}")
    [[ $(judged "$PWD/right") == 'accepted 23' ]]
}

@test "what the wrong solutions share is right, so each fails by its own mistake" {
    is_right inversions 'solve(read_table(), take_place)'
    is_right championship 'print_teams(read_and_sort(compare_joined))'
    is_right cards 'solve(exact_key)'
}
