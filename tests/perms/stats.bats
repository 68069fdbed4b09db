#!/usr/bin/env bats
# permkit stats, and its plot.

load ../common/harness

@test "the figures, as lines and as JSON" {
    gives 'echo 2 1 | permkit stats' \
        'size: 2\ninversions: 1\nsign: -1\norder: 2\ncycles: 1\nfixed_points: 0\ndescents: 1\nlongest_increasing: 1\n'
    gives 'echo 4 7 0 5 0 2 1 1 0 | permkit stats --from lehmer --json' \
        '{"size": 9, "inversions": 20, "sign": 1, "order": "15", "cycles": 3, "fixed_points": 1, "descents": 4, "longest_increasing": 4}\n'
    gives 'echo [] | permkit stats | cut -d " " -f 2 | xargs' '0 0 1 1 0 0 0 0\n'
}

@test "inversions pass 32 bits, and the order 64" {
    local prime next=1
    gives 'seq 100000 -1 1 | permkit stats | grep inversions' 'inversions: 4999950000\n'
    for prime in 2 3 5 7 11 13 17 19 23 29 31 37 41 43 47 53; do
        echo "($(seq -s ' ' $next $((next + prime - 1))))"
        next=$((next + prime))
    done >p
    gives 'permkit stats --from cycles p | grep order' 'order: 32589158477190044730\n'
}

@test "bad input gives no figures and no plot" {
    exits 1 'echo 1 1 | permkit stats --plot p.svg' 'twice'
    exits 1 "echo '(1 3 2)' | permkit stats" '--from'
    exits 2 'echo 0 | permkit stats --from rank' '--size'
    exits 1 'echo 1 | permkit stats --plot absent/p.svg' 'absent/p.svg: cannot write'
    gives 'ls -A' ''
}

@test "a small plot has a dot for each item, with values rising up the page" {
    echo 2 3 1 | permkit stats --plot p.svg
    gives "grep '<circle' p.svg | cut -d '\"' -f 2 | sort -nc" ''
    gives "grep '<circle' p.svg | cut -d '\"' -f 4 | cat -n | sort -k 2nr | cut -f 1 | xargs" '3 1 2\n'
    gives "grep -o '>[^<]*</text>' p.svg | tr -d '>' | cut -d '<' -f 1 | uniq" \
        '1\n2\n3\nA permutation of 3 items\nposition i\nvalue p(i)\n'
}

@test "a large plot is a grid, in which one stray item shows" {
    permkit stats --from cycles --size 1000000 --plot p.svg <<<'(1 500001)'
    gives "grep -c '<rect .* width=\"5\"' p.svg" '102\n'
    gives "grep -o '>[0-9]* (square' p.svg" '>10000 (square\n'
}

@test "a plot is whole, and under 1 MB, at any size" {
    local n
    for n in 0 1 5000 5001 1000000; do
        gives "permkit random $n --seed 1 | permkit stats --size $n --plot p.svg >figures &&
               tail -n 1 p.svg" '</svg>\n'
        (($(wc -c <p.svg) < 1000000))
    done
}

@test "a run that fails at its very end keeps the old plot" {
    put p.svg 'old\n'
    exits 1 'echo 2 1 | permkit stats --plot p.svg -o /dev/full' 'cannot write'
    gives 'cat p.svg; ls -A' 'old\np.svg\n'
}
