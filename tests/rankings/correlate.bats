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
