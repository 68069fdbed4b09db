#!/usr/bin/env bats
# solve --explain.

load ../common/harness
load judging

# teaches PROBLEM INPUT TEXT...: the lesson has a line that ends in each TEXT.
teaches() {
    put in "$2"
    permkit solve "$1" in --explain >lesson
    cat lesson
    local text
    for text in "${@:3}"; do
        sed 's/$/$/' lesson | grep -F -- "$text\$"
    done
}

@test "a lesson ends with the answer, and fits the screen if its names are short" {
    local problem shape size
    for problem in inversions championship cards; do
        for shape in $(shapes_of $problem); do
            for size in 1 9 100; do
                permkit generate $problem --shape "$shape" --size $size --seed 1 -o in
                permkit solve $problem in -o answer
                permkit solve $problem in --explain -o lesson
                tail -n "$(wc -l <answer)" lesson | cmp - answer
                [[ $problem == championship ]] || (($(sed '$d' lesson | wc -L) <= 80))
            done
        done
    done
}

@test "inversions: the free places, in part if they are many" {
    teaches inversions '5 0 1 3 2 1 0\n' '4      3  2 4 5 [7]            2 . 3 . . 1 4' \
        ' 2 7 3 6 5 1 4' ' 6 1 3 7 5 4 2' '2      5  6 3 7 5 4' 'count number 2 is 7 + 0 - 2 = 5.'
    teaches inversions '5 0 0 0 0 0 0 0 0 0 0 0\n' '1      5  (2 more) 3 4 5 [6] 7 8 9 ...'
}

@test "championship: why each neighbour comes first" {
    teaches championship '4\nb\nba\nabab\nab\n' 'abab + ab = ababab' "We keep the input's." \
        'ba + b = bab' "at letter 2, 'a' comes before 'b'." 'would put b first, and be wrong here.'
    teaches championship '2\nЗенит\nЗаря\n' "at letter 2, 'а' comes before 'е'."
    teaches championship '1\n\e[2J\n' '1  \x1b[2J'
}

@test "cards: where each card is, and the cycles that put them back" {
    teaches cards '4\na b\na a\nb c\nc a\n' '2  a      book 4' 'Cycle 1 -> 2 -> 4 -> 3 -> 1' \
        'Book 4 gets its card from book 3.' 'Book 3 gets the card in your hand.' 'serve two books.'
    teaches cards '3\né é\nb c\nc b\n' '1  é      book 1' 'own card already.' 'Cycle 2 -> 3 -> 2'
}

@test "no lesson for a large test, a faulty one, or a .npy file" {
    exits 1 'permkit generate cards --size 101 --seed 1 | permkit solve cards --explain' \
        'at most 100 books, but this test has 101'
    exits 1 'echo 2 0 | permkit solve inversions --explain' 'at most 1'
    exits 2 'echo 0 | permkit solve inversions --explain -o a.npy' 'writes text'
}
