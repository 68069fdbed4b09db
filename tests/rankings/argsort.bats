#!/usr/bin/env bats
# permkit argsort.

load ../common/harness

@test "stable in both directions, with missing numbers last" {
    put t 'id,s\na,2\nb,NA\nc,10\nd,2\ne,-1e3\n'
    gives 'permkit argsort t -k s' '5\n1\n4\n3\n2\n'
    gives 'permkit argsort t -k 2 --header --descending --base 0' '2\n0\n3\n4\n1\n'
    gives "printf '1152921504606846978\n1152921504606846977\n' | permkit argsort" '2\n1\n'
    gives 'permkit argsort /dev/null' ''
}

@test "it counts rows as apply does" {
    put t 'id,s\n"two\nlines",3\n,\n\nb,1\n'
    gives 'permkit argsort t -k s >p; permkit apply p t --header' 'id,s\nb,1\n"two\nlines",3\n' '--empty-rows' \
        'warning'
    gives 'permkit argsort t -k s --empty-rows keep --strict >p; permkit apply p t --header --empty-rows keep' \
        'id,s\nb,1\n"two\nlines",3\n,\n'
    put t '3\n\n1\n'
    gives 'permkit argsort t --empty-rows keep >p; permkit apply p t --empty-rows keep' '1\n3\n\n'
}

@test "what is no number gets a message" {
    put t 'id,s\na,2\nb,x\n'
    exits 1 'permkit argsort t -k s' "t:3: 'x' is not a number"
    exits 1 'permkit argsort t' '--key'
    exits 1 "printf 's\n2\n' | permkit argsort" 'give --header'
    exits 1 'seq 3 | permkit argsort -k s' "no column is named 's'"
    exits 2 'permkit argsort t -k id,s' 'one column'
    exits 2 "printf '1.30\n2.10\n' | permkit argsort --key-pattern '[.](.*)'" "unknown option '--key-pattern'"
}

@test "decimal commas are never split without a word" {
    put t '2,5\n2,25\n1,75\n'
    gives 'permkit argsort t --strict' '3\n2\n1\n'
    exits 1 'permkit argsort t -k 1 --strict' '--decimal comma' '--delimiter'
    gives 'permkit argsort t -k 1 --decimal comma --strict' '3\n2\n1\n'
    gives 'permkit argsort t -k 1 -d , --strict' '3\n1\n2\n'
    put t 's\n2,5\n2,25\n1,75\n'
    gives 'permkit argsort t -k s' '3\n2\n1\n' 'decimal marks' 'warning'
    put t 's\n2,5\n3\n1,75\n'
    gives 'permkit argsort t -k s --decimal comma --strict' '3\n1\n2\n'
    put t 'a 2,5\nb 2,25\nc 1,75\n'
    gives 'permkit argsort t -k 2 --decimal comma --strict' '3\n2\n1\n'
    exits 1 'permkit argsort t -k 2 --strict' '--decimal comma'
    put t 'id,s\n1,"2,5"\n2,"2,25"\n'
    gives 'permkit argsort t -k s --decimal comma --strict' '2\n1\n'
}

@test ".npy and JSON Lines" {
    echo 3 1 2 | permkit convert -o v.npy
    gives 'permkit argsort v.npy -o p.npy; permkit convert p.npy' '2 3 1\n'
    printf '1 2\n2 1\n' | permkit convert --each -o m.npy
    gives 'permkit argsort m.npy -k 2' '2\n1\n'
    exits 1 'permkit argsort m.npy' '--key'
    put t.jsonl '{"s": null}\n{"s": 5}\n{"s": -1}\n'
    gives 'permkit argsort t.jsonl -k s' '3\n2\n1\n'
}

@test "a header settles commas, and thousands marks are not split without a word" {
    put t 'id,v\n1,5\n2,3\n3,1\n'
    gives 'permkit argsort t -k v --header --decimal comma --strict' '3\n2\n1\n'
    put t 'a 1,500.5\nb 1,200.5\nc 2,300.5\n'
    exits 1 'permkit argsort t -k 2 --strict' "--delimiter 'space'"
    exits 1 'permkit argsort t -k 2 --decimal point --strict' "--delimiter 'space'"
    gives 'permkit argsort t -k 2 -d space --strict' '2\n1\n3\n'
    gives "printf 'price\n1,500\n1,200\n2,300\n' | permkit argsort -k price --decimal point" '2\n1\n3\n' \
        'warning: commas are taken as parts of numbers'
}

@test "a number beyond the range of a double gets a warning" {
    for number in 3e-400 -1e999 0x1p-9999 "1$(printf '0%.0s' {1..400})"; do
        exits 1 "printf '%s\n' 1 $number | permkit argsort --strict" ':2:' 'range of a double'
    done
    gives "printf '%s\n' inf 0e-400 5e-324 1e308 -0.0 | permkit argsort" '2\n5\n3\n4\n1\n'
    put t 'a,b\n1,2e-400\n1e-400,3\n'
    gives 'permkit correlate t 2>&1 | grep -c warning' '1\n'
    exits 1 'permkit correlate t --strict' "'1e-400'"
    exits 1 'permkit compare t t -k b --score a --strict' "'1e-400'"
}

@test "a long list of ids is not one number" {
    printf 'ids\tn\n%s\t1\n290,291\t2\n' "$(seq -s, 290 349)" >t
    exits 1 'permkit argsort t -k ids' 't:2:' 'is not a number'
    printf 'ids\tn\n%s\t1\n1,000.5\t2\n' "$(seq -s, 290 297)" >t
    gives 'permkit argsort t -k ids' '2\n1\n' warning 'may be a list'
    gives "printf '18,446,744,073,709,551,615\n5\n' | permkit argsort" '2\n1\n'
}

@test "lines cannot be left out of an array" {
    echo 2 1 3 | permkit convert -o v.npy
    put v 'ranks\n2\n1\n3\n'
    gives 'permkit argsort v.npy --skip 1' '2\n1\n3\n' warning '--skip is ignored'
    gives 'permkit argsort v.npy --skip 0 --footer 0' '2\n1\n3\n'
    exits 1 'permkit correlate v.npy --footer 1 --strict' '--footer is ignored'
    gives 'permkit compare v v.npy --ranks --skip 1 --base 1 --figures footrule' 'footrule: 0\n'
    exits 1 'permkit compare v v.npy --ranks --skip 1 --data-footer 1 --strict' '--data-footer is ignored'
    exits 1 'permkit compare v.npy v.npy --ranks --skip 1 --strict' '--skip is ignored'
}

@test "a ditto mark is no missing number" {
    put t 'a,b\nx,5\ny,""""\n'
    exits 1 'permkit argsort t -k b' "t:3: '\"' is not a number"
}
