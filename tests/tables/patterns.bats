#!/usr/bin/env bats
# --key-pattern.

load ../common/harness

@test "a key pattern takes a group or the match, before the other rules" {
    put ref 'g2\nG1\nother\n'
    put data 'gene,n\nG1.15,1\n G2.7,2\nother,3\n'
    gives "permkit match ref data -k gene -i --data-key-pattern '^(G\d+)\.'" '2\n1\n3\n'
    gives "permkit match ref data -k gene -i --key-pattern '^G\d'" '2\n1\n3\n'
    gives "permkit match ref data -k gene -i --key-pattern '^(x)?G\d'" '2\n1\n3\n'
    gives "printf 'é\n\xff\n' | permkit match <(printf '\xff\néa\n') --key-pattern '^.'" '2\n1\n'
    exits 2 "permkit match ref data --key-pattern '('" 'missing closing parenthesis'
    put data 'a\naaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\n'
    exits 1 "permkit match ref data --key-pattern '^(a+)+\$'" 'data:2: the key pattern' 'backtracks'
}

@test "a pattern sees composed text, and is composed" {
    local apart=$'e\xcc\x81'
    put ref "Jos$apart-1\nJose-2\n"
    put data 'Jose-7\nJosé-8\n'
    gives "permkit match ref data --key-pattern '^(\w+)' --strict" '2\n1\n'
    gives "permkit match ref data --key-pattern 'Jos(é|e)-' --strict" '2\n1\n'
    gives "permkit match ref data --key-pattern 'Jos($apart|e)-' --strict" '2\n1\n'
    put whole 'Jose-2\ne\xcc\x81\n'
    gives "permkit match whole ref --exact --data-key-pattern $apart --strict" '2\n1\n'
    gives "echo e | permkit match - ref --exact --data-key-pattern 's(.).*1' --extra drop" '1\n' 'left out 1'
    # The ohm sign, which ends this range, is composed to a letter below its start.
    local range=$'\xe1\xbf\xbc-\xe2\x84\xa6'
    gives "printf '2\n1\n' | permkit match - ref --data-key-pattern '[12$range]' --strict" '2\n1\n'
}

@test "a key that is not UTF-8 is matched byte by byte" {
    put ref 'K\xf6ller_7\nM\xfcller_1\nM\xf6ller_1\né_1\n'
    put data 'é_5\nM\xf6ller_4\nM\xfcller_2\nK\xf6ller_3\n'
    for pattern in '([^_]+)_' '^\w+?(?=_)' '^(.*)_' '^(é|.[\xf6\xfc])'; do
        gives "permkit match ref data --key-pattern '$pattern' --strict" '4\n3\n2\n1\n'
    done
    gives "printf '1\xff\n' | permkit match <(echo 1) --key-pattern '\d|\x{100}' --strict" '1\n'
}

# repeated TEXT COUNT
repeated() {
    yes "$1" | head -n "$2" | tr -d '\n'
}

@test "a pattern's steps are counted over the whole key" {
    { repeated 1 1000000 && echo x; } >long
    exits 1 "ulimit -t 30; permkit match long long --key-pattern '(\d+)\$'" 'long:1: the key pattern'
    # From each starting point, this stays below the limit.
    { repeated aaaaaaaaaaaaaaa! 15 && echo; } >short
    exits 1 "permkit match short short --key-pattern '(a+)+\$'" 'short:1: the key pattern'
}

@test "a pattern's memory is bounded" {
    skip_unless_memory_can_be_limited
    { repeated ab 1500000 && echo c; } >long
    exits 1 "ulimit -d 250000; permkit match long long --threads 1 --key-pattern '(a|b)*c'" \
        'long:1: the key pattern'
}

@test "a sane pattern gives its result on a long key" {
    { repeated 'ab 12 ' 300000 && echo 'x/id_7'; } >long
    for pattern in '(\d+)$' '_(.*)' '^.*_(\d)' '^.*?_(\d)' '(?:id|name|key)_(\d)' '\w+/\w+_(.)'; do
        gives "echo 7 | permkit match - long --data-key-pattern '$pattern'" '1\n'
    done
    { repeated ab 20000 && echo c7; } >long
    gives "echo 7 | permkit match - long --data-key-pattern '^(?:a|b)*c(.)'" '1\n'
    { repeated ACGT 500 && echo ' 7'; } >long
    gives "echo 7 | permkit match - long --data-key-pattern '(\w++)\$'" '1\n'
    # Too large to be counted.
    { repeated x 300 && echo 12345; } >long
    gives "echo 12345 | permkit match - long --data-key-pattern '$(seq -s '|' 10000 13000)'" '1\n'
}
