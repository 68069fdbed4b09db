#!/usr/bin/env bats
# Input as people save it: encodings, compression, pipes.

load ../common/harness

SHELF='2\nx y\ny x\n'
ANSWER='2\n1\n'

@test "any line ends, a byte order mark and blank lines" {
    for text in '2\r\nx y\r\ny x\r\n' '2\rx y\ry x' '\xef\xbb\xbf\n2\n\nx y\n \ny x\n\n'; do
        put in "$text"
        gives 'permkit solve cards in' "$ANSWER"
    done
}

@test "each kind of line end counts as one line in a message" {
    put in '1\n2\r\n3\r4\r\r\n5\r\r\r\nx'
    exits 1 'permkit invert in' 'in:7:'
}

@test "UTF-16 and UTF-32, in either byte order" {
    put in '\xef\xbb\xbf2\r\né 😀\r\n😀 é\r\n'
    for encoding in UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
        gives "iconv -f UTF-8 -t $encoding in | permkit solve cards" "$ANSWER"
    done
    gives 'iconv -f UTF-8 -t UTF-16LE in | gzip | permkit solve cards' "$ANSWER"
}

@test "UTF-16 that is cut, damaged or unmarked" {
    put in '\xff\xfe0\0\n'
    exits 1 'permkit solve inversions in' 'UTF-16LE' 'cut short'
    put in '\xff\xfe0\0\0\xdc\n\0'
    exits 1 'permkit solve inversions in' 'damaged at byte 5'
    put in "$SHELF"
    exits 1 'iconv -t UTF-16LE in | permkit solve cards' 'without a byte order mark' 'UTF-16LE'
}

@test "gzip by content: several members, padding, two layers" {
    put in "$SHELF"
    gives 'gzip <in | permkit solve cards' "$ANSWER"
    gives '{ head -n 2 in | gzip; gzip </dev/null; tail -n 1 in | gzip; } | permkit solve cards' "$ANSWER"
    gives '{ gzip <in; head -c 500 /dev/zero; } | permkit solve cards' "$ANSWER"
    gives 'gzip <in | gzip | permkit solve cards' "$ANSWER"
}

@test "gzip cut at any byte is an error" {
    echo 0 | gzip >one
    cat one one >whole
    for ((size = 2; size < $(wc -c <whole); size++)); do
        ((size != $(wc -c <one))) || continue
        exits 1 "head -c $size whole | permkit solve inversions" 'gzip data is cut short'
    done
    exits 1 '{ cat one; echo more; } | permkit solve inversions' 'gzip data is damaged'
}

@test "formats that are not text are named" {
    put in 'PK\x03\x04rest'
    exits 1 'permkit solve cards in' 'workbook' 'zip'
    put in '\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1'
    exits 1 'permkit solve cards in' 'Excel'
    put in 'BZh91AY&SYrest'
    exits 1 'permkit solve cards in' 'bzip2 -dc'
    put in '\xfd7zXZ\0rest'
    exits 1 'permkit solve cards in' 'xz -dc'
    exits 1 'tar cz in | permkit solve cards' 'tar archive'
}

@test "a missing file, a directory, a closed standard input" {
    exits 1 'permkit solve cards shelf.txt' 'shelf.txt: cannot read: No such file'
    exits 1 'permkit solve cards .' 'Is a directory'
    exits 1 'permkit solve cards <&-' 'standard input: cannot read'
}

@test "standard input is read from where it stands" {
    put in "skipped\n$SHELF"
    gives '{ read -r _; permkit solve cards; } <in' "$ANSWER"
}

@test "standard input is consumed, though it is mapped" {
    put in "$SHELF"
    gives '{ permkit solve cards; cat; } <in' "$ANSWER"
}

@test "a file that ends exactly at the end of a page" {
    { printf '%65533s' '' && printf '1 0'; } >in
    gives 'permkit solve inversions in' '1 0\n'
}

@test "a stream may end at any size at which its buffer grows or spills" {
    for edge in 65536 131072 16777216; do
        for size in $((edge - 64)) $edge $((edge + 1)); do
            { printf '%*s' $((size % 7)) '' && yes 000000 | head -c $((size - size % 7)); } >in
            gives 'cat in | permkit solve inversions | cmp - <(permkit solve inversions in)' ''
        done
    done
}

@test "a long stream spills to TMPDIR, and leaves nothing there" {
    { echo 1 && head -c 20000000 /dev/zero | tr '\0' ' ' && echo 0; } >in
    mkdir spill
    gives 'cat in | TMPDIR=spill permkit solve inversions && ls -A spill' '1 0\n' 'warning' 'takes no count'
    exits 1 'gzip -1 <in >in.gz; TMPDIR=gone permkit solve inversions in.gz' 'in gone' 'TMPDIR'
}

@test "a lack of memory is not blamed on TMPDIR" {
    skip_unless_memory_can_be_limited
    truncate -s 80M in
    for call in 'ulimit -v 60000; permkit invert in' 'ulimit -v 60000; cat in | permkit invert' \
        'ulimit -v 60000; TMPDIR=gone permkit invert in' 'ulimit -d 4000; TMPDIR=gone permkit invert <(cat in)'; do
        exits 1 "$call" 'out of memory'
        never_said TMPDIR
    done
}

@test "a pipe that another program left non-blocking is waited for" {
    gives '{ sleep 0.3; echo 2 3 1; } | { dd iflag=nonblock count=0 status=none; permkit invert; }' \
        '3 1 2\n'
}
