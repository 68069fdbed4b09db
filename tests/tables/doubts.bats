#!/usr/bin/env bats
# Guesses that are spoken, the options that settle them, and the files that need none.

load ../common/harness

# doubts COMMAND OUTPUT OPTION: gives OUTPUT with a warning that names OPTION, and nothing under --strict.
doubts() {
    gives "$1" "$2" 'warning' "$3"
    exits 1 "$1 --strict" "$3"
}

# surely COMMAND OUTPUT [TEXT...]
surely() {
    gives "$1 --strict" "$2" "${@:3}"
}

@test "a header below a full row, or below another table" {
    put ref 'es\nde\n'
    put data 'code,language\nfr,French\nid,Indonesian\nde,German\nes,Spanish\n'
    doubts 'permkit match ref data -k id' '2\n1\n' '--data-skip 2'
    surely 'permkit match ref data -k id --data-skip 2' '2\n1\n'
    put data ',code,language\n0,id,Indonesian\n1,de,German\n2,es,Spanish\n'
    doubts 'permkit match ref data -k id' '2\n1\n' '--data-skip 1'
    put data '[A]\nid,x\nde,1\n\n[B]\nid,y,z\nes,1,2\nde,3,4\n'
    doubts 'permkit match ref data -k id' '1\n2\n' '--data-skip 5'
    put data 'n id kg\nr1 es id a, b\nr2 de de 1,5 x\n'
    exits 1 'permkit compare data data -k id --strict' 'could start a table'
    put data 'Samples of March,,\n,,\nid,x,y\nde,1,2\nes,3,4\n,,\n'
    surely 'permkit match ref data -k id' '2\n1\n'
}

@test "a title that has the key's name, and is as wide as a row" {
    put ref 'b\na\n'
    put data 'Sorted by id\nn kg id\nx y a\nx y b\n'
    doubts 'permkit match ref data -k id --extra drop' '3\n2\n' '--data-skip 1'
}

@test "a file is a list wherever the line that shows it stands" {
    put data 'city,n\nSan,1\nSan Jose,2\n'
    { yes 'La Paz' | head -n 600 && echo 'San Jose'; } >ref
    gives 'permkit match ref data -k 1 --data-header --missing fill --extra drop --duplicates first | tail -n 2' 'NA\n2\n' \
        'filled in for 600 keys' 'left out 1 row'
}

@test "a header that is one field short" {
    put ref 'B\nA\n'
    put data 'id v\nr1 A 5\nr2 B 6\n'
    doubts 'permkit match ref data -k id' '2\n1\n' '--data-row-names'
    surely 'permkit match ref data -k id --row-names' '2\n1\n'
    surely 'permkit match ref data --data-key 2 --data-header' '2\n1\n'
    put data 'id when\nA 2020-01-01 10:00\nB 2020-01-02 10:00\n'
    surely 'permkit match ref data -k id --no-row-names' '2\n1\n'
    put data '"id","v"\n"1","A",""\n"2","B",""\n'
    surely 'permkit match ref data -k id' '2\n1\n'
    exits 2 'permkit match ref data --row-names --no-row-names' 'contradict'
}

@test "a row with too many fields, or too few between spaces" {
    put ref 'a\nb\nc\n'
    put data 'name,old,id\nAnn,x,a\nLee, Bo,b,y\nCy,z,c\n'
    doubts 'permkit match ref data -k id' '1\n2\n3\n' 'data:3'
    surely 'permkit match ref data -k id --quotes double' '1\n2\n3\n'
    put data 'id,name\na,Ann\nb,Lee, Bo\nc,Cy\n'
    surely 'permkit match ref data -k id' '1\n2\n3\n'
    put data 'note id old\n a b\n b a\nx c z\n'
    doubts 'permkit match ref data -k id' '2\n1\n3\n' 'single-space'
    surely 'permkit match ref data -k id --data-delimiter single-space' '1\n2\n3\n'
    surely "permkit match ref data -k id --data-delimiter ' '" '2\n1\n3\n'
}

@test "a long row is found far past the sample" {
    { echo n,id && seq 100000 | sed 's/.*/x,&/' && echo 'x,y,0'; } >data
    exits 1 'permkit match /dev/null data -k id --extra drop --strict' 'data:100002:' '--data-quotes'
}

@test "bars inside ids" {
    put data 'AB|7 0.9\nCD|8 0.5\n'
    doubts "printf 'CD\nAB\n' | permkit match - data -k 1" '2\n1\n' '--data-delimiter'
    surely "printf 'CD|8\nAB|7\n' | permkit match - data -k 1 --data-delimiter space" '2\n1\n'
    put data 'AB | 7\nCD | 8\n'
    surely "printf '8\n7\n' | permkit match - data --data-key 2" '2\n1\n'
}

@test "empty rows, where positions count" {
    put ref 'c\na\n'
    put data 'id,v\na,1\n,\n\nc,3\n,\n'
    doubts 'permkit match ref data -k id' '2\n1\n' '--data-empty-rows'
    surely 'permkit match ref data -k id --empty-rows drop' '2\n1\n'
    surely 'permkit match ref data -k id --empty-rows keep --extra drop' '3\n1\n' 'left out 2 rows'
    surely 'permkit reorder ref data -k id' 'id,v\nc,3\na,1\n'
    put data 'a\n\nc\n'
    surely 'permkit match ref data' '2\n1\n'
    doubts 'echo 2 1 | permkit apply - data' 'c\na\n' '--empty-rows'
    surely 'echo 3 1 2 | permkit apply - data --empty-rows keep' 'c\na\n\n'
    exits 1 'echo 3 1 2 | permkit apply - data --empty-rows drop' 'has 2 rows'
}

@test "a footer" {
    put ref 'B\nA\n'
    put data 'n,id\n1,A\n2,B\n\nSource: survey\nPrinted in May\n'
    exits 1 'permkit reorder ref data -k id' 'data:5:' '--data-footer 2'
    surely 'permkit reorder ref data -k id --data-footer 2' 'n,id\n2,B\n1,A\n\nSource: survey\nPrinted in May\n'
    exits 1 'permkit reorder ref data -k id --footer 2' "this list's footer" '--ref-footer'
    put data 'id,n\nA,1\nB,2\nTotal,3\n,\n'
    exits 1 'permkit reorder ref data -k id' 'give --data-footer 1'
    surely 'permkit reorder ref data -k id --data-footer 1' 'id,n\nB,2\nA,1\nTotal,3\n,\n'
    put data 'id,n\nA,1\nB,2\nSource: survey\n'
    doubts 'permkit reorder ref data -k id --extra drop' 'id,n\nB,2\nA,1\n' '--data-footer 1'
    surely 'permkit reorder ref data -k id --extra drop --footer 0' 'id,n\nB,2\nA,1\n' 'left out 1 row'
    put data 'id,n\nA,1\nB\n'
    surely 'permkit reorder ref data -k id' 'id,n\nB\nA,1\n'
}

@test "a second row of the header" {
    put ref 'B\nA\n'
    put data 'id\tday\n#types\tnumeric\nA\t1\nB\t2\n'
    exits 1 'permkit reorder ref data -k id' '--data-header-rows 2'
    doubts 'permkit match ref data -k id --extra drop' '3\n2\n' '--data-header-rows 2'
    surely 'permkit reorder ref data -k id --data-header-rows 2' 'id\tday\n#types\tnumeric\nB\t2\nA\t1\n'
    put data 'group\tx\nid\tday\nA\t1\nB\t2\n'
    surely 'permkit match ref data -k id --data-header-rows 2' '2\n1\n'
    exits 1 'permkit match ref data -k id --data-header-rows 1' "no column is named 'id'"
    exits 1 'permkit match ref data -k id --header-rows 2' "this list's header"
}

@test "labels above columns" {
    put ref 'B1\nB2\nA1\nA2\n'
    put data 'Counts\n,ctl,,trt,\ngene,A1,A2,B1,B2\ng,1,2,3,4\n'
    exits 1 'permkit reorder ref data --columns --strict' '--data-skip 1 --data-header-rows 2'
    surely 'permkit reorder ref data --columns --data-skip 1 --data-header-rows 2' \
        'Counts\n,trt,,ctl,\ngene,B1,B2,A1,A2\ng,3,4,1,2\n'
    surely 'permkit match ref data --columns' '3\n4\n1\n2\n'
    put data 'x,y\ngene,A1,A2,B1,B2\ng,1,2,3,4\n'
    exits 1 'permkit reorder ref data --columns --data-header-rows 2' 'data:1: this row of the header has 2'
}

@test "a first column of numbers" {
    put ref 'S3\nS2\n'
    put data 'S1,S2,S3\n10,20,30\n4,5,6\n'
    doubts 'permkit reorder ref data --columns' 'S1,S3,S2\n10,30,20\n4,6,5\n' '--keep 0'
    surely 'permkit reorder ref data --columns --keep 0 --extra drop' 'S3,S2\n30,20\n6,5\n' "'S1'" '--keep'
    put data 'n,S2,S3\n4,20,30\n10,5,6\n'
    surely 'permkit reorder ref data --columns' 'n,S3,S2\n4,30,20\n10,6,5\n'
}

@test "the name after --keep finds the header" {
    put data '#1.2\t\t\t\n1\t2\t\t\nName\tAbout\t1\t2\ng\tna\t11\t12\n'
    surely "printf '2\n1\n' | permkit reorder - data --columns --keep About" \
        '#1.2\t\t\t\n1\t2\t\t\nName\tAbout\t2\t1\ng\tna\t12\t11\n'
}

# ruled TOP ROW_A ROW_B BOTTOM KEY_NUMBER
ruled() {
    put ref 'B\nA\n'
    put data "$1$2$3$4"
    surely 'permkit reorder ref data -k id' "$1$3$2$4"
    surely "permkit reorder ref data -k $5" "$1$3$2$4"
    surely 'echo 2 1 | permkit apply - data' "$1$3$2$4"
    gives 'permkit compare ref data -k id --strict | grep -e shared -e tau' 'shared: 2\nkendall_tau: -1\n'
}

@test "psql, MySQL and Markdown" {
    ruled ' id | n\n----+---\n' ' A  | "\n' ' B  | "\n' '(2 rows)\n\n' 1
    ruled ' id\n----\n' ' A\n' ' B\n' '(2 rows)\n\nTime: 0.3 ms\n' 1
    ruled '+----+---+\n| id | n |\n+----+---+\n' '| A  | 1 |\n' '| B  | 2 |\n' '+----+---+\n2 rows in set (0.00 sec)\n' 2
    ruled '| n | id |\n|:-:|-|\n' '| 1 | A |\n' '| 2 | B |\n' '' 3
    ruled 'id  n\n--- ---\n' 'A   1\n' 'B   2\n' '' 1
}

@test "rules move with their columns, and a filled row keeps the box" {
    put data '+---+---+----+\n| g | a | bb |\n+---+---+----+\n| x | 1 | 22 |\n+---+---+----+\n'
    surely "printf 'bb\na\n' | permkit reorder - data --columns" \
        '+---+----+---+\n| g | bb | a |\n+---+----+---+\n| x | 22 | 1 |\n+---+----+---+\n'
    gives "echo y | permkit reorder - data -k g --missing fill --extra drop | sed -n 4p" '|y|NA|NA|\n' \
        'warning: none of its keys'
}

@test "a rule that the other file has as a key is a row" {
    put ref 'a\n---\n'
    put data 'id\n---\na\n'
    surely 'permkit match ref data -k id' '2\n1\n'
    put ref 'a\n-\n'
    put data '| id |\n|---|\n| a |\n| - |\n'
    surely 'permkit match ref data -k id' '1\n2\n'
    put data 'b\n---\na\n'
    surely 'tac data | permkit match - data' '3\n2\n1\n'
}

@test "apply still takes rules as rows if only that fits" {
    put data '| a |\n|---|\n| b |\n'
    doubts 'echo 3 2 1 | permkit apply - data' '| b |\n|---|\n| a |\n' 'rules'
}

@test "sep=, escaped quotes, and plain quotes" {
    put ref 'B\nA\n'
    put data 'sep=~\nid~v\nA~1,2\nB~2,3\n'
    surely 'permkit reorder ref data -k id' 'sep=~\nid~v\nB~2,3\nA~1,2\n'
    surely 'permkit match ref data -k 1 --data-header' '2\n1\n'
    put data '"note" "old" "id"\n"5\\" disk" "B" "A"\n"3\\" disk" "A" "B"\n'
    surely 'permkit match ref data -k id' '2\n1\n'
    put keys 'A\nB\nx"\n'
    gives 'permkit reorder keys data -k id --missing fill | tail -n 1' 'NA NA "x\\""\n' 'filled in for 1 key'
    put data 'id\ttext\nA\t"Stop\nB\tgo"\n'
    surely 'permkit reorder ref data -k id --quotes none' 'id\ttext\nB\tgo"\nA\t"Stop\n'
    exits 1 "printf 'A\nB\nx\ty\n' | permkit reorder - data -k id --quotes none --missing fill" 'cannot be a field'
    put keys 'id,n\nA,1\nB,2\n"x\t",3\n'
    exits 1 'permkit reorder keys data -k id --data-quotes none --missing fill' 'cannot be a field'
}

@test "repeats among dropped rows, and what fills a row" {
    put ref 'A\nB\n'
    put data 'id,s\nz,2\nA,3\nz,4\n'
    surely 'permkit reorder ref data -k id --extra drop --missing fill --fill -9' 'id,s\nA,3\nB,-9\n' \
        'filled in for 1 key' 'left out 2 rows'
    surely "permkit reorder ref data -k id --extra drop --missing fill --fill 'a,b'" 'id,s\nA,3\nB,"a,b"\n' \
        'filled in for 1 key' 'left out 2 rows'
    surely "permkit match ref data -k id --extra drop --missing fill --fill ''" '2\n\n' \
        'filled in for 1 key' 'left out 2 rows'
    exits 1 'permkit reorder ref data -k id --extra append --missing skip' 'repeated'
    exits 2 'permkit reorder ref data --fill 0' '--missing fill'
    put data '"id" "v"\n"r1" "A" 5\n'
    surely 'permkit reorder ref data -k id --missing fill' '"id" "v"\n"r1" "A" 5\nB B NA\n' \
        'filled in for 1 key'
}

@test "CR CR LF ends one line everywhere" {
    put data 'b\r\r\na\r\r\n'
    surely 'permkit concat-sort data' 'a\r\r\nb\r\r\n'
    surely 'echo 2 1 | permkit apply - data' 'a\r\r\nb\r\r\n'
    exits 1 'echo b | permkit match - data' 'data:2:'
}

@test "inspect shows a reading, and the options that repeat it" {
    put data 'Exported\n"id";"kg"\n"1";"A";1,5\n"2";"B";2,5\nTotal\n'
    gives 'permkit inspect data -k id --footer 1' "format: text\ndelimiter: ;\nquotes: double\ntitle_lines: 1
header_rows: 1\ncolumns: 3\nitems: 2\nfooter_lines: 1\nnames: 'id' 'kg'\nfirst_keys: 'A' 'B'
options: --format text --key id --skip 1 --footer 1 --delimiter ';' --quotes double --header-rows 1 --row-names --empty-rows drop\n"
    put data 'a b\nc d\n'
    gives "permkit inspect data --json | jq -c '[.delimiter, .columns, .items, .first_keys]'" '["space",2,2,["a b","c d"]]\n'
    exits 1 'permkit inspect data -k id --strict' "no column is named 'id'"
}

@test "shuffle has no size to confirm its rows" {
    exits 1 "printf 'x,y\n1,2\n3,4\n,\n' | permkit shuffle --header --seed 3 --strict" '--empty-rows'
    exits 1 "printf '0,1\n0.5,1.5\n2.5,3.5\n' | permkit shuffle --seed 3 --strict" '--header'
    exits 1 'seq 4 | permkit shuffle --seed 3 --footer 9' 'only 4 are left'
    exits 1 'seq 4 | permkit shuffle --seed 3 --header-rows 9' 'only 4 are left'
}

@test "ruled tables whose lines are not their rows" {
    exits 1 "printf ' id | n\n----+---\n b  | x+\n    | y\n a  | 3\n(2 rows)\n' | permkit shuffle --seed 1 --strict" 'count is lower'
    exits 1 "printf '+---+\n| n |\n+===+\n| 1 |\n+---+\n| 2 |\n+---+\n' | permkit shuffle --seed 1 --strict" 'is a rule'
    put data '# Title\n\n| n | id |\n|---|---|\n| x \\| y | b |\n| 2 | a |\n'
    gives 'echo 2 1 | permkit apply - data | tail -n 1' '| x \\| y | b |\n' 'title'
    exits 1 'tr -d "#" <data | permkit apply <(echo 2 1)' '--skip 2'
    surely "printf 'a\nb\n' | permkit match - data -k id" '2\n1\n'
}

@test "a filled row is quoted as R needs it" {
    put ref "O'B\n"
    gives "printf '\"id\"\n\"1\" \"a\"\n' | permkit reorder ref -k id --missing fill --extra drop" "\"id\"\n\"O'B\" \"O'B\"\n" \
        'warning: none of its keys'
}

@test "a table with a bad row is not quietly taken as a list" {
    put ref 'La Paz\n'
    put data 'id\nn\tid\n\tLima\n\tLa Paz\nEnd of the list\n'
    doubts 'permkit match ref data -k id --extra drop' '3\n' '--data-delimiter none'
    surely 'permkit match ref data -k id --extra drop --data-delimiter none' '3\n' 'left out 3 rows'
    exits 1 'permkit match ref data --data-key id' 'only 1 field'
    surely 'permkit match ref data -k id --extra drop --data-footer 1 --data-skip 1' '2\n' 'left out 1 row'
}

@test "quotes that join the only two rows" {
    put data 'id\tx\ty\tz\na\t1\t2\t"\nb\t"\t3\t4\n'
    exits 1 'permkit compare data data -k id --strict' '--ref-quotes none'
}

# shellcheck disable=SC2016 # the dollars are prices
@test "a price or a spaced number is no evidence of units, or of a footer" {
    put units 'firm,staff,sales\nunit,persons,$000\na,1,9\nb,2,8\nc,3,7\n'
    doubts 'permkit match units units -k firm' '1\n2\n3\n4\n' '--ref-header-rows 2'
    put prices 'id,price,phone\na,Free,unlisted\nb,$5,612 345 678\nc,$6,612 345 679\n'
    surely 'permkit match prices prices -k id' '1\n2\n3\n'
    put symbols 'name value\nfoo 0x10\nbar 0x20\nbaz 0x30\nqux undefined\n'
    gives 'seq 4 | permkit apply - symbols --header | cmp - symbols' ''
}

@test "-nan, as C prints it, is a gap like NaN" {
    for gap in NaN -nan; do
        put t "id,v\nname,metres\nb,$gap\nc,1\nd,2\n"
        doubts 'permkit match t t -k id' '1\n2\n3\n4\n' '--ref-header-rows 2'
    done
}
