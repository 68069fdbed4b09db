#!/usr/bin/env bats
# FASTA, FASTQ and JSON Lines.

load ../common/harness

@test "FASTA records leave byte for byte" {
    put ref 'b\na\n'
    put s.fa '>a first > one\r\nAC\r\nGT\r\n\r\n> b\tx\r\nTT'
    gives 'permkit reorder ref s.fa --strict' '> b\tx\r\nTT\r\n>a first > one\r\nAC\r\nGT\r\n\r\n'
    gives 'gzip s.fa && permkit match s.fa.gz ref --strict' '2\n1\n'
    gives 'permkit compare ref s.fa.gz --moves' 'b\n'
    gives "printf 'n,id\n1,b\n2,a\n' | permkit reorder s.fa.gz -k id --strict" 'n,id\n2,a\n1,b\n'
    exits 1 'echo a | permkit reorder - s.fa.gz' "s.fa.gz:5: 1 record is not in standard input: 'b'"
    exits 2 'permkit reorder ref s.fa.gz --missing fill' 'invent a fasta record'
    exits 1 'permkit reorder ref s.fa.gz --data-key id' 'does not have columns'
    exits 1 'permkit reorder ref ref --data-format fasta' 'ref:1: expected a FASTA record'
}

@test "sequences under another name are lines, with a warning" {
    put s '>a\nAC\n>b\nGT\n'
    gives 'echo 3 4 1 2 | permkit apply - s' '>b\nGT\n>a\nAC\n' 'looks like fasta' '--format fasta' 'warning'
    gives 'echo 2 1 | permkit apply - s --format fasta --strict' '>b\nGT\n>a\nAC\n'
    exits 1 "printf '@x\nAC\n+\nII\n' | permkit shuffle --seed 1 --strict" 'looks like fastq'
    gives "printf '>a\n>b\n' | permkit apply <(echo 2 1) --strict" '>b\n>a\n'
}

@test "lines are used if only they fit" {
    put s.fa '>a\nAC\n>b\nGT\n'
    gives 'echo 3 4 1 2 | permkit apply - s.fa' '>b\nGT\n>a\nAC\n' 'warning' '--format text'
    gives "printf '>b\n>a\n' | permkit match - s.fa --extra drop" '3\n1\n' 'warning' '--data-format text'
    gives 'echo 3 4 1 2 | permkit apply - s.fa --format text --strict' '>b\nGT\n>a\nAC\n'
    exits 1 'echo 3 1 2 | permkit apply - s.fa' 'has 2 records'
    put d.jsonl '{"a": nan}\n{"a": 1}\n'
    gives 'echo 2 1 | permkit apply - d.jsonl' '{"a": 1}\n{"a": nan}\n' 'warning: this is named as jsonl'
    gives 'tac d.jsonl >e.jsonl; permkit match d.jsonl e.jsonl' '2\n1\n' '--ref-format text' 'warning'
    exits 1 'permkit shuffle d.jsonl --seed 1' 'd.jsonl:1: this line is not one JSON value'
}

@test "FASTQ: a quality line may start with @ or +, and a read may be empty" {
    put r.fq '@x 1\nAC\n+x\n@I\n@y\n\n+\n\n@z\nG\n+\n+\n\n'
    gives "printf 'z\ny\nx\n' | permkit reorder - r.fq --strict" '@z\nG\n+\n+\n@y\n\n+\n\n@x 1\nAC\n+x\n@I\n'
}

# faulty NAME TEXT OPTIONS MESSAGE...
faulty() {
    put "$1" "$2"
    exits 1 "echo x | permkit reorder - $1 --extra drop $3" "${@:4}"
}

@test "a faulty FASTQ record is named" {
    faulty r.fq '@x\nAC\n+\nII\n@y\nGT\n' '' "r.fq:5: the file ends inside the record '@y'"
    faulty r.fq '@x\nAC\n+\nI\n@y\nGT\n+\nII\n' '' 'r.fq:4:' 'length 1 for a sequence of 2'
    faulty r.fq '@x\nAC\n@y\nGT\n+\nIIII\n' '' 'r.fq:3: expected the + line'
    faulty r.fq '@x\nA\n+\nI\nI\n' '' 'r.fq:5: expected a FASTQ record'
    exits 1 'echo 1 | permkit apply - r.fq' 'r.fq:5:'
}

@test "wrapped FASTQ is refused as that" {
    for read in 'AC\nGT\n+\nIIII' 'AC\nGT\n+y\n@I\n+I\n@z\nA\n+\nI' 'ACGT\n+\nII\nII\n' 'AC\r\nG\r\n+\r\nII\r\nI\r\n'; do
        faulty r.fq '@x\nA\n+\nI\n@y\n'"$read" '' "r.fq:5: the record '@y' is wrapped" 'seqkit seq -w 0'
    done
    faulty r.fq '@x\nACGT\n+\nII\n@y\nGT\n+\nII\n' '' 'r.fq:4:' 'length 2 for a sequence of 4'
}

@test "records that span many pieces, on any number of threads" {
    reads() { awk '{ print "@r" $1 "\nACGTACGT\n+\n@@++@@++" }'; }
    genes() { awk '{ print ">r" $1; for (i = 0; i < ($1 % 5000 ? 1 : 40000); i++) print "ACGT>ACGT" }'; }
    lines() { awk '{ print "{\"n\": [" $1 "], \"id\": \"\\u0072" $1 "\"}" }'; }
    permkit random 30000 --seed 1 --lines >order
    sed s/^/r/ order >ref
    for kind in reads:fq genes:fa lines:jsonl; do
        seq 30000 | "${kind%:*}" >"data.${kind#*:}"
        "${kind%:*}" <order >expected
        for threads in 1 3; do
            gives "permkit reorder ref data.${kind#*:} -k id --threads $threads | cmp - expected" ''
        done
    done
    sed -i '100002s/A//' data.fq
    exits 1 'permkit reorder ref data.fq' 'data.fq:100004:'
}

@test "the real seqkit reads what is written" {
    [[ -z ${PERMKIT_EMULATED:-} ]] || skip "not under an emulator"
    put r.fq '@x\nAC\n+\n@I\n@y\nGTT\n+\nIII'
    put s.fa '>x\nAC\nGT\n>y\nT'
    put ref 'y\nx\n'
    gives 'permkit reorder ref r.fq -o out.fq.gz && seqkit fx2tab -n -l out.fq.gz | tr -s "\t"' 'y\t3\nx\t2\n'
    gives 'permkit reorder ref s.fa -o out.fa.gz && seqkit seq -s -w 0 out.fa.gz' 'T\nACGT\n'
}

@test "memory follows the keys, not the records" {
    skip_unless_memory_can_be_limited
    for name in a b c; do echo ">$name" && yes ACGTACGTACGTACGTACGTACGTACGTACGT | head -n 1000000; done >s.fa
    gives "ulimit -d 32768; printf 'c\na\nb\n' | permkit reorder - s.fa | grep '>'" '>c\n>a\n>b\n'
}

@test "JSON Lines: a member, a path, or the line" {
    put d.jsonl '{"m": {"id": 1.50}, "id": "caf\\u00e9"}\n\n{"t": "\\"id\\": 1", "x": [{"id": 0}], "id": 7, "m": {"id": "b"}}\n'
    gives "printf '7\ncafé\n' | permkit match - d.jsonl -k id --strict" '2\n1\n'
    gives "printf 'b\n1.50\n' | permkit match - d.jsonl -k m.id --strict" '2\n1\n'
    gives 'tac d.jsonl | permkit match - d.jsonl --strict' '2\n1\n'
    gives "printf 'id\n7\ncafé\n' | permkit compare d.jsonl -k id --moves" 'café\n'
    put d.jsonl '{"a": {"b": "path"}, "a.b": "flat"}\n{"a.b": null}\n'
    gives 'echo flat | permkit match - d.jsonl -k a.b --extra drop' '1\n' 'left out 1 record'
}

@test "a filled JSON line has only the key" {
    put ref 'a\nsay "hi"\n'
    put d.jsonl '{"m": {"id": "a", "n": 1}, "x.y": "a"}\n'
    gives 'permkit reorder ref d.jsonl -k m.id --missing fill | tail -n 1' '{"m":{"id":"say \\"hi\\""}}\n' \
        'filled in for 1 key'
    gives 'permkit reorder ref d.jsonl -k x.y --missing fill | tail -n 1' '{"x.y":"say \\"hi\\""}\n' \
        'filled in for 1 key'
    gives "printf 'a,1\nb,2\n' | permkit reorder - d.jsonl --ref-key 1,2 --data-key m.id,m.n --missing fill | tail -n 1" \
        '{"m":{"id":"b","n":"2"}}\n' 'filled in for 1 key'
}

@test "a faulty JSON line is named" {
    for line in '{"id": "b' '{"id": "b"' '{"id": "b"} {}' '{"id": b}' '{"id": "b"} 1' '{\n"id": "b"}'; do
        faulty d.jsonl '{"id": "x"}\n'"$line" '-k id' 'd.jsonl:2: this line is not one JSON value'
    done
    faulty d.jsonl '{"id": "x"}\n{"ID": "b"}\n' '-k id' "d.jsonl:2: the member 'id' is missing"
    faulty d.jsonl '{"id": ["x"]}\n' '-k id' 'neither a string nor a number'
    faulty d.jsonl '{"id": "x", "id": "y"}\n' '-k id' 'stands twice'
    faulty d.jsonl '{"id": "\\ud800"}\n' '-k id' 'surrogate'
}

@test "JSON Lines are read as Python writes them" {
    put d.jsonl '{"id": "NaN", "s": Infinity, "x": [NaN,-Infinity]}
{"t": "\\\\", "s":NaN, "id": "\\" NaN Infinity"}
{"s": -Infinity, "id": -Infinity}
{"id": Infinity, "s": 1e300}\n'
    put ref 'Infinity\n-Infinity\n" NaN Infinity\nNaN\n'
    gives 'permkit match ref d.jsonl --data-key id --ref-quotes none --strict' '4\n3\n2\n1\n'
    sed 's/"s":NaN/"s":null/' d.jsonl >null.jsonl
    gives 'permkit argsort null.jsonl -k s 2>&1 | tail -n 4' '3\n4\n1\n2\n'
    gives 'permkit argsort d.jsonl -k s 2>&1 | tail -n 4' '3\n4\n1\n2\n'
    exits 1 'echo NaN | permkit match - d.jsonl --data-key s --extra drop' 'NaN'
    for value in -NaN 1NaN NaN1 NaNe5 NaNNaN +Infinity --Infinity Infinity.0 Inf nan '{NaN: 1}'; do
        faulty d.jsonl '{"id": "x", "s": NaN}\n{"id": "y", "s": '"$value}" '-k id' \
            'd.jsonl:2: this line is not one JSON value'
    done
}

@test "half a surrogate pair matters only in a member that is used" {
    put d.jsonl '{"t": "\\ud83d", "id": "\\u00e9"}\n{"id": "\\ud83d\\ude00", "\\ud83d": "\\ud83dx"}
{"id": "\\"\\\\ud83d"}\n{"id": "\\udc80"}\n{"id": "\\udc81"}\n'
    gives "printf '😀\né\n' | permkit match - d.jsonl -k id --extra drop" '2\n1\n' 'left out 3 records'
    for key in '\\ud83d' '\\"\\uD83Dx' '\\ud83d\\u0e00' '\\ud83d\\ud83d\\ude00'; do
        faulty d.jsonl '{"id": "'"$key"'"}\n' '-k id' "'id' holds half of a surrogate pair"
    done
    faulty d.jsonl '{"id\\ud800": "x"}\n' "-k 'id?'" 'is missing'
}

@test "a key with a JSON escape is shown decoded" {
    moved() {
        put a.jsonl '{"c": "'"$1"'", "y": 1}\n{"c": "b", "y": "2"}\n{"c": "c", "y": 3}\n'
        { tail -n 2 a.jsonl && head -n 1 a.jsonl; } >b.jsonl
        gives "permkit compare a.jsonl b.jsonl --moves $2" "$3"
    }
    moved 'a\\nb' '-k c' '"a\\nb"\n'
    moved 'a\\tb' '-k c,y' '"a\\tb"\t1\n'
    moved 'a' '-k c,y' 'a\t1\n'
    moved '\\u00fc' '-k c,y' 'ü\t1\n'
    moved '\\u00fc' '-k c,y --json' '{"moves": [["ü", "1"]]}\n'
    gives 'permkit compare a.jsonl b.jsonl -k y --group c --figures shared' 'group\tshared\nü\t1\nb\t1\nc\t1\n'
    gives 'permkit inspect a.jsonl -k c --json | jq -c .first_keys' '["ü","b","c"]\n'
    exits 1 'echo b | permkit match a.jsonl - --ref-key c' 'a.jsonl:1:' "'ü'"
    gives 'sed -i 3d b.jsonl; permkit reorder a.jsonl b.jsonl -k c --missing fill | sed -n 1p' '{"c":"ü"}\n' \
        'filled in for 1 key'
}

@test "a key with a JSON escape keeps its line, and can be filled in" {
    put a.jsonl '{"r": 1}\n{"r": "\\u0039"}\n'
    exits 1 'permkit compare a.jsonl a.jsonl -k r --ranks' "a.jsonl:2: expected a rank from 1 to 2, but found '9'"
    put b.jsonl '{"r": 1}\n{"r": "a\\nb"}\n'
    gives 'permkit reorder b.jsonl a.jsonl -k r --missing fill --extra drop' '{"r": 1}\n{"r":"a\\nb"}\n' \
        'filled in for 1 key'
}

@test "a JSON number has a decimal point, whatever strings have" {
    scores() { printf '{"s": %s}\n' "$@" >d.jsonl; }
    scores 2 1.125 3
    gives 'permkit argsort d.jsonl -k s --decimal comma --strict' '2\n1\n3\n'
    scores '"2,5"' 1.125 2.75 '"1.000"'
    gives 'permkit argsort d.jsonl -k s --strict' '2\n1\n3\n4\n'
    gives 'permkit argsort d.jsonl -k s --decimal comma --strict' '2\n1\n3\n4\n'
    exits 1 'permkit argsort d.jsonl -k s --decimal point' "'2,5' is not a number under"
    scores '"1,234"' 1.125
    exits 1 'permkit argsort d.jsonl -k s' "the mark in '1,234'"
    scores '"1,234"' 12.5
    gives 'permkit argsort d.jsonl -k s' '2\n1\n' warning "'1,234'" --decimal
    gives 'permkit argsort d.jsonl -k s --decimal comma' '1\n2\n'
    gives "printf '2\n1.125\n' | permkit argsort --format jsonl --decimal comma --strict" '2\n1\n'
}

@test "filling does not parse the first record for each key" {
    printf '{"a.b": "x", "t": "%s"}\n' "$(head -c 4000000 /dev/zero | tr '\0' y)" >d.jsonl
    { echo x && seq 100000; } >ref
    gives 'ulimit -t 30; permkit reorder ref d.jsonl --data-key a.b --missing fill | tail -n 1' \
        '{"a.b":"100000"}\n' 'filled in for'
}

# An escape that was valid at the first look is gone, or another, at the second.
@test "JSON Lines that are rewritten all through a run" {
    long_lines() { for n in {1..8}; do echo "{\"t\": \"$(yes "$1" | head -n 100000 | tr -d '\n')\", \"n\": $n}"; done; }
    long_lines '\u00e9' >one
    long_lines '\\zzzz' >other
    cp one d.jsonl
    while [[ ! -e stop ]]; do
        for text in other one; do dd if=$text of=d.jsonl bs=1M conv=notrunc status=none; done
    done 3>&- &
    for _ in {1..20}; do
        permkit match d.jsonl d.jsonl -k n >/dev/null 2>>messages || echo "status $?" >>messages
    done
    touch stop
    wait $!
    gives "sed -n '/^status/{x;p;x;p};h' messages | sed -e '/^status 1$/d' -e '/the file changed/d'" ''
}

@test "inspect names the format" {
    put s.fa '>a x\nAC\n>b\nGT\n'
    gives "permkit inspect s.fa --json | jq -c '[.format, .items, .first_keys, .options[:2]]'" \
        '["fasta",2,["a","b"],["--format","fasta"]]\n'
    gives 'permkit inspect s.fa -d none --json | jq .items' '4\n' 'warning: this looks like fasta'
}

@test "records may follow a blank line, and lookalikes a comment" {
    put s.fa '\n>b\nAC\n>a\nTT\n'
    gives 'echo 2 1 | permkit apply - s.fa --strict' '>a\nTT\n>b\nAC\n'
    exits 1 "printf ';note\n>b\n>a\nTT\n' | permkit shuffle --seed 1 --strict" 'looks like fasta'
}

@test "blank lines that fill whole pieces, above and between records" {
    blank() { yes ' ' | head -n 200000; }
    { blank && echo '{"id": "a"}' && blank && echo '{"id": "b"}' && blank; } >data.jsonl
    put ref 'b\na\n'
    for threads in 1 3; do
        gives "permkit reorder ref data.jsonl -k id --threads $threads" '{"id": "b"}\n{"id": "a"}\n'
    done
}
