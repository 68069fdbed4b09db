#!/usr/bin/env bats
# The hints at --group and --format, and the offers that would do harm.

load ../common/harness

@test "keys that repeat from group to group" {
    put run '1 Q0 d1 1 9 a\n1 Q0 d2 2 8 a\n2 Q0 d1 1 3 a\n2 Q0 d4 2 2 a\n'
    exits 1 'permkit compare run run -k 3' 'With --group 1, no key repeats'
    exits 1 'permkit compare run run -k 3 --score 5' 'With --group 1,'
    exits 1 'permkit reorder run run -k 3' 'repeated'
    never_said --group
    exits 1 'permkit compare run run -k 3 --group 2' 'repeated'
    never_said 'With --group'
}

@test "the group is named by the header, and has the fewest values" {
    put a 'row,rank,doc,query\n1,1,x,p\n2,2,y,p\n3,3,z,p\n4,1,y,q\n5,2,z,q\n6,3,x,q\n'
    put b 'query,doc\nq,x\nq,y\nq,w\np,y\np,x\n'
    exits 1 'permkit compare a a -k doc' "With --group 'query',"
    exits 1 'permkit compare a b -k doc' "With --group 'query',"
    gives 'permkit compare a b -k doc --group query >out' ''
}

@test "no group is offered that would not help" {
    put t 'n,q,doc\n1,p,x\n2,p,x\n3,q,x\n4,q,y\n'
    exits 1 'permkit compare t t -k doc' 'repeated'
    never_said --group
    put list 'x\ny\n'
    put t 'q,doc\np,x\np,y\nq,x\nq,y\n'
    exits 1 'permkit compare list t -k doc' 'repeated'
    never_said --group
}

@test "JSON Lines under another name" {
    put ids 'a\nb\n'
    put t.json '{"id":"b"}\n{"id":"a"}\n'
    put u.json '{"n":1,"id":"a"}\n{"n":2,"id":"b"}\n'
    exits 1 'permkit reorder ids t.json --data-key id' 'no column is named' 'With --data-format jsonl, all the keys match'
    exits 1 'permkit reorder ids t.json -k id' 'With --data-format jsonl, all'
    exits 1 'permkit match u.json ids --ref-key id' 'With --ref-format jsonl, all'
    exits 1 'permkit compare t.json u.json -k id' 'With --format jsonl, all'
    exits 1 'echo a | permkit reorder - u.json --data-key id' 'With --data-format jsonl, 1 key would match'
    exits 1 'permkit reorder ids t.json --data-key name' 'no column is named'
    never_said jsonl
}

@test "sequences that were read by lines" {
    put s.fa '>a first\nAC\n>b second\nGG\n'
    cp s.fa s.txt
    put titles '>b second\n>a first\n'
    put ids 'b\na\n'
    put reads '@a\nAC\n+\nII\n@b\nGG\n+\nII\n'
    put t.json '{"id":"b"}\n{"id":"a"}\n'
    exits 1 'permkit reorder titles s.fa' 'With --format fasta, all the keys match'
    gives 'permkit reorder titles s.fa --format fasta' '>b second\nGG\n>a first\nAC\n'
    exits 1 'head -n 1 titles | permkit reorder - s.fa' 'With --format fasta, as many keys would match'
    exits 1 'permkit reorder ids s.txt' 'With --data-format fasta, all'
    exits 1 'permkit match s.txt ids' 'With --ref-format fasta, all'
    exits 1 'permkit reorder ids reads' 'With --data-format fastq, all'
    exits 1 'permkit reorder t.json s.txt --ref-key id' 'With --ref-format jsonl --data-format fasta, all'
}

@test "parts of records are never offered to be dropped" {
    put ids '>b\n@b\n'
    put s.fa '>a\nmkv\n>b\nmlw\n'
    put s.txt '\n>a\nAC\n>b\nAC\n'
    put reads '@a\nAC\n+\nII\n@b\nGG\n+\nII\n'
    put proteins ';old\n>a\nmkv\n>b\nmlw\n'
    for data in s.txt proteins reads 's.fa --format text'; do
        exits 1 "permkit reorder ids $data" 'not in ids'
        never_said --extra
        never_said --duplicates
    done
    exits 1 'echo b | permkit reorder - s.fa' '--extra drop'
    exits 1 "printf '>a\n>b\n' | permkit reorder <(echo '>b')" '--extra drop'
}
