#!/usr/bin/env bats
# permkit compare.

load ../common/harness

# figures COMMAND FIELDS EXPECTED [TEXT...]: picks fields of the JSON result.
figures() {
    gives "$1 --json | jq -c '[$2]'" "[$3]\n" "${@:4}"
}

@test "every figure, by name" {
    put ref 'a\nb\nc\nd\ne\n'
    put data 'b\nc\nd\na\nx\ne\n'
    gives 'permkit compare ref data' 'shared: 5\nonly_in_ref: 0\nonly_in_data: 1\nkendall_distance: 3
kendall_tau: 0.4\nspearman_rho: 0.4\nfootrule: 6\nfewest_moves: 1\nfewest_swaps: 3\nin_place: 1\n'
}

@test "lists that share few keys" {
    put ref 'a\nb\nc\nd\n'
    figures "printf 'b\na\nx\n' | permkit compare ref" '.shared, .only_in_ref, .only_in_data, .kendall_tau' '2,2,1,-1'
    figures 'echo c | permkit compare ref' '.kendall_distance, .kendall_tau, .spearman_rho' '0,null,null'
    gives 'permkit compare ref /dev/null | grep tau' 'kendall_tau: NA\n' '/dev/null has no keys'
}

@test "counts past 32 bits" {
    figures 'permkit compare <(seq 200000) <(seq 200000 -1 1)' '.kendall_distance, .footrule, .spearman_rho' \
        '19999900000,20000000000,-1' 'read as orderings'
}

@test "--moves prints keys as text, and in JSON as strings" {
    put ref 'id,n\n"say ""hi"" \\",1\nb,2\nc,3\nd,4\n"\xff\n\x01",5\n'
    put data 'id,n\n"\xff\n\x01",5\nb,2\nc,3\nd,4\n"say ""hi"" \\",1\n'
    gives 'permkit compare ref data -k id --moves' 'say "hi" \\\n"\xff\n\x01"\n'
    gives "permkit compare ref data -k id --moves --json | jq -j '.moves[]'" 'say "hi" \\ÿ\n\x01'
    gives "permkit compare ref data -k n,id --moves --json | jq -c '.moves[1]'" '["5","ÿ\\n\\u0001"]\n'
    gives 'permkit compare ref ref -k id --moves --json' '{"moves": []}\n'
}

@test "--check has a status for each case" {
    put ref 'a\nb\n'
    put turned 'b\na\n'
    put other 'a\nc\n'
    gives 'permkit compare --check ref ref' 'ref and ref have the same 2 keys in the same order.\n'
    gives 'permkit compare --check ref turned -o out; echo $?; cat out' \
        '3\nref and turned have the same 2 keys in another order: 2 are out of place.\n'
    gives 'permkit compare --check ref other; echo $?' \
        'The keys differ: 1 shared, 1 only in ref, 1 only in other.\n4\n'
    exits 1 'permkit compare --check ref gone' 'gone'
    exits 2 'permkit compare --check --moves ref ref' 'one sentence'
}

@test "repeats must be paired" {
    put ref 'a\nb\na\n'
    put data 'a\na\nb\n'
    exits 1 'permkit compare ref data' '--duplicates pair'
    figures 'permkit compare ref data --duplicates pair' .kendall_distance 1
    exits 2 'permkit compare ref data --duplicates first' 'only be paired'
}

@test "two lists of 1..n are orderings, or with --ranks rank vectors" {
    put ref '1\n3\n2\n4\n'
    put data '2\n3\n1\n4\n'
    figures 'permkit compare ref data' .kendall_distance 3 'orderings' '--ranks'
    figures 'permkit compare ref data --ranks' .kendall_distance 1
    figures "echo '[2, 3, 1, 4]' | permkit compare ref --ranks" .kendall_distance 1
    gives 'echo 4 2 1 3 | permkit compare ref --ranks --moves' '1\n'
    exits 1 'echo 0 1 2 3 | permkit compare ref --ranks' 'from 1 to 4' 'must count alike'
    exits 1 'echo 0 1 2 3 | permkit compare <(echo 3 2 1 0) --ranks' 'give --base 0'
    exits 1 'seq 3 | permkit compare ref --ranks' 'ranks 4 items'
}

@test "a header that both files seem to start with" {
    put ref 'team,points\nx,3\ny,2\n'
    put data 'team,points\ny,5\nx,4\n'
    figures 'permkit compare ref data -k 1' .shared 3 'ref:1: warning' '--header'
    figures 'permkit compare ref data -k 1 --no-header' .shared 3
    put ref 'Name\nash\noak\n'
    figures 'permkit compare ref ref' .shared 3 'header' 'warning'
    put ref 'elm\nash\noak\n'
    figures 'permkit compare ref ref' .shared 3
}

@test "--plot labels its axes with the files' names, as text" {
    put '<a&b>' 'a\nb\n'
    gives "permkit compare '<a&b>' '<a&b>' --plot p.svg >/dev/null && grep -c 'place in &lt;a&amp;b&gt;' p.svg" '2\n'
    exits 1 "permkit compare '<a&b>' '<a&b>' --plot gone/p.svg" 'gone/p.svg'
}

@test "empty keys and empty files are pointed out" {
    put ref 'id,v\n,1\na,2\n'
    figures 'permkit compare ref ref -k id' .only_in_ref 1 'empty key'
    figures 'permkit compare /dev/null /dev/null' .shared 0 'has no keys'
}

@test "--figures chooses and orders, and --top cuts" {
    put ref 'a\nb\nc\nd\ne\n'
    put data 'b\ne\na\nc\nd\n'
    gives 'permkit compare ref data --figures discordant,shared,concordant' \
        'discordant: 4\nshared: 5\nconcordant: 6\n'
    figures 'permkit compare ref data --top 3' '.shared, .only_in_ref, .only_in_data, .footrule' 2,1,1,2
    gives 'permkit compare ref data --top 1 --figures rbo' 'rbo: 0\n'
    put data 'x\ny\nz\na\nb\nf\nc\n'
    figures 'permkit compare ref data --figures rbo' '.rbo * 1e9 | round' 356585143
    exits 2 'permkit compare ref data --figures tau' 'kendall_tau' 'rbo'
    exits 2 'permkit compare ref data --figures rbo --persistence 1' 'below 1'
    exits 2 'permkit compare ref data --persistence 0.5' '--figures rbo'
    exits 2 'permkit compare ref data --figures rbo --moves' 'without --figures'
    exits 2 'permkit compare ref data --top 0' '1 or more'
}

@test "--ranks takes ties under any one rule" {
    put data '1\n3\n2\n4\n'
    for ranks in '1 2.5 2.5 4' '1 2 2 4' '1 2 2 3' '1 3 3 4'; do
        figures "echo $ranks | permkit compare - data --ranks" \
            '.kendall_distance, (.kendall_tau * 1e6 | round), .footrule, .in_place' 0,912871,null,null
    done
    figures "printf '1\n2,5\n2,5\n4\n' | permkit compare - data --ranks --figures concordant" .concordant 5
    exits 1 'echo 1 2.2 3 4 | permkit compare - data --ranks' "'2.2' does not fit" '--score'
    exits 1 'echo 1 2 3 NA | permkit compare - data --ranks' "found 'NA'"
    exits 1 'echo 1,,2,3,4 | permkit compare - data --ranks' "found ''"
    exits 1 'echo 1 2 2 4 | permkit compare - data --ranks --moves' 'some items tie'
}

@test "--ranks takes numbers as other programs write them" {
    put data '1\n3\n2\n4\n'
    for text in '2.0\n"3"\n1e+00\n4\n' '2.0 "3" 1e+00 4\n' '[ 2, 3,\n  1, 4 ]\n' '[ 2, 3, 1\\\n, 4 ]\n' \
        '2\n3\n1\n0\\\n4\n' '2,3,1,4,,\n'; do
        put ref "$text"
        figures 'permkit compare ref data --ranks --strict' .kendall_distance 1
    done
    echo 2 3 1 4 | permkit convert -o ref.npy
    figures 'permkit compare ref.npy data --ranks' .kendall_distance 1
    printf '\x93NUMPY\1\0\x38\0%s\n\0\0\x80\x3f\0\0\x20\x40\0\0\x20\x40\0\0\x80\x40' \
        "{'descr': '<f4', 'fortran_order': False, 'shape': (4,)}" >floats.npy
    figures 'permkit compare floats.npy ref.npy --ranks --figures concordant,discordant' '.[]' 4,1
    exits 1 'permkit compare ref.npy ref.npy' '--from' '--ranks'
}

@test "each hint for ranks under the header of a pandas Series leads to the right result" {
    put ref '0\n1.0\n3.0\n2.0\n'
    put data '0\n3.0\n1.0\n2.0\n'
    exits 1 'permkit compare ref data --ranks' 'give --header.'
    figures 'permkit compare ref data --ranks --header --strict' '.shared, .kendall_tau' 3,-1
    exits 1 'seq 3 | permkit compare ref --ranks' 'give --ref-header.'
    never_said '--base'
    put ref '0\n0\n2\n1\n'
    put data '0\n2\n0\n1\n'
    exits 1 'permkit compare ref data --ranks' 'give --header --base 0.'
    figures 'permkit compare ref data --ranks --header --base 0 --strict' '.shared, .kendall_tau' 3,-1
    exits 1 'permkit compare ref data --ranks --base 0 --strict' '--header' '--no-header'
    figures 'permkit compare ref data --ranks --base 0 --no-header --strict' .shared 4
    exits 1 'printf "%s\n" -1 2 1 | permkit compare <(seq 2) --ranks' 'give --data-header.'
    put ref 'rank\n1\n2\n'
    exits 1 'permkit compare ref ref --ranks' 'give --header.'
}

@test "--from compares two permutations as orders" {
    put ref '3 1 2\n'
    put data '1 3 2\n'
    figures 'permkit compare ref data --from one-line' '.kendall_distance, .in_place' 1,1
    gives 'echo 1 2 3 | permkit compare ref --from one-line --moves' '3\n'
    figures "permkit compare <(echo '(1 2)') <(echo '(3 4)') --from cycles" '.shared, .kendall_distance' 4,2
    figures 'permkit compare <(echo 0) <(echo 23) --from rank --size 4' .kendall_tau -1
    exits 1 'echo 2 1 | permkit compare ref --from one-line' 'ref has 3 items, but standard input has 2'
    exits 1 'echo 2 2 1 | permkit compare ref --from one-line' 'standard input:1'
    exits 2 'permkit compare ref data --from one-line --ref-header' 'without --header'
    figures 'permkit compare ref data' .shared 0 '--from one-line' '--ranks' 'warning'
    never_said '--key'
}

@test "--ranks walks a list as convert does" {
    put ref '1\n2\n3\n'
    for list in '[+2, +3, +1]' '[2,,\n,3,\n1,]' ',2;3;1,,'; do
        put list "$list\n"
        gives 'permkit convert list' '2 3 1\n'
        figures 'permkit compare ref list --ranks' .kendall_distance 2
    done
    put list '[2,,3,1]\n'
    exits 1 'permkit convert list' "between the separators in '2,,3'"
    exits 1 'permkit compare ref list --ranks' "but found ''"
}
