#!/usr/bin/env bats
# permkit correlate. Real figures are SciPy's.

load ../common/harness

# matrix COMMAND EXPECTED [TEXT...]: with commas for tabs, and three digits.
matrix() {
    gives "$1 | awk -F '\t' -v OFS=, '{ for (i = 2; i <= NF; i++) if (NR > 1 && \$i != \"NA\") \$i = sprintf(\"%.3g\", \$i); \$1 = \$1 } 1'" "$2" "${@:3}"
}

@test "both methods, and their p-values" {
    put t 'x,y\n12,1\n2,4\n1,7\n12,1\n2,0\n7.5,-3\n'
    matrix 'permkit correlate t' ',x,y\nx,1,-0.371\ny,-0.371,1\n'
    matrix 'permkit correlate t --method spearman' ',x,y\nx,1,-0.448\ny,-0.448,1\n'
    matrix 'permkit correlate t --p-values | cut -f 1,3 | head -n 2' ',y\nx,0.322\n'
}

@test "text is skipped, gaps are left out pair by pair, and a constant gives NA" {
    put t ',name,x,y,z,c,\n0,p,1,9,1,5,\n1,q,2,7,NA,5,\n2,3,3,8,5,5,\n'
    matrix 'permkit correlate t' ',x,y,z,c\nx,1,-0.333,1,NA\ny,-0.333,1,-1,NA\nz,1,-1,1,NA\nc,NA,NA,NA,NA\n' \
        "skipped the column 'name'" 'skipped column 1'
    never_said 'column 7'
    put t 'x,y\n1,2\n2,high\n3,4\n'
    exits 1 'permkit correlate t' "t:3: 'high' is not a number"
    exits 1 "printf 'x,y\na,b\n' | permkit correlate" 'no column holds numbers'
    exits 1 'permkit correlate /dev/null' '/dev/null'
}

@test "--select, by name or number, finds the header" {
    put t 'Trees\nname,"a,b",2024,z\np,1,9,1\nq,2,7,3\n'
    gives "permkit correlate t --select 'name:2024,\"a,b\"'" '\t2024\ta,b\n2024\t1\t-1\na,b\t-1\t1\n'
    matrix 'permkit correlate t --skip 1 --select 4' ',z\nz,1\n'
    exits 1 'permkit correlate t --select z,w' "no column is named 'w'"
    exits 1 'permkit correlate t --select z,5' "no column '5'"
    exits 1 'permkit correlate t --select z,name' "'p' is not a number"
    exits 2 'permkit correlate t --select z,' '--select takes'
}

@test "headers that are absent or short, and uneven rows" {
    put t '1.5,9\n2.5,7\n3.5,8\n'
    exits 1 'permkit correlate t --strict' '--no-header'
    matrix 'permkit correlate t --no-header --strict' ',1,2\n1,1,-0.333\n2,-0.333,1\n'
    put t '"x" "y"\n"1" 5 2\n"2" 4 3\n'
    matrix 'permkit correlate t --strict' ',x,y\nx,1,-1\ny,-1,1\n'
    put t 'x\ty\n1\t5\t2\n2\t4\t3\n'
    exits 1 'permkit correlate t --strict' '--row-names'
    exits 1 "printf 'x y z\n1 2 3\n4 5\n7 8 9\n' | permkit correlate" 'input:3' '2 fields'
}

@test "decimal commas are never split without a word" {
    put t 'x;y\n1,5;9,1\n2,25;7,2\n'
    matrix 'permkit correlate t --strict' ',x,y\nx,1,-1\ny,-1,1\n'
    put t '1,5 9,1\n2,25 7,2\n'
    exits 1 'permkit correlate t --no-header --strict' '--decimal comma'
    matrix 'permkit correlate t --no-header --decimal comma --strict' ',1,2\n1,1,-1\n2,-1,1\n'
    put t 'x\n1,5\n2,25\n'
    matrix 'permkit correlate t' ',x\nx,1\n' 'taken as parts of numbers' 'warning'
    put t '1,9\n2,7\n'
    matrix 'permkit correlate t --no-header --strict' ',1,2\n1,1,-1\n2,-1,1\n'
}

@test ".npy in and out" {
    printf '1 2 3\n2 1 3\n3 1 2\n' | permkit convert --each -o m.npy
    matrix 'permkit correlate m.npy --select 3,1' ',3,1\n3,1,-0.816\n1,-0.816,1\n'
    exits 1 'permkit correlate m.npy --select x' '3 columns'
    gives "printf 'x,y\n1,2\n2,1\n' | permkit correlate -o r.npy; tail -c 32 r.npy | od -An -tf8 | xargs" '1 -1 -1 1\n'
    grep -q "'<f8'.*(2, 2)" r.npy
}

@test "names stay text in the table and the heat map" {
    put t '"a\tb",<i>&\n1,2\n2,1\n'
    gives 'permkit correlate t -d , --plot p.svg | head -n 1' '\t"a\tb"\t<i>&\n'
    grep -q '&lt;i&gt;&amp;' p.svg
    exits 1 'permkit correlate t -d , --plot gone/p.svg' 'gone/p.svg'
}

@test "rising numbers pass for names only if they count, or are years" {
    exits 1 "printf '10,25,30\n20,99,1\n30,51,2\n' | permkit correlate --strict" '--no-header'
    gives "printf '1990,2000,2020\n20,99,1\n30,51,2\n' | permkit correlate --strict | head -n 1" '\t1990\t2000\t2020\n'
    for option in '--against 3' '--exclude 3'; do
        exits 0 "printf '0,1,2\n20,99,1\n30,51,2\n' | permkit correlate $option --strict -o out"
        exits 1 "printf '0,5,2\n20,99,1\n30,51,2\n' | permkit correlate $option --strict" '--no-header'
    done
    exits 1 "printf 'a,2020\n1,5\n2,3\n' | permkit correlate --select a,2020" 'name:'
}

# shellcheck disable=SC2016 # the dollars are prices
@test "a first row of numbers is in doubt however they are written" {
    for row in '$5;$7' '5 €;7 €' '1 500;2 500' '−5;−7' '0x1f;0x2f'; do
        put t "$row\n1;4\n2;3\n"
        exits 1 'permkit correlate t --strict' 't:1: this holds numbers' '--no-header'
    done
    put t '$5;$7\n$1;$4\n$2;$3\n'
    matrix 'permkit correlate t --no-header' ',1,2\n1,1,0.333\n2,0.333,1\n'
    put t 'price $;5 days\n$1;4\n$2;3\n'
    matrix 'permkit correlate t' ',price $,5 days\nprice $,1,-1\n5 days,-1,1\n'
}

@test "many rows give one result, and the first uneven one is named, on any number of threads" {
    seq 60000 | awk 'BEGIN { print "x y z" } { print $1, -$1, $1 / 8 }' >t
    sed '50000s/$/ 1/; 20000s/ [^ ]*$//' t >uneven
    for threads in 1 3; do
        matrix "permkit correlate t --threads $threads" ',x,y,z\nx,1,-1,1\ny,-1,1,-1\nz,1,-1,1\n'
        exits 1 "permkit correlate uneven --threads $threads" 'uneven:20000: this row has 2 fields'
    done
}

@test "a padded title, or a first row with one number, is no sure header" {
    put t 'Report,,,\n1,2,3,4\n2,1,4,3\n'
    exits 1 'permkit correlate t --strict' 'lacks names' '--skip N'
    exits 0 'permkit correlate t --header -o out'
    put t '1,2,3\n3,4,1\n5,1,1\n'
    exits 1 'permkit correlate t --strict' '--no-header'
    put t 'a,0\nb,1\nc,2\n'
    exits 1 'permkit correlate t --strict' '--no-header'
}

# pairs COMMAND EXPECTED [TEXT...]: the rows below the header, with five digits.
pairs() {
    gives "$1 | awk -F '\t' 'NR > 1 { for (i = 4; i <= NF; i++) if (\$i != \"NA\") \$i = sprintf(\"%.5g\", \$i); \$1 = \$1; print }'" "$2" "${@:3}"
}

put_gaps() {
    put t 'a,b,c,k\n1,2,8,5\n2,1,,5\n3,4,5,5\n4,3,6,5\n5,6,NA,5\n6,5,3,5\n7,8,1,5\n8,7,2,5\n'
}

@test "--long gives each pair once, with q among those that have a p" {
    put_gaps
    gives 'permkit correlate t --long | sed -n 1p' 'a\tb\tn\tkendall_tau\tp\tq\n'
    gives 'permkit correlate t --long --method spearman -q | sed -n 1p' 'a\tb\tn\tspearman_rho\tp\tq\n'
    pairs 'permkit correlate t --long' 'a b 8 0.71429 0.014137 0.021205\na c 6 -0.73333 0.055556 0.055556
a k 8 NA NA NA\nb c 6 -1 0.0027778 0.0083333\nb k 8 NA NA NA\nc k 6 NA NA NA\n'
    pairs 'permkit correlate t --long --against c --exclude k' \
        'a c 6 -0.73333 0.055556 0.055556\nb c 6 -1 0.0027778 0.0055556\n'
    exits 1 'permkit correlate t --long --select a' "only 'a'"
    exits 1 'permkit correlate t --long --select a,b,1' 'twice'
    exits 2 'permkit correlate t --long --p-values' 'without --p-values'
    exits 2 'permkit correlate t --long -o r.npy' '.npy'
    put t '"a\tb",c\n1,2\n2,1\n'
    gives 'permkit correlate t -d , --long --plot p.svg | sed 1d' '"a\tb"\tc\t2\t-1\t1\t1\n'
    grep -q '>-1.00<' p.svg
}

@test "--min-pairs gives NA to a pair with fewer rows, which then is no test" {
    put_gaps
    pairs 'permkit correlate t --long --exclude k --min-pairs 7' \
        'a b 8 0.71429 0.014137 0.014137\na c 6 NA NA NA\nb c 6 NA NA NA\n'
    matrix 'permkit correlate t --select b,c --min-pairs 6' ',b,c\nb,1,-1\nc,-1,1\n'
    matrix 'permkit correlate t --select b,c --min-pairs 7' ',b,c\nb,1,NA\nc,NA,NA\n'
}

@test "--against sets the other columns down, and these across" {
    put_gaps
    matrix 'permkit correlate t --against c,A' ',c,a\nb,-1,0.714\nk,NA,NA\n'
    matrix 'permkit correlate t --against c --against 1 --select b,c --p-values' ',c,a\nb,0.00278,0.0141\n'
    gives 'permkit correlate t --against c --select k,b,a -o r.npy --plot p.svg; tail -c 16 r.npy | od -An -tf8 -N 8 | xargs' '-1\n'
    grep -q '(3, 1)' r.npy
    gives "grep -o 'M[0-9 ]*h1\|>[abck]<' p.svg | xargs" '>k< >c< >b< >a< M0 0h1 M0 1h1 M0 2h1\n'
    printf '1 2 3\n2 1 3\n3 1 2\n' | permkit convert --each -o m.npy
    matrix 'permkit correlate m.npy --against 1 --exclude 2' ',1\n3,-0.816\n'
    exits 1 'permkit correlate t --against c,3' 'twice'
    exits 1 'permkit correlate t --against c --exclude 3' 'both --against and --exclude'
    exits 1 'permkit correlate t --against c --select c' 'is left beside'
    exits 1 'permkit correlate t --against c,z' "no column is named 'z'"
    exits 1 'permkit correlate t --no-header --against c' "no column 'c'" 'numbered from 1'
    put t 'x,name\n1,p\n2,q\n'
    exits 1 'permkit correlate t --against name' "'p' is not a number" '--na'
    never_said '--exclude'
}

@test "--exclude leaves columns unread, and a word names it" {
    put t 'age,name,ticket,fare\n22,p,A/5,7.2\n38,q,1759,71.3\n26,r,3101,7.9\n'
    exits 1 'permkit correlate t' "--na 'A/5'" "'ticket' out, give --exclude 3"
    matrix 'permkit correlate t --exclude 3,ticket --exclude name' ',age,fare\nage,1,1\nfare,1,1\n'
    matrix 'permkit correlate t --select fare,ticket --exclude ticket' ',fare\nfare,1\n'
    exits 1 'permkit correlate t --exclude age,ticket,fare' 'is left after --exclude'
    exits 1 'permkit correlate t --exclude 5' "no column '5'"
    exits 2 'permkit correlate t --exclude age,' '--exclude takes'
}

@test "an exact name beats a loose one, and a repeated name is an error" {
    put t 'x,X,y,y, Z\n1,2,1,2,1\n2,1,2,1,2\n'
    matrix 'permkit correlate t --exclude X,3,z' ',x,y\nx,1,-1\ny,-1,1\n'
    exits 1 'permkit correlate t --exclude x,y' 'both column 3 and column 4'
    put t '"x" "y" "z"\n"1" 5 2 1\n"2" 4 3 0\n'
    matrix 'permkit correlate t --against y --exclude z' ',y\nx,-1\n'
}

@test "a long list has the matrix's figures, on any number of threads" {
    permkit random 150 --count 12 --seed 1 -o m.npy
    permkit correlate m.npy | awk 'NR > 1 { for (i = NR + 1; i <= NF; i++) print $1 "\t" i - 1 "\t" $i }' >expected
    for threads in 1 3; do
        permkit correlate m.npy --long --threads $threads | sed 1d | cut -f 1,2,4 | cmp - expected
    done
}

@test "one column against 100,000 needs memory only for those pairs" {
    skip_unless_memory_can_be_limited
    { seq -s , -f 'g%g' 100001 && permkit random 100001 --count 4 --seed 1 | tr ' ' ,; } >t
    seq -s , -f 'g%g' 2 10001 >names
    gives "ulimit -v 400000; permkit correlate t --against g1 --exclude \$(cat names) --long --threads 2 | wc -l" '90001\n'
}

@test "a Spearman p-value that is printed from fewer than ten rows gets a note" {
    seq 10 | awk 'BEGIN { print "x,y,z" } { print $1 "," $1 * 7 % 11 "," ($1 > 1 ? $1 * 3 % 11 : "") }' >t
    call='permkit correlate t --method spearman --strict -o out'
    exits 0 "$call --p-values" 'note' 'has only 9'
    exits 0 "$call --long" 'note' 'has only 9'
    for options in '' '--long -q' '--long --exclude z' '--long --min-pairs 10' '--long --method kendall'; do
        exits 0 "$call $options"
    done
}

@test "a name never finds the header below a row that is as full" {
    put t ',s1,s2\ng1,1,2\ng2,2,5\n'
    for option in --select --against --exclude; do
        exits 1 "permkit correlate t $option g1,g2" "t:1: no column is named 'g1'" "'s1', 's2'" '--skip 1'
    done
    put t 'Trees,May\nx,y\n1,2\n2,1\n'
    exits 1 'permkit correlate t --select x' 'Line 2 has that name'
    matrix 'permkit correlate t --select x --skip 1' ',x\nx,1\n'
    put t '# by Ann, in May\nx,y\n1,2\n2,1\n'
    matrix 'permkit correlate t --select x' ',x\nx,1\n' 'warning' '--skip 1'
}

@test "records are refused by their name" {
    put t.jsonl '{"a": 1, "b": [2, 5, 1]}\n{"a": 2, "b": [1, 6, 1]}\n'
    for call in 't.jsonl' '<t.jsonl' 't.jsonl --select a,b' 't.jsonl --format jsonl'; do
        exits 1 "permkit correlate $call" 'this is JSON Lines' '@csv'
        never_said 'skipped'
    done
    exits 1 "printf '>a\nAC\n' | permkit correlate --format fasta" 'this is fasta'
}

@test "a row's label, or a name made of digits, is not taken quietly" {
    put t 's1\ts2\ts3\ng1\t1\t2\t7\ng2\t2\t5\t3\ng3\t4\t1\t1\n'
    exits 1 'permkit correlate t --exclude g1 --strict' 'holds numbers, but is taken as the header'
    put t 'id,1,2,3\n1,2,3,4\n2,1,5,3\n3,4,4,1\n'
    exits 1 'permkit correlate t --exclude id --against 2 --strict' 'column 3 has that name' 'name:2'
    gives 'permkit correlate t --exclude id --against name:2 --strict | cut -f 1' '\n1\n3\n'
    gives 'permkit correlate t --select 2 --select id' '\tid\nid\t1\n' 'only the last --select'
    put t '{ "a": 1, "b": 2 }\n{ "a": 2, "b": 1 }\n'
    exits 1 'permkit correlate t' 'JSON Lines'
}
