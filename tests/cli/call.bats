#!/usr/bin/env bats
# What every command shares: options, help and mistakes in the call.

load ../common/harness

@test "options stand anywhere, in any spelling" {
    put in '1 0\n'
    put ./-in '1 0\n'
    gives 'permkit --threads 2 solve inversions in' '1 0\n'
    gives 'permkit solve --threads=2 inversions - <in' '1 0\n'
    gives 'permkit -o a solve inversions in && permkit solve inversions in -ob && cat a b' '1 0\n1 0\n'
    gives 'permkit solve inversions -- -in' '1 0\n'
    gives 'permkit solve inversions <(cat in) -o -' '1 0\n'
}

@test "a mistyped word gets the nearest suggestion" {
    exits 2 'permkit slove' "unknown command 'slove'; did you mean 'solve'?"
    exits 2 'permkit solve card' "did you mean 'cards'?"
    exits 2 'permkit solve cards --thraeds 2' "did you mean '--threads'?"
    exits 2 'permkit solve cards -threads 2' "did you mean '--threads'?"
    exits 2 'permkit xyzzy' 'unknown command'
    never_said 'did you mean'
}

@test "an abbreviation is refused" {
    exits 2 'permkit solve cards --thr 2' "unknown option '--thr'"
}

@test "other wrong calls exit 2" {
    exits 2 'permkit' 'no command' 'permkit --help'
    exits 2 'permkit solve' 'PROBLEM is missing' 'inversions, championship or cards'
    exits 2 'permkit solve cards a b' "'b' is one argument too many"
    exits 2 'permkit solve cards --threads' 'needs a value'
    exits 2 'permkit solve cards --threads 0' '1 or more'
    exits 2 'permkit solve cards --threads two' "'two'"
    exits 2 'permkit solve cards --threads 99999999999999999999' 'at most'
    exits 2 'permkit solve cards --help=yes' 'takes no value'
    exits 2 'PERMKIT_ISA=sse permkit solve cards' 'PERMKIT_ISA' "'sse'"
}

@test "--version names the instruction set, which PERMKIT_ISA caps" {
    gives 'PERMKIT_ISA=portable permkit --version | tail -n 1' 'instruction set: portable\n'
    gives 'PERMKIT_ISA=avx2 permkit --version | grep -cE "^permkit [0-9.]+$|portable|avx2"' '2\n'
}

@test "every command's help fits the screen and has an example" {
    [[ $(list_commands) == solve*compare* ]]
    for command in $(list_commands); do
        permkit "$command" --help >help
        gives "grep -c '^Usage: permkit $command ' help" '1\n'
        gives "sed -n '/^Example:\$/,\$p' help | grep -cm 1 '^  [$] .*permkit $command\\b'" '1\n'
        exits 1 "grep -E '.{81}' help"
    done
}

@test "--strict makes a warning an error, and no result is written" {
    put in '(123)\n'
    put old 'old\n'
    gives 'permkit stats in --from cycles -o /dev/null' '' 'warning' 'identity'
    exits 1 'permkit invert in --from cycles --strict' 'in:1: ' 'identity'
    never_said 'warning'
    exits 1 'permkit --strict invert in --from cycles -o old'
    exits 1 'permkit stats in --from cycles --strict --plot new.svg'
    gives 'ls -A && cat old' 'in\nold\nold\n'
}

@test "--strict lets a note pass" {
    gives 'permkit random 1 --strict' '1\n' 'note'
}

@test "control bytes in a message are escaped" {
    put in '\e[2J\0\xff\xe2\x80\x8b\n'
    exits 1 'permkit solve inversions in' "'\\x1b[2J\\x00\\xff\\u200b'"
    exits 1 "permkit solve inversions $'a\\nb'" 'a\nb: cannot read'
    head -c 100000 /dev/zero | tr '\0' x >in
    exits 1 'permkit solve inversions in' "xxx...'"
}

@test "inspect's options are safe on a terminal, and come back from the shell as they went out" {
    local name words
    for name in $'a\tb' $'\e[2J' $'it\'s\\\x7f1' $'\xc2\x9b\xe2\x80\xae' $'\xff\xc3\xa9'; do
        printf 'x%sx\1n\nk\0011\n' "$name" >table
        permkit inspect table -d $'\1' -k "x${name}x" --key-pattern '' >shown
        gives "iconv -f UTF-8 -t UTF-8 shown | LC_ALL=C.UTF-8 grep -c '[[:cntrl:]]' || :" '0\n'
        eval "words=($(sed -n 's/^options://p' shown))"
        [[ ${words[3]} == "x${name}x" && ${words[4]} == --key-pattern && -z ${words[5]} ]]
        permkit inspect table "${words[@]}" | cmp - shown
    done
    gives 'grep delimiter: shown' "delimiter: \$'\\\\x01'\n"
}
