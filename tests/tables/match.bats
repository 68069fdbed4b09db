#!/usr/bin/env bats
# Policies, equality and hints, which match and reorder share.

load ../common/harness

# lists REF DATA: one key to a line, from words.
lists() {
    tr ' ' '\n' <<<"$1" >ref
    tr ' ' '\n' <<<"$2" >data
}

@test "plain lists" {
    lists 'oak elm ash' 'ash oak elm'
    gives 'permkit match ref data' '2\n3\n1\n'
    gives 'permkit match ref --base 0 <data' '1\n2\n0\n'
    gives 'permkit reorder - data <ref' 'oak\nelm\nash\n'
    gives 'permkit reorder ref data -o data && cat data' 'oak\nelm\nash\n'
    exits 2 'permkit match -' 'cannot both be standard input'
    gives 'permkit match /dev/null /dev/null' ''
}

@test "a missing key" {
    lists 'oak yew ash' 'ash oak'
    exits 1 'permkit match ref data' "ref:2: 1 key is not in data: 'yew'" '--missing fill'
    never_said 'With --'
    never_said 'header'
    gives 'permkit match ref data --missing fill' '2\nNA\n1\n' 'filled in for 1 key'
    gives 'permkit reorder ref data --missing fill' 'oak\nyew\nash\n' 'filled in for 1 key'
    gives 'permkit reorder ref data --missing skip' 'oak\nash\n' 'left out 1 key'
}

@test "extra rows" {
    lists 'c9 c2' 'c2 c5 c9 c1'
    exits 1 'permkit match ref data' "data:2: 2 rows are not in ref: 'c5'" "data:4: 'c1'" '--extra'
    gives 'permkit match ref data --extra drop' '3\n1\n' 'left out 2 rows'
    gives 'permkit reorder ref data --extra drop -q' 'c9\nc2\n'
    gives 'permkit reorder ref data --extra append' 'c9\nc2\nc5\nc1\n'
}

@test "only the first few keys are listed" {
    exits 1 'permkit match <(seq 100) <(seq 3)' '97 keys' "'4'" "'8'" 'and 92 more'
    never_said "'9'"
}

@test "repeated keys" {
    lists 'oak elm oak' 'elm oak oak'
    exits 1 'permkit match ref data' "ref:3: 1 key is repeated: 'oak', first on line 1" \
        "data:3:" '--duplicates pair, first or last'
    gives 'permkit match ref data --duplicates pair' '2\n1\n3\n'
    gives 'permkit match ref data --duplicates first' '2\n1\n2\n' 'left out 1 row'
    gives 'permkit match ref data --duplicates last' '3\n1\n3\n' 'left out 1 row'
    lists 'b a b' 'a,1 b,2 a,3 z,4 z,5'
    gives 'permkit reorder ref data -k 1 --duplicates all --extra append' 'b,2\na,1\na,3\nb,2\nz,4\nz,5\n'
    exits 1 'permkit reorder ref data -k 1 --duplicates pair' "ref:3:" "'b' (a repeat)" '3 rows'
}

@test "match answers every key" {
    lists a a
    for option in '--missing skip' '--extra append' '--duplicates all'; do
        exits 2 "permkit match ref data $option" 'Line i' 'reorder'
    done
}

@test "an empty key matches nothing, and is no repeat" {
    put ref 'id,x\n,1\np,2\n,3\n'
    put data 'id,y\n,8\np,7\n'
    gives 'permkit match ref data -k id --missing fill --extra drop' 'NA\n2\nNA\n' \
        'filled in for 2 keys' 'left out 1 row'
    exits 1 'permkit match ref data -k id' 'an empty key matches nothing'
}

@test "a filled row is valid in DATA's dialect" {
    put ref 'b\nz\nx, "y"\n'
    put data 'v,id,w\r\n1,b,2'
    gives 'permkit reorder ref data -k id --missing fill' \
        'v,id,w\r\n1,b,2\r\nNA,z,NA\r\nNA,"x, ""y""",NA\r\n' 'filled in for 2 keys'
    put ref 'a,b\n"p ""q""",r\n'
    put data 'b n a'
    gives 'permkit reorder ref data -k a,b --missing fill' 'b n a\nr NA "p ""q"""\n' 'filled in for 1 key'
}

@test "outer space and composition are ignored, unless --exact" {
    put ref 'café \n\xc2\xa0bar\n\xe1\x84\x80\xe1\x85\xa1\n'
    put data 'bar\n\tcafe\xcc\x81\n\xea\xb0\x80\n'
    gives 'permkit match ref data' '2\n1\n3\n'
    exits 1 'permkit match ref data --exact' '3 keys' 'With no --exact, all the keys match'
}

@test "case, in any script and in bytes that are not UTF-8" {
    put ref 'Дуб\nSTRASSE\nCaf\xe9\nǰ\n'
    put data 'caf\xe9\nJ\xcc\x8c\nstraße\nдуб\n'
    gives 'permkit match ref data -i' '4\n3\n1\n2\n'
    exits 1 'permkit match ref data' 'With --ignore-case, all the keys match' "'Caf\\xe9'"
}

@test "keys are text, unless zeros are to be ignored" {
    lists '7 007 #1' '#1 007 7'
    gives 'permkit match ref data' '3\n2\n1\n'
    lists '7 12 0' '012 000 007'
    exits 1 'permkit match ref data' 'With --ignore-leading-zeros, all'
    gives 'permkit match ref data --ignore-leading-zeros' '3\n1\n2\n'
    lists 'a7 0x' 'a07 x'
    exits 1 'permkit match ref data --ignore-leading-zeros' '2 keys'
}

@test "prefixes and suffixes, in any order" {
    lists 'k1 k2' 'run/k2.sorted.bam RUN/k1.bam'
    gives 'permkit match ref data -i --strip-suffix .sorted --strip-suffix .BAM --strip-prefix run/' '2\n1\n'
}

# cured_by OPTIONS: the hint names these, and they work.
cured_by() {
    exits 1 "permkit match ref data $2" "With $1, all the keys match"
    gives "permkit match ref data $2 $1 | wc -l" '2\n'
}

@test "hints name the affixes that would make keys meet" {
    lists 'k1 k10' 'k10.bam k1.bam'
    cured_by "--strip-suffix '.bam'" ''
    lists 'chr1 chr2' '2 1'
    cured_by "--strip-prefix 'chr'" ''
    lists 'S1 S2' 'out/s2.bam out/s1.bam'
    cured_by "--strip-prefix 'out/' --strip-suffix '.bam' --ignore-case" ''
    lists 'a1.fq b2.fq' 'b2.bam a1.bam'
    cured_by "--strip-suffix '.fq' --strip-suffix '.bam'" ''
}

@test "hints name the column that would make keys meet" {
    lists 'oak ash' 'ash,1 oak,2'
    cured_by '--key 1' ''
    lists 'oak ash' 'n,tree 1,ash 2,oak'
    cured_by "--key 'tree'" ''
    cured_by "--data-key 'tree'" '-k n'
    lists 'id,x a,1 b,2' 'y,id 3,b 4,a'
    cured_by "--key 'id'" ''
    lists 'S2 S1' 'g,S1,S2 x,1,2'
    cured_by '--columns' ''
    lists '"a" "b"' 'b a'
    cured_by '--key 1' ''
    lists 'a b' 'id,tags b,x;y a,z;w'
    cured_by '--data-delimiter comma' '-k 1 --data-header --data-delimiter :'
}

@test "no hint names an option that would not help" {
    lists 'k1 oak a' 'k12 oaks a'
    exits 1 'permkit match ref data' '2 keys'
    never_said 'With '
    lists 'a A b' 'a c b'
    exits 1 'permkit match ref data' "'A'"
    never_said 'ignore-case'
}

@test "a header or title read as rows, and another encoding" {
    lists 'b a' 'id,v a,1 b,2'
    exits 1 'permkit match ref data -k 1' 'If line 1 of data is a header, give --data-header'
    lists 'Wanted ids b a' 'a b'
    exits 1 'permkit match ref data' '--ref-skip 2'
    put ref 'caf\xe9\n'
    put data 'café\n'
    exits 1 'permkit match ref data' 'ref is not UTF-8'
}

@test "a lenient policy does not hide a near miss" {
    lists 'Oak elm' 'elm oak'
    gives 'permkit match ref data --missing fill --extra drop' 'NA\n1\n' 'warning' '--ignore-case'
    lists 'a b' 'c d'
    gives 'permkit match ref data --missing fill --extra drop' 'NA\nNA\n' 'none of its keys is in data' \
        'warning'
}

@test "positions go to a .npy file, but keys do not come from one" {
    lists 'a b c' 'c a b'
    gives 'permkit match ref data -o p.npy && head -c 6 p.npy && permkit convert p.npy' '\x93NUMPY2 3 1\n'
    exits 1 'echo a | permkit match ref --missing fill -o p.npy' 'cannot hold NA'
    exits 1 'permkit compare p.npy p.npy' 'NumPy'
}

@test "composing keeps a Hangul vowel that joins no syllable" {
    put ref '\xea\xb0\x80\xe1\x86\xa7\n\xea\xb0\x80\n'
    gives 'tac ref | permkit match ref' '2\n1\n'
}

@test "case is ignored as in Unicode's canonical caseless match" {
    put ref '\xe1\xbe\xb3\xcc\x88\n' # alpha with an iota below, then a diaeresis
    gives "printf '\xce\x91\xcc\x88\xce\x99\n' | permkit match ref -i" '1\n'
    exits 1 "printf '\xce\x91\xce\x99\xcc\x88\n' | permkit match ref -i" 'not in'
}

@test "a key may have any number of combining marks, in any order" {
    marks() { yes "$1" | head -n 200000 | tr -d '\n'; }
    { echo -n a && marks $'\xcc\x81' && marks $'\xcc\x96'; } >ref
    { echo -n A && marks $'\xcc\x96' && marks $'\xcc\x81'; } >data
    gives 'permkit match ref data -i' '1\n'
}
