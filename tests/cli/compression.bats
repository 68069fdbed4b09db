#!/usr/bin/env bats
# Compressed input and output, held to the real gzip, zstd and tabix.

load ../common/harness

@test "zstd by content: several frames, a skippable one, a long window, mixed layers" {
    put in '2\n3\n1\n'
    gives 'zstd <in | permkit invert' '3 1 2\n'
    gives '{ head -n 2 in | zstd; zstd </dev/null; tail -n 1 in | zstd; } | permkit invert' '3 1 2\n'
    gives 'pzstd -q <in | permkit invert' '3 1 2\n'
    gives 'cat in | zstd --long=28 | permkit invert' '3 1 2\n'
    gives 'zstd <in | gzip | zstd | permkit invert' '3 1 2\n'
    exits 1 'echo 0 | zstd | permkit validate inversions' 'found zstd data'
}

@test "zstd that is cut at any byte, or damaged, is an error" {
    echo 0 | zstd >one
    cat one one >whole
    for ((size = 4; size < $(wc -c <whole); size++)); do
        ((size != $(wc -c <one))) || continue
        exits 1 "head -c $size whole | permkit solve inversions" 'zstd data is cut short'
    done
    exits 1 '{ cat one; echo more bytes; } | permkit solve inversions' 'zstd data is damaged'
    exits 1 'tr 0 1 <one | permkit solve inversions' 'zstd data is damaged' 'checksum'
}

@test "-o X.gz and -o X.zst hold the result, in the same bytes on any number of threads" {
    permkit random 700000 --seed 1 -o plain
    for threads in 1 2 5; do
        permkit convert plain --threads $threads -o $threads.gz
        permkit convert plain --threads $threads -o $threads.zst
    done
    gives 'gzip -dc 1.gz | cmp - plain && cmp 1.gz 2.gz && cmp 1.gz 5.gz' ''
    gives 'zstd -dc 1.zst | cmp - plain && cmp 1.zst 2.zst && cmp 1.zst 5.zst' ''
    gives 'permkit convert 1.gz --strict | cmp - plain && permkit convert 1.zst | cmp - plain' ''
    (($(wc -c <1.gz) < $(wc -c <plain) / 2 && $(wc -c <1.zst) < $(wc -c <plain) / 2))
}

@test "a result that is empty, fills its blocks exactly, or does not shrink" {
    put ids 'b\n'
    put data 'a\n'
    { echo && head -c 300000 /dev/urandom | tr -d '\0\r\n"' && echo; } | sed '1d; s/^/x/; s/$/x/' >noise
    for tool in gzip:gz zstd:zst; do
        local unpack="${tool%:*} -dc" out=out.${tool#*:}
        gives "permkit reorder ids data --missing skip --extra drop -o $out && $unpack $out" '' \
            'warning: none of its keys'
        gives "permkit concat-sort noise -o $out && $unpack $out | cmp - <(permkit concat-sort noise)" ''
        for bytes in 65280 1048576 1109760; do
            local call="permkit generate inversions --shape identity --seed 1 --size $((bytes / 2))"
            gives "$call --threads 1 -o $out && $unpack $out | cmp - <($call)" ''
        done
    done
}

@test "tabix indexes what -o X.gz wrote" {
    seq 30000 | awk '{ print "chr1\t" $1 * 10 "\t" $1 * 10 + 5 "\tr" $1 }' >sorted
    seq 30000 -1 1 >order
    tac sorted >unsorted
    gives 'permkit apply order unsorted -o x.bed.gz && tabix -p bed x.bed.gz &&
           tabix x.bed.gz chr1:250001-250002' 'chr1\t250000\t250005\tr25000\n'
}

# member FIRST LAST: one BGZF member that holds those numbers, and no end marker.
member() {
    seq "$1" "$2" | bgzip | head -c -28
}

# overwrite FILE OFFSET BYTES: prints the file with the bytes put in. A negative offset is from the end.
overwrite() {
    local offset=$(($2 < 0 ? $(wc -c <"$1") + $2 : $2))
    head -c $offset "$1"
    printf '%b' "$3"
    tail -c +$((offset + $(printf '%b' "$3" | wc -c) + 1)) "$1"
}

@test "BGZF of many members, also among other gzip, is read on any number of threads" {
    permkit random 2500000 --seed 1 >plain
    bgzip -l 1 <plain >long
    member 1 1 >one
    { member 1 9000 && seq 9001 9500 | gzip && seq 9501 40000 | bgzip && seq 40001 50000 | bgzip; } >mixed
    for threads in 1 2 5; do
        gives "permkit convert long --strict --threads $threads | cmp - plain" ''
        gives "permkit convert mixed --strict --threads $threads | cmp - <(seq -s ' ' 50000)" ''
        gives "cat one{,,,,,,,,,}{,,,,,}{,,,,} | permkit concat-sort --threads $threads | tr -cd 1 | wc -c" \
            '300\n' 'warning' 'no end marker'
    done
}

@test "BGZF that is cut or damaged gets one message on any number of threads" {
    member 1 5000 >first
    member 5001 9000 >middle
    seq 9001 40000 | bgzip >last
    overwrite middle -8 'CRC!' >check
    overwrite middle -4 '\1\0' >short
    overwrite middle -4 '\xff\xff' >long
    overwrite middle -4 '\xff\xff\xff\xff' >huge
    overwrite middle 18 '\7' >block
    for threads in 1 2 5; do
        local call="permkit invert --threads $threads"
        exits 1 "cat first check block last | $call" 'gzip data is damaged (incorrect data check)'
        exits 1 "cat first block check last | $call" 'gzip data is damaged (invalid block type)'
        for name in short long huge; do
            exits 1 "cat first $name last | $call" 'gzip data is damaged (incorrect length check)'
        done
        for size in 1 17 18 1000 -1; do
            exits 1 "{ cat first && head -c $size middle; } | $call" 'gzip data is cut short'
        done
    done
}

@test "a BGZF member that misstates its size is still read as gzip reads it" {
    member 1 9 >first
    member 11 15 >second
    member 16 20 >third
    # The last of these spans the next member too, whose content is as long.
    for size in 0 30 255 $(($(cat second third | wc -c) - 1)); do
        { cat first && member 10 10 && overwrite second 16 "\\x$(printf %x "$size")" && cat third &&
            seq 21 900 | bgzip; } >in
        gives "permkit convert in --strict | cmp - <(seq -s ' ' 900)" ''
    done
}

@test "BGZF without its end marker gets a warning" {
    echo 2 3 1 | bgzip >whole
    head -c -28 whole >part
    gives 'permkit invert whole --strict' '3 1 2\n'
    gives 'permkit invert part' '3 1 2\n' 'part: warning' 'truncated'
    exits 1 'permkit invert part --strict' 'truncated'
    exits 1 'cat whole part | permkit invert --strict' 'truncated'
}

@test "a name says the format under its compression" {
    gives 'echo 2 3 1 | permkit invert -o p.NPY.GZ && gzip -dc <p.NPY.GZ | head -c 6 | tail -c 5' NUMPY
    gives 'permkit invert p.NPY.GZ' '2 3 1\n'
    gives 'echo 2 1 | permkit stats --plot p.svg.zst -o /dev/null && zstd -dc p.svg.zst | grep -c "<svg"' '1\n'
    exits 2 'permkit generate cards -o p.npy.zst' 'generate writes text'
    for name in p.bz2 p.xz p.ZIP; do
        exits 2 "permkit random 3 -o $name" "'$name'" '.gz or .zst'
        exits 2 "echo 1 | permkit stats --plot $name" '.gz or .zst'
    done
}

@test "a compressed result that cannot be written leaves the old file" {
    put old.gz 'kept\n'
    put old.zst 'kept\n'
    for name in old.gz old.zst; do
        exits 1 "ulimit -f 50; permkit random 700000 --seed 1 -o $name" 'File too large'
    done
    gives 'cat old.*; ls -A' 'kept\nkept\nold.gz\nold.zst\n'
}

@test "any single layer may expand, and all layers together as far as --max-expansion" {
    { echo 1 && head -c 12000000 /dev/zero | tr '\0' ' '; } >plain
    gzip -9 <plain >once
    gzip <once | gzip >thrice
    gives 'permkit invert once && zstd -19 <plain | permkit invert' '1\n1\n'
    exits 1 'permkit invert thrice' 'more than 33000 times its size' '--max-expansion'
    exits 1 'zstd <plain | zstd | permkit invert' '--max-expansion'
    local factor=$(($(wc -c <plain) / $(wc -c <thrice)))
    gives "permkit invert thrice --max-expansion $((factor + 1))" '1\n'
    exits 1 "permkit invert thrice --max-expansion $factor" "more than $factor times"
    gives 'permkit invert thrice --max-expansion 99999999999999999999' '1\n'
    exits 1 'bgzip <plain | permkit invert --max-expansion 100' 'more than 100 times'
    exits 2 'permkit invert once --max-expansion 0' '1 or more'
}

@test ".bgz and .bgzf mean what .gz does" {
    put s.fa '>a\nAC\n>b\nGG\n'
    put ids 'b\na\n'
    permkit reorder ids s.fa -o o.fa.gz
    for suffix in bgz BGZF; do
        gives "permkit reorder ids s.fa -o o.fa.$suffix && cmp o.fa.$suffix o.fa.gz" ''
        gives "permkit match ids o.fa.$suffix --strict" '1\n2\n'
        gives "echo 1 | permkit invert -o p.npy.$suffix && gzip -dc <p.npy.$suffix | head -c 6" '\x93NUMPY'
    done
}

@test "any skippable frame may come first, and what follows tells zstd from LZ4" {
    echo 2 3 1 | zstd >packed
    for digit in {0..9} {a..f}; do
        put frame "\\x5$digit*M\\x18\\x04\\0\\0\\0abcd"
        gives 'cat frame packed | permkit invert' '3 1 2\n'
        exits 1 "{ cat frame frame; printf '\\x04\\x22\\x4d\\x18d@'; } | permkit invert" 'lz4 data' 'lz4 -dc'
    done
    for size in 4 7 11; do
        exits 1 "head -c $size frame | permkit invert" 'zstd data is cut short'
    done
}

@test "zstd that needs a dictionary says so" {
    mkdir samples
    for seed in {1..20}; do
        permkit random 500 --seed "$seed" -o "samples/$seed"
    done
    zstd -qq --train samples/* --maxdict 2000 -o dictionary
    exits 1 'zstd -D dictionary <samples/1 | permkit invert' 'needs the dictionary' 'zstd -dc -D'
    never_said damaged
    exits 1 'zstd -D dictionary --no-dictID <samples/1 | permkit invert' 'with a dictionary'
    exits 1 'cp samples/1 new; zstd -qc --patch-from samples/1 new | permkit invert' '--patch-from'
}
