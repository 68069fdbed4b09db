#!/usr/bin/env bats
# A file alone. Under seed 1, four rows come out as 2 1 3 4.

load ../common/harness

# shuffles TEXT OPTIONS RESULT [MESSAGE...]: without a warning.
shuffles() {
    put t "$1"
    gives "permkit shuffle t --seed 1 --strict $2" "$3" "${@:4}"
}

# is_plain TEXT [OPTIONS]
is_plain() {
    put t "$1"
    exits 0 "permkit shuffle t --seed 1 ${2:-} -o out"
}

# warns TEXT OPTIONS MESSAGE SETTLING_OPTIONS: and inspect's options settle it too.
warns() {
    put t "$1"
    exits 0 "permkit shuffle t --seed 1 $2 -o out" 'warning' "$3"
    gives "permkit shuffle t --seed 1 $2 $4 --strict -o settled 2>/dev/null" ''
    gives "permkit inspect t $2 2>/dev/null | sed -n 's/^options: //p' | xargs permkit shuffle t --seed 1 | cmp - out" ''
}

@test "an option that settles a matter silences its note too" {
    is_plain '# made\nx,y\n1,2\n3,4\n\n' '--skip 1 --header --empty-rows drop'
    is_plain 'x,y\n1,2\n3,4\n' --no-header
    is_plain 'x,y\na,b\nc,d\n' --header
}

@test "a word above a column of numbers is a header" {
    shuffles 'x1,x2\n1,a\n2,b\n3,c\n4,d\n' '' 'x1,x2\n2,b\n1,a\n3,c\n4,d\n' 't:1: note' '4 rows' --no-header --into
    shuffles 'y\n1\n2\n3\n4\n' '' 'y\n2\n1\n3\n4\n' note
    shuffles 'a b\nx 1\ny NA\nz 3\nw 4\n' '' 'a b\ny NA\nx 1\nz 3\nw 4\n' note
    shuffles '"v"\n"r1" 1\n"r2" 2\n"r3" 3\n"r4" 4\n' '' '"v"\n"r2" 2\n"r1" 1\n"r3" 3\n"r4" 4\n' note
    shuffles 'n,x,y\na,1\nb,2,3\nc,4,5,6\nd,7,8\n' '--footer 0 --header-rows 1' 'n,x,y\nb,2,3\na,1\nc,4,5,6\nd,7,8\n'
    shuffles 'x,y\n1,2\n3,4\n5,6\n' --no-header '1,2\nx,y\n3,4\n5,6\n'
    put t 'name;kg\na;2,5\nb;1,5\n'
    gives 'permkit argsort t -k 2 --strict' '2\n1\n' note
    gives 'permkit inspect t | grep header_rows' 'header_rows: 1\n' note
}

@test "a missing cell is no word, in any letter case" {
    for gap in NA nan n/a NULL None Inf -inf; do
        shuffles "x,y\na,1\nb,$gap\nc,3\nd,4\n" '' "x,y\nb,$gap\na,1\nc,3\nd,4\n" 'header above 4'
    done
}

@test "a header is sure only if no row has a word in that column, wherever it stands" {
    { echo x,y && seq 70000 | sed 's/^/a,/' && echo a,none! && seq 9 | sed 's/^/a,/'; } >t
    gives 'permkit shuffle t --seed 1 | cmp - <(permkit shuffle t --seed 1 --no-header)' '' warning --header
    { echo x,y && yes a,NA | head -n 200 && echo a,1 && echo a,2; } >t
    exits 0 'permkit shuffle t --seed 1 -o out' '202 rows'
    echo a,mean >>t
    exits 1 'permkit shuffle t --seed 1 --header --strict' '--footer 1'
    put t 'ann,NA,pending\nbo,2,5\ncy,1,6\n'
    gives 'permkit argsort t -k 2' '3\n2\n1\n' warning
    warns 'x,y\n1,2\n' '' --header --header
    warns 'ann,NA\nbo,2\ncy,3\n' '' --header --no-header
    warns 'home\n10.0.0.1\n10.0.0.2\n' '' --header --no-header
}

@test "what an earlier release may have shuffled is undone with a warning" {
    put t 'x,y\n2,b\n1,a\n3,c\n4,d\n'
    gives 'permkit shuffle t --seed 1 --undo' 'x,y\n1,a\n2,b\n3,c\n4,d\n' warning --no-header
    gives 'permkit shuffle t --seed 1 --undo --header --strict' 'x,y\n1,a\n2,b\n3,c\n4,d\n'
    put t '# made\n2,b\n1,a\n3,c\n4,d\n'
    gives 'permkit shuffle t --seed 1 --undo' '# made\n1,a\n2,b\n3,c\n4,d\n' warning '--skip 0'
}

@test "apply takes the same top if only that fits" {
    put t '# made by a tool\nx,y\n1,a\n2,b\n'
    gives 'echo 2 1 | permkit apply - t --strict' '# made by a tool\nx,y\n2,b\n1,a\n' title header
    put t 'x,y\n1,a\n2,b\n'
    gives 'echo 2 1 3 | permkit apply - t' '1,a\nx,y\n2,b\n' warning
    put t 'x,y\nc,a\nd,b\n'
    exits 1 'echo 2 1 | permkit apply - t' 'has 3 rows'
}

@test "a first row that is unlike the others is never quiet" {
    warns 'river,sea\nvolga,caspian\ndon,azov\nob,kara\n' '' --header --header
    warns 'river\tsea\nvolga\tcaspian\ndon\nob\tkara\n' '' --header --header
    warns 'Region,2019,2020\nNorth,5,6\nSouth,7,8\n' '' --header --no-header
    warns '0,1,2\n5,3,4\n7,8,6\n' '' --header --no-header
    warns 'Q1,5\n1,6\n2,7\n' '' --header --header
    warns '1984,5\nEmma,6\nDune,7\n' '' --header --no-header
    warns 'Run 7\n1,2,3\n4,5,6\n7,8,9\n' --no-header '--skip N' '--skip 0'
    warns 'Run 7\nMay 3\nDraft 2\nId,X1\nA1,1\nB1,2\n' '' '--skip N' '--skip 3'
    warns 'Rivers of note\nriver\tsea\tland\nob\tkara\tru\ndon\tazov\tru\n' '' '--skip N' '--skip 1 --header'
    warns 'Trial 7, 2024\nA1 5\nB1 6\nC1 7\n' '' '--skip N' '--skip 1'
    warns 'n,kg\ntext,kg\na,1\nb,2\n' --header '--header-rows 2' '--header-rows 2'
    warns 'n,kg\n,-\na,1\nb,2\n' '' '--header-rows 2' '--header-rows 2'
    warns 'Q1,Q2\nage?,size?\nyears,cm\n1,2\n3,4\n5,6\n7,8\n' --header '--header-rows' '--header-rows 3'
    warns 'Rivers\nriver,sea,land\nob,kara,ru\ndon,azov,ru\n' --header '--header-rows 2' '--skip 1'
}

@test "nor is a last one" {
    warns '1,2\n3,4\n5,6\nmean,4\n' '' '--footer 1' '--footer 1'
    warns '1,2\n3,4\n5,6\n7,8,9\n' '' '--footer 1' '--footer 0'
    warns '1,a\n2,b\n3,c\n4,5\n' '' '--footer 1' '--footer 0'
    warns 'New York,5,6\nLa Paz,7,8\nSource: a survey,,\n' '' '--footer 1' '--footer 1'
    for label in Total TOTALS 'grand total' Sum:; do
        warns "a,5\nb,9\n$label,14\n" '' 'looks like a total' '--footer 1'
    done
    put t 'shop,a,b\nn,5,1\ns,9,2\ne,2,3\nTotal,16,6\n'
    gives 'permkit argsort t -k a' '3\n1\n2\n4\n' warning '--footer 1'
    gives 'permkit argsort t -k a --footer 1' '3\n1\n2\n'
    exits 1 'permkit correlate t --strict' '--footer 1'
    exits 1 'permkit compare t t -k shop --score a --strict' '--ref-footer 1' '--data-footer 1'
    gives 'permkit reorder t t -k shop | cmp - t' ''
}

@test "a plain file is shuffled in silence" {
    is_plain '1,a\n2,b\n3,c\n4,d\n'
    is_plain 'a,1\nb,2\nc,3\nNew York,\n'
    is_plain '[\nfoo\n[a]\n'
    is_plain 'a,NA,1\nb,2,2\nc,3,3\nd,,\n'
    is_plain '1,5\n2,6\nX,7\n3,8\nY,9\n'
    is_plain '1,2,3\n4,5\n6,7,8\n9,1\n2,3,4\n5,6,7\n8,9\n'
    is_plain '2019,2020\n2018,2021\n2001,2002\n'
    is_plain 'Well, no\nYes, sir\nHello\nSo, so, so\nBye now\n'
    is_plain 'Ann Lee\nBo Kim\nCy Young\nTotal Recall\n'
    is_plain 'good day\n#tag for it\nsee you\n'
    is_plain '#f00,1\n#0f0,2\n#00f,3\n'
    is_plain 'oak\nelm\nelm\noak\n'
    is_plain 'ash\nelm\nelm\noak\n'
    is_plain '>a\n>b\n>c\n'
    is_plain 'a\rb\rc\r'
    is_plain '1,"a\rb"\n2,c\r\n3,d\r\r\n'
    put t 'a,NA\nb,2\nc,1\nd,\n'
    gives 'permkit argsort t -k 2' '3\n2\n1\n4\n'
}

@test "a list is in doubt if its first line is a name above labels" {
    warns 'species\noak\nelm\nelm\noak' '' --header --header
    warns 'species\noak\nelm\nelm\n\toak\r\n' '' --header --header
    warns 'elmsandoaks\nelmsandoak\nelmsando\nelmsando\nelmsandoak' '' --header --header
    is_plain 'oak\nelm\nelm\n oak\nash\nash\n'
}

@test "comments above a table are its title, and the last may be its header" {
    shuffles '# a tool, v2\n\n#x\ng\tn\na\t1\nb\t2\nc\t3\nd\t4\n' '' '# a tool, v2\n\n#x\ng\tn\nb\t2\na\t1\nc\t3\nd\t4\n' \
        title '--skip 3' 't:4: note'
    shuffles '# made by it\n1,a\n2,b\n3,c\n4,d\n' '' '# made by it\n2,b\n1,a\n3,c\n4,d\n' title
    for options in '' --header; do
        shuffles '##v\n#C\tP\nx\t1\ny\t2\nz\t3\nw\t4\n' "$options" '##v\n#C\tP\ny\t2\nx\t1\nz\t3\nw\t4\n' title
        shuffles '#a,b\nx,y\n1,a\n2,b\n3,c\n4,d\n' "$options" '#a,b\nx,y\n2,b\n1,a\n3,c\n4,d\n' title
    done
    shuffles '# made by it\n1,a\n2,b\n3,c\n4,d\n' --header '# made by it\n2,b\n1,a\n3,c\n4,d\n'
    shuffles '#a,b\nq,w\ne,r\nt,y\nu,i\n' '' '#a,b\ne,r\nq,w\nt,y\nu,i\n' 'header above 4 rows'
    put t '# made by tool v2\n#OTU\tA\tB\ng1\t1\t3\ng2\t2\t2\ng3\t3\t1\n'
    gives 'permkit correlate t -q' '\tA\tB\nA\t1\t-1\nB\t-1\t1\n'
    gives 'permkit argsort t -k 3 --strict' '3\n2\n1\n' title header
}

@test "any other line that starts with # is in doubt" {
    warns '#1,Ann\n2,Bo\n3,Cy\n4,Di\n' '' '--skip 0' '--skip 0 --no-header'
    warns 'id\tsite\n#q2:types\tcategorical\nC\tgut\nA\tskin\n' --header --header-rows '--header-rows 2'
    warns '1,2\n3,4\n# later\n5,6\n' '' 't:3:' '--skip 0'
    warns '# from the web\ngood day\nsee you\n' '' '--skip' '--skip 1'
    warns '# top\n1,2\n3,4\n# later\n5,6\n' '--skip 1' '--format text' '--format text'
    warns '1,2\n# a\n# b\n# c\n3,4\n' '' 't:2:' '--skip 0'
    warns 'x,y\n#t,u\n1,2\n# c,\n7,8\n' '--header-rows 2' 't:4:' '--skip 0'
    warns 'id\tsite\n#q2:types\tcategorical\nC\tgut\nA\tskin\n' '' '--header-rows 2' '--header-rows 2'
    warns '# tool\n#OTU ID\t101\t102\na\t1\t2\nb\t3\t4\n' '' '--skip 2' '--skip 2'
    put t '##gff\n1,2\n3,4\n###\n5,6\n'
    gives 'permkit shuffle t --seed 1 | sed -n 1p' '##gff\n' 't:1: note' 't:4: warning'
    gives 'permkit shuffle t --seed 1 2>&1 | grep -c warning' '1\n'
    put t '# in May\n#ash\noak\nelm\n'
    exits 1 'permkit compare t t --strict' 't:1:' '--ref-skip 2'
    gives 'permkit compare t <(tail -n 3 t) --ref-skip 1 --figures shared' 'shared: 3\n'
}

@test "comments never decide the delimiter" {
    put t '# a, b\nx;1,5\ny;2,5\n'
    put ids 'y\nx\n'
    gives 'permkit match ids t --data-key 1 --extra drop' '3\n2\n' warning '--data-skip 1'
    put t '# made by tool\nx\t1\ta b\ny\t2\tc d\n'
    gives 'permkit reorder ids t --data-key 1 --extra drop -q' 'y\t2\tc d\nx\t1\ta b\n'
}

@test "blank lines around a list" {
    warns '\ntwo\nthree\nfour\n' '' --empty-rows '--empty-rows keep'
    shuffles '\nb\nc\nd\n' '--empty-rows keep' 'b\n\nc\nd\n'
    shuffles 'so long\n\nsee you\nbye bye\n' '--empty-rows keep' '\nso long\nsee you\nbye bye\n'
    exits 1 'permkit shuffle t --seed 1 --strict' '--empty-rows keep'
    shuffles 'a\nb\nc\nd\n\n\n' '' 'b\na\nc\nd\n' 't:5: note' --empty-rows
    shuffles 'a\nb\nc\nd\n\n\n' '--empty-rows drop' 'b\na\nc\nd\n'
}

@test "a lone CR among LFs" {
    warns 'a\nb\rx\nc\nd\n' '' --line-ends '--line-ends any'
    shuffles '\ra\nb\rx\r\nc\nd\r' '--line-ends lf' 'b\rx\r\n\ra\nc\nd\r\n'
    shuffles 'T\r1\nn v\n1 a\rb\n2 \rc\n3 d\n4 e\nE\rnd\n' '--line-ends lf --skip 1 --header --footer 1' \
        'T\r1\nn v\n2 \rc\n1 a\rb\n3 d\n4 e\nE\rnd\n'
    shuffles '{"a":\r1}\n{}\n[]\n2\n' '--line-ends lf --format jsonl' '{}\n{"a":\r1}\n[]\n2\n'
    shuffles '>a\r>x\nA\n>b\nC\n>c\nG\n>d\nT\n' '--line-ends lf --format fasta' '>b\nC\n>a\r>x\nA\n>c\nG\n>d\nT\n'
    put t 'a\nb\n'
    gives 'permkit inspect t | grep -c line-ends || :' '0\n'
}

@test "where keys or a permutation can, they confirm the line ends" {
    put ref 'b\na\n'
    put t 'id,v\na,1\rb,2\n'
    gives 'permkit reorder ref t -k id' 'id,v\nb,2\na,1\r'
    put t 'id,v\na,x\ry\nb,2\n'
    exits 1 'permkit reorder ref t -k id' '--data-line-ends lf'
    gives 'permkit match ref t -k id --extra drop' '3\n1\n' warning --data-line-ends
    gives 'permkit reorder ref t -k id --data-line-ends lf' 'id,v\nb,2\na,x\ry\n'
    exits 1 'permkit compare t t -k id --strict' --ref-line-ends
    exits 1 'echo 2 1 | permkit apply - t --header' '--line-ends lf'
    exits 1 'echo b | permkit match - t -k id --data-line-ends lf --data-no-header' 't:1:'
    exits 1 'echo a | permkit match - t -k id --data-line-ends lf' 't:3:'
}

@test "a large file is cut into pieces at lone CRs too" {
    seq 200000 | sed 's/$/\rx\ry/' >t
    gives 'permkit shuffle t --seed 1 --line-ends lf | tr -d "\rxy" | cmp - <(permkit random 200000 --seed 1 --lines)' ''
}

@test "one JSON value has no rows" {
    put t '[\n1,\n2\n]\n'
    put u.jsonl ' {\r\n"a": 1}\r\n\r\n'
    for call in 'shuffle t' 'argsort t' 'correlate t' 'inspect t' 'shuffle u.jsonl'; do
        exits 1 "permkit $call" 'one JSON value' '--format text'
    done
    shuffles '[\na\nb\n]\n' '--format text' 'a\n[\nb\n]\n'
}

@test "records are known by their marks, whatever their letters" {
    warns '>b\nmkv\n>a\nmaa\n' '' '--format fasta' '--format fasta'
    warns '@r\n0123\n+\nIIII\n' '' '--format fastq' '--format fastq'
}
