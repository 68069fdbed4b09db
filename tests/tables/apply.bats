#!/usr/bin/env bats
# permkit apply.

load ../common/harness

@test "a saved match applies, and --undo restores" {
    put ref 'oak\nelm\nash\n'
    put data 'ash\noak\nelm\n'
    gives 'permkit match ref data >p && permkit apply p data | tee new' 'oak\nelm\nash\n'
    gives 'permkit apply --undo p new' 'ash\noak\nelm\n'
}

@test "any form and base" {
    put data 'a\nb\nc\n'
    gives "echo '(1 2)' | permkit apply - data --from cycles" 'b\na\nc\n'
    gives "echo '[2, 0, 1]' | permkit apply - data --base 0" 'c\na\nb\n'
    gives 'echo 5 | permkit apply - data --from rank --size 3' 'c\nb\na\n'
    exits 1 'echo 1 1 2 | permkit apply - data' "'1'"
}

@test "titles, headers and quoted line breaks" {
    put p '2 1\n'
    put data 'Title\r\nx,y\r\n1,"a\r\nb"\r\n,\r\n2,c'
    gives 'permkit apply p data --skip 1 --header' 'Title\r\nx,y\r\n2,c\r\n1,"a\r\nb"\r\n' \
        'warning: this empty row is left out'
    put data '"one\ntwo"\nthree\n'
    gives 'permkit apply p data' 'three\n"one\ntwo"\n'
    put data '"Well, then,\nshe said, slowly\n'
    gives 'permkit apply p data 2>/dev/null' 'she said, slowly\n"Well, then,\n'
    gives 'permkit apply p data --footer 0' 'she said, slowly\n"Well, then,\n'
}

@test "blank lines count only when that makes the sizes agree" {
    put data 'a\n\nb\n'
    gives 'echo 2 1 | permkit apply - data' 'b\na\n' 'warning: this blank line is left out'
    gives 'echo 2 3 1 | permkit apply - data' '\nb\na\n' 'warning: blank lines are taken as rows'
    put data 'a,1\n,\nb,2\n'
    gives 'echo 3 2 1 | permkit apply - data' 'b,2\n,\na,1\n' 'warning: blank lines are taken as rows'
}

@test "sizes that differ" {
    put data 'a\nb\nc\n'
    exits 1 'echo 2 1 | permkit apply - data' 'has 2 items' 'has 3 rows' 'give --header'
    exits 1 'echo 3 2 1 | permkit apply - data --header' 'leave out --header'
    exits 1 'echo 1 | permkit apply - data' '--skip'
}

@test "a size that agrees by a doubtful reading is announced" {
    put p '3 2 1\n'
    gives "printf 'a\nb\n\n' | permkit apply p" '\nb\na\n' 'blank lines are taken as rows' 'warning'
    gives "printf 'id,v\na,1\nb,2\n' | permkit apply p" 'b,2\na,1\nid,v\n' 'looks like a header' '--no-header' \
        'warning'
    gives "printf '\"x\ny\"\nb\n' | permkit apply p" 'b\ny"\n"x\n' 'quotes span lines' 'warning'
}

@test "a file that is not there is named" {
    put perm '1\n'
    for call in 'apply perm absent' 'apply absent perm' 'reorder perm absent' 'concat-sort absent'; do
        exits 1 "permkit $call" 'absent: cannot read: No such file'
    done
}

@test "a delimiter is one character" {
    exits 2 'permkit apply perm --delimiter ab' 'a delimiter is tab, space, none, or one'
}
