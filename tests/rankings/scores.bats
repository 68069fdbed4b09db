#!/usr/bin/env bats
# permkit compare with --score and --group. Real figures are SciPy's, to six places.

load ../common/harness

# rounded COMMAND FIGURES EXPECTED [TEXT...]
rounded() {
    gives "$1 --figures $2 --json | jq -c 'map(if . then . * 1e6 | round / 1e6 else . end)'" "[$3]\n" "${@:4}"
}

@test "ties, in both files" {
    put a 'id,s\na,12\nb,2\nc,1\nd,12\ne,2\nf,7.5\n'
    put b 'id,s\nf,-3\ne,0\nd,1\nc,7\nb,4\na,1\n'
    gives 'permkit compare a b -k id --score s -q | cut -d: -f1 | xargs' \
        'shared only_in_ref only_in_data no_score concordant discordant kendall_tau kendall_p spearman_rho spearman_p\n'
    rounded 'permkit compare a b -k id --score s' kendall_tau,kendall_p,spearman_rho,spearman_p \
        -0.370625,0.321786,-0.447811,0.373184 'is rough'
    rounded 'permkit compare a b -k id --score s' kendall_distance,footrule,fewest_swaps 9,null,null
    rounded 'permkit compare a b -k id --score s --data-lowest-first' concordant,discordant 9,4
    rounded 'permkit compare a b -k id --score s --top 3' shared,only_in_ref,only_in_data 2,1,2
    gives 'permkit compare a a -k id --score s --check' 'a and a have the same 6 keys in the same order.\n'
    exits 1 'permkit compare a b -k id --score s --moves' 'some items tie'
}

# Four places share a frame of 500, so place p is at x = 57.5 + 125 p and y = 612.5 - 125 p.
@test "--plot draws ties at their mean place among the shared keys" {
    put a 'id,s\nx,9\na,5\nb,5\nc,2\nd,1\n'
    put b 'id,s\na,7\nb,3\nc,3\nd,3\ny,4\n'
    permkit compare a b -k id --score s --plot p.svg -q >/dev/null
    gives "grep -o 'cx=.* r' p.svg | tr -dc '0-9. \n' | xargs" '245.0 487.5 245.0 237.5 432.5 237.5 557.5 237.5\n'
    seq 6000 | awk 'BEGIN { print "id,s" } { print $1 "," $1 % 2 }' >many
    permkit compare many many -k id --score s --plot p.svg >/dev/null
    gives "grep -o '<rect x=.* width=\"5\"' p.svg | tr -dc '0-9 \n' | xargs" '245 420 5 495 170 5\n'
}

@test "a Spearman p-value from fewer than ten rows gets one note" {
    seq 22 | awk 'BEGIN { print "g,id,s" } { print ($1 > 10) + ($1 > 19) "," $1 "," $1 * 7 % 23 }' >t
    call='permkit compare t t -k id --score s --strict -o out'
    exits 0 "$call --top 10"
    exits 0 "$call --top 9" 'note' 'has only 9'
    exits 0 "$call --top 9 -q"
    exits 0 "$call --top 9 --figures spearman_rho,kendall_p"
    exits 0 "$call --top 2"
    gives "$call --group g 2>&1" 'permkit: note: a Spearman p-value from fewer than ten rows is rough, and one here has only 3\n'
    exits 0 "$call --group g -q"
}

@test "a file without a score is ranked by its rows" {
    put list 'c\na\nb\n'
    put table 'id;s\na;2,5\nb;2,25\nc;10\n'
    rounded 'permkit compare list table -k id --data-score s' kendall_tau,footrule,rbo 1,0,1
    gives 'permkit compare list table -k id --data-score s --lowest-first --moves | wc -l' '2\n'
    exits 1 'permkit compare list table -k id --score s' 'list:1' 'no column is named'
}

@test "a key without a score is left out of both files before they are cut" {
    put a 'id,s\na,NA\nb,3\nc,2\nd,\ne,1\nx,null\n'
    put b 'id,s\na,9\nb,8\nc,7\nd,N/A\ne,-inf\ny,0\n'
    rounded 'permkit compare a b -k id --score s' shared,only_in_ref,only_in_data,no_score 3,0,1,3 \
        'left out 3 keys without a score'
    rounded 'permkit compare a b -k id --ref-score s --top 2 -q' shared,rbo 2,1
}

@test "what is no number gets a message, and a constant column NA" {
    put a 'id,s\na,1\nb,1\nc,1\n'
    put b 'id,s\na,1\nb,high\nc,3\n'
    rounded 'permkit compare a a -k id --score s' kendall_tau,spearman_p null,null
    exits 1 'permkit compare a b -k id --score s' "b:3: 'high' is not a number"
    exits 1 'permkit compare a a -k 1 --score 2' 'give --ref-header'
    exits 1 'permkit compare a a -k id --score t' "no column is named 't'"
    put b 'id;s\na;1,234\nb;5\nc;2,000\n'
    exits 1 'permkit compare b b -k id --score s' "'1,234'" '--ref-decimal'
    rounded 'permkit compare b b -k id --score s --ref-decimal comma --data-decimal point' discordant 2
}

@test "options that would be ignored are refused" {
    exits 2 'permkit compare a b --score s' '--score needs --key'
    exits 2 'permkit compare a b --lowest-first' 'needs --score'
    exits 2 'permkit compare a b -k id --data-score s --ref-decimal comma' 'needs --ref-score'
    exits 2 'permkit compare a b -k id --ref-group q' '--data-group'
    exits 2 'permkit compare a b -k id --group q --check' 'without --check'
    exits 2 'permkit compare a b --ranks --score s' 'without --score'
}

@test "groups come in REF's order, and then those of DATA alone" {
    put a 'q,doc,s\n2,x,9\n1,x,3\n2,y,8\n1,y,2\n,x,1\n1,,7\n'
    put b 'doc,query,s\nz,3,0\nx,1,5\ny,1,4\nx,2,1\ny,2,2\nx,,NA\n,1,7\n'
    gives 'permkit compare a b -k doc --ref-group q --data-group query --score s \
               --figures shared,only_in_data,no_score,kendall_tau | tr "\t" ,' \
        'group,shared,only_in_data,no_score,kendall_tau\n2,2,0,0,-1\n1,2,1,0,1\n,0,0,1,NA\n3,0,1,0,NA\n' \
        'left out 1 key'
    gives 'permkit compare a a -k doc --group q --top 1 --figures shared --json | head -n 1' \
        '{"group": "2", "shared": 1}\n'
    exits 1 'permkit compare a b -k doc --group q' "no column is named 'q'"
    put list 'x\ny\n'
    exits 1 'permkit compare list list -k doc --group q' 'no column is named'
}

@test "a group's name stays text, and follows the rules for keys" {
    long=$(printf '%0200d' 0)
    put a "q,doc\n\"A\tb\",x\n${long}1,x\n${long}2,x\n\"a\tB\",y\n"
    gives 'permkit compare a a -k doc --group q -i --figures shared' \
        "group\tshared\n\"A\tb\"\t2\n${long}1\t1\n${long}2\t1\n"
}

@test "each group gets the figures that it would get alone" {
    for seed in 1 2; do
        permkit random 300 --seed $seed --lines |
            awk -v s=$seed 'BEGIN { print "q,id,s" } NR > 20 { print $1 % 3 "," $1 "," (NR * s) % 17 }' >run$seed
    done
    call='-k id --ref-score s --top 60 --figures shared,only_in_data,kendall_p,spearman_rho,rbo --json'
    for q in 0 1 2; do
        gives "permkit compare <(grep -E '^(q|$q),' run1) <(grep -E '^(q|$q),' run2) $call | jq -c ." \
            "$(eval "permkit compare run1 run2 --group q $call" | jq -c "select(.group == \"$q\") | del(.group)")\n"
    done
}

@test "scores and groups in JSON Lines" {
    put a.jsonl '{"q": "u", "id": 1, "m": {"s": 2}}\n{"q": "u", "id": 2, "m": {"s": 3.5}}\n'
    gives 'permkit compare a.jsonl a.jsonl -k id --group q --ref-score m.s --figures kendall_tau' \
        'group\tkendall_tau\nu\t-1\n'
    put a.jsonl '{"id": 1, "s": 2}\n{"id": 2, "s": "h\\u00e9"}\n'
    exits 1 'permkit compare a.jsonl a.jsonl -k id --score s' 'a.jsonl:2' 'not a number'
}

@test "--key-pattern spares the groups" {
    put a 'q,doc\na1,x7\nb1,x8\n'
    put b 'q,doc\na1,y7\nb1,y8\n'
    gives "permkit compare a b -k doc --group q --key-pattern '[0-9]+' --figures shared" \
        'group\tshared\na1\t1\nb1\t1\n'
}

@test "a score that is named as a rank, where its direction matters" {
    put elo 'id,elo\na,9\nb,8\nc,7\n'
    for name in 'World Rank' ranking place_2020 POSITION; do
        put r "id,$name\na,1\nb,2\nc,3\n"
        rounded "permkit compare r elo -k id --ref-score '$name' --data-score elo" kendall_tau -1 \
            warning --ref-lowest-first --ref-highest-first
    done
    rounded 'permkit compare elo r -k 1 --header --score 2' kendall_tau -1 warning --data-lowest-first
    rounded 'permkit compare r elo -k 1 --header --score 2 --highest-first' kendall_tau -1
    rounded 'permkit compare r elo -k 1 --header --score 2 --highest-first --ref-lowest-first' kendall_tau 1
    rounded 'permkit compare r elo -k 1 --header --score 2' shared 3
    rounded 'permkit compare r r -k id --score position --top 3' kendall_tau 1
    rounded 'permkit compare r r -k id --score position --top 2' kendall_tau 1 warning
    rounded 'permkit compare r r -k id --score position' rbo 1 warning
    rounded 'permkit compare r r -k id --score position --ref-lowest-first' kendall_tau -1 warning --data-lowest-first
    put r.jsonl '{"id":"a","m":{"rank":1}}\n{"id":"b","m":{"rank":2}}\n'
    rounded 'permkit compare r.jsonl elo -k id --ref-score m.rank' kendall_tau -1 warning
    put r 'id,PageRank\na,1\nb,2\nc,3\n'
    rounded 'permkit compare r elo -k id --ref-score PageRank' kendall_tau -1
    exits 2 'permkit compare r r -k id --score 2 --lowest-first --highest-first' contradict
    exits 2 'permkit compare r r --highest-first' 'needs --score'
}
