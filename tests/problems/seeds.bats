#!/usr/bin/env bats
# The bytes that permkit generate makes from a seed.

load ../common/harness
load judging

checksums() {
    local problem shape sum
    for problem in inversions championship cards; do
        for shape in $(shapes_of $problem); do
            sum=$(permkit generate $problem --shape "$shape" --size 30000 --seed 2024 | cksum)
            echo "$problem $shape $sum"
        done
    done
}

@test "a seed gives the same bytes in every release, and on every system" {
    checksums | diff "$PROJECT/tests/problems/generate.cksum" -
}
