#!/usr/bin/env bats
# How tables are read: delimiters, quotes, titles, headers, and lists beside them.

load ../common/harness

# swaps TOP ROW_A ROW_B OPTIONS [TEXT...]: a file with these parts, ordered by the list "b a".
swaps() {
    put ref 'b\na\n'
    put data "$1$2$3"
    gives "permkit reorder ref data $4" "$1$3$2" "${@:5}"
}

# refuses DATA OPTIONS TEXT...
refuses() {
    put ref 'b\na\n'
    put data "$1"
    exits 1 "permkit reorder ref data $2" "${@:3}"
}

@test "every usual delimiter, by name and by number" {
    for d in '\t' ';' ',' '|' '   '; do
        swaps "n${d}id\n" "1${d}a\n" "2${d}b\n" '-k id'
        swaps "n${d}id\n" "1${d}a\n" "2${d}b\n" '-k 2 --data-header'
        swaps '' "1${d}a\n" "2${d}b\n" '-k 2'
    done
    swaps 'n:id\n' '1:a\n' '2:b\n' '-k id -d :'
    swaps '' '  1 \ta x\n' '22 b\n' '-k 2 --data-delimiter space'
    exits 2 'permkit reorder ref data -d ::' 'one ASCII character'
}

@test "the first delimiter that splits evenly wins, but not through quotes" {
    swaps '' 'a;1,5\n' 'b;2,5\n' '-k 1'
    swaps '' 'a,1;5\n' 'b,2\n' '-k 1'
    swaps '' 'a,"x;y"\n' 'b,"p;q"\n' '-k 1'
    swaps '' 'a 1,2\n' 'b 3,4,5\n' '-k 1'
}

@test "rows leave as they came" {
    swaps '' '"a","p\nq ""r"""\n' 'b,  x\n' '-k 1'
    swaps 'v,id\r' '1, "a" \r' '5" disk,b\r' '-k id'
    swaps '' 'a,1\r\r\n' 'b,2\n' '-k 1'
    swaps '' 'a\t"5 inch\n' 'b\tx\n' '-k 1'
    swaps '' 'a\t"two\nlines"\n' 'b\t"x" y\n' '-k 1'
    swaps '' '"x y" "a"\n' '"z" b\n' '-k 2'
}

@test "a last row gets the file's line end, and blank rows are left out" {
    put ref 'b\r\n\r\na\r\n'
    put data '\r\nid,v\r\n,\r\na,1\r\n \r\n"",""\r\nb,2'
    gives 'permkit reorder ref data -k id' 'id,v\r\nb,2\r\na,1\r\n'
}

@test "files as Excel, R and PowerShell save them" {
    swaps '\xef\xbb\xbfStock, May\r\n\r\nID;kg\r\n' 'a;1,5\r\n' 'b;2,5\r\n' '-k id'
    swaps 'sep=;\nid;kg;;\n' 'a;1;;\n' 'b;2;;\n' '-k id'
    swaps '"","id"\n' '"1","a"\n' '"2","b"\n' '-k id'
    swaps '"n" "id"\n' '"1" 5 "a"\n' '"2" 6 "b"\n' '-k id'
    swaps '"id"\n' '"1" "a"\n' '"2" "b"\n' '-k id'
    swaps '#TYPE Tree\r\n"Id","N"\r\n' '"a","1"\r\n' '"b","2"\r\n' '-k id'
    gives 'iconv -t UTF-16 data | permkit reorder ref -k id >out && head -c 8 out' '\xef\xbb\xbf#TYPE'
}

@test "a title may mention the key's name" {
    swaps 'Trees by id\nid v\n' 'a 1\n' 'b 2\n' '-k id' 'warning: this is taken as the header'
    swaps 'id,,\nn,id,v\n' '1,a,x\n' '2,b,y\n' '-k id'
    swaps 'Export, id, May, "draft\nid,v\n' 'a,1\n' 'b,2\n' '-k id' 'warning: this is taken as the header'
    swaps '##format=4\n##contig=<ID=1,length=9>\n#CHROM\tID\n' 'a\tx\n' 'b\ty\n' '-k chrom'
    swaps 'one\n\nthree\n' 'a,1\n' 'b,2\n' '-k 1 --data-skip 3'
}

@test "a value that equals the key's name is no header" {
    swaps 'ID,language\n' 'a,en\n' 'b,id\n' '-k id'
    swaps 'id,v,w\n' 'a,1\n' 'b,id,2\n' '-k id'
}

@test "an exact name beats a loose one, and two alike are an error" {
    swaps 'ID,id\n' '1,a\n' '2,b\n' '-k id'
    swaps 'x,2024\n' '1,a\n' '2,b\n' '-k name:2024'
    swaps 'x,"p,q"\n' '1,a\n' '2,b\n' "-k '\"p,q\"'"
    refuses 'id,id\na,b\nb,a\n' '-k id' 'data:1: both column 1 and column 2'
    exits 2 'permkit reorder ref data -k 0' 'number from 1'
    exits 2 'permkit reorder ref data -k a,,b' "'a,,b'"
}

@test "a key of several columns" {
    put ref 'F2 1 0 0 1 -9\nF1  1 0 0 2 -9\n'
    put data 'FID\tIID\tbmi\nF1\t1\t22\nF2\t1\t31\n'
    gives 'permkit match ref data --ref-key 1,2 --data-key FID,IID' '2\n1\n'
    gives 'permkit match ref data --ref-key 1 --ref-key 2 -k FID -k IID' '2\n1\n'
    exits 1 'permkit match ref data -k FID,IID' '1 column in ref but 2 in data'
    put ref 'a,bc\nab,c\n,x\n'
    gives 'tac ref | permkit match ref -k 1,2' '3\n2\n1\n'
}

@test "a list beside a table, with or without a header" {
    put data 'city,n\nSan Jose,1\nKansas City,2\n"Paris, Texas",3\n'
    for list in 'Kansas City\nSan Jose\n' 'City\nKansas City\nSan Jose\n'; do
        put ref "$list"
        gives 'permkit match ref data -k city --extra drop' '2\n1\n' 'left out 1 row'
    done
    put ref '"city"\r\n"Kansas City"\r\n,,\r\n"San Jose"\r\n'
    gives 'permkit match ref data -k city --extra drop' '2\n1\n' 'warning: this empty row is left out'
    put ref 'Kansas City\nSan Jose\n'
    gives 'permkit match ref data -k 1 --data-header --extra drop' '2\n1\n' 'left out 1 row'
    put ref 'Paris, Texas\n'
    gives 'permkit match ref data -k city --extra drop' '3\n' 'left out 2 rows'
}

@test "a shared option does not eat a list's first key" {
    refuses 'id,v\na,1\nb,2\n' '-k 1 --header --extra drop' "ref:1: 'b'" '--ref-no-header'
    gives 'permkit match ref data -k 1 --header --ref-no-header' '2\n1\n'
    gives 'permkit match ref data -k 1 --header --ref-header --extra drop' '1\n' 'left out 1 row'
    refuses 'Title\na,1\nb,2\n' '-k 1 --skip 1 --extra drop' "ref:1: 'b'" '--ref-skip'
    put ref 'id\nen\n'
    put data 'id,language\nen,English\nid,Indonesian\n'
    exits 1 'permkit match ref data -k id --extra drop' "this list's header"
}

@test "an unknown column lists the ones that exist" {
    refuses 'id,weight\na,2\n' '-k name' "data:1: no column is named 'name'" "'id', 'weight'"
    refuses 'Title\nid;weight\na;2\n' '-k id,name' "data:2: no column is named 'name'"
    refuses 'a\nb\n' '--data-key name' "The only column is 'a'"
    refuses '' '--data-key name' 'no rows'
    refuses 'id,v\na,1\n' '-k id --no-header' '--no-header'
    exits 2 'permkit reorder ref data --header --no-header' 'contradict'
}

@test "a row without its key column" {
    refuses 'n,id\n1,a\n2\n3,b\n' '-k id' 'data:3: the key is in column 2' "'2'"
    refuses 'a\nb\n' '--data-key 2' 'data:1: the key is in column 2'
}

@test "uneven rows are fine under a name, and leave the delimiter in doubt under a number" {
    swaps 'id,v\n' 'a,1,2\n' 'b\n' '-k id'
    refuses 'a,1\nb,2,3\n' '-k 1' 'data:2: split at commas' '--data-delimiter'
    swaps '' 'a,1\n' 'b,2,3\n' '-k 1 -d ,'
}

@test "a quote that is never closed" {
    refuses 'id,v\na,"open\nb,x\n' '-k id' 'data:2: the quote'
    refuses 'id,v\na,"open\nb,"x"\n' '-k id --missing skip' 'data:2: the quote'
    refuses 'a,1\nb,"open' '-k 1' 'data:2: the quote'
}

@test "a fault far past the sample is still found" {
    { echo v && seq 100000 | sed 's/.*/r&,&/' && echo 7; } >data
    exits 1 'permkit match /dev/null data -k v --extra drop' 'data:100002:'
}

@test "memory follows the keys, not the rows" {
    skip_unless_memory_can_be_limited
    awk 'BEGIN { while (n++ < 1000) cell = cell "ten bytes\n"
                 for (i = 1; i <= 8000; i++) printf "%d,\"%s\"\n", i, cell }' >data
    seq 8000 -1 1 >ref
    gives "ulimit -d 49152; cat data | permkit reorder ref -k 1 -o out && permkit reorder <(seq 8000) out -k 1 | cmp - data" ''
}

@test "a row longer than any buffer" {
    long=$(head -c 1500000 /dev/zero | tr '\0' x)
    swaps 'id,v\n' "a,\"$long\"\n" "b,$long\n" '-k id'
}

@test "a later row is a better header only if it starts the table" {
    swaps 'id,state,note\n' 'a,WA\n' 'b,ID,y\n' '-k id'
    put data 'name,,\na,1,2\nName,3,4\nb,5,6\n'
    gives 'permkit match ref data -k name --extra drop' '3\n1\n' 'left out 1 row'
}

@test "a header after NumPy's comment mark" {
    swaps '# x y z\n' 'a 1 5\n' 'b 3 7\n' '-k x'
    gives "printf 'z\ny\n' | permkit reorder - data --columns" '# x z y\na 5 1\nb 7 3\n'
}

@test "R's short header with a blank last column, or with uneven rows" {
    swaps '"id"\t"note"\n' '"1"\ta\t\n' '"2"\tb\t\n' '-k id'
    refuses '"id" "n"\n"1" a 5 disk\n"2" b "x y"\n' '-k id' 'data:2:' 'one name short'
}

@test "a list saved with an empty column beside it" {
    put ref 'b,\na,\n'
    gives "printf 'v,id\n1,a\n2,b\n' | permkit match ref -k id" '2\n1\n'
}

@test "a shared --header does not eat a table's first row" {
    put ref 'F1 I1 0\nF2 I2 0\n'
    put data '#FID\tIID\nF2\tI2\nF1\tI1\n'
    exits 1 'permkit match ref data -k 1,2 --header --extra drop' 'ref:1:' '--ref-no-header'
}

@test "a reading that the files cannot settle is announced" {
    swaps 'id,v\n' 'a,1,\n' 'b,2,\n' '-k id' 'data:1: warning' 'start at column 1'
    put data 'id\tv\na\t"\nc\t"\nb\tz\n'
    gives 'permkit match ref data -k id' '2\n1\n' 'data:2: warning: quotes join'
    gives 'permkit match ref ref -k idd' '1\n2\n' "neither file has a column named 'idd'" 'warning'
    put data 'id,v\nb,1\na,2\n'
    gives 'permkit match ref data -k 1 --extra drop' '2\n3\n' \
        'data:1: warning: this looks like a header' '--data-header'
    gives '{ echo z9; cat ref; } | permkit match - data -k 1 --header' '1\n2\n' \
        "'z9' is taken as this list's header" '--ref-no-header' 'warning'
}

@test "an error says how each table was read" {
    refuses 'name,id\nSmith, J,b\nLee,a\n' '-k id' 'too many fields' \
        'data was read as split at commas, with a header on line 1, and the key in column 2.'
    refuses 'id,2024\nx,a\n' '-k 2024' 'name:'
}

@test "a message says how each file was split" {
    put ids 'b\nz\n'
    for reading in ';:semicolons' '|:bars'; do
        put table "n${reading%:*}id\n1${reading%:*}a\n2${reading%:*}b\n"
        exits 1 'permkit match ids table -k id' "split at ${reading#*:}"
    done
    put table 'n:id\n1:a\n2:b\n'
    exits 1 'permkit match ids table --data-key id --data-delimiter :' 'the given delimiter'
}

@test "an unknown column of a wide table lists only the first names" {
    put ids 'b\n'
    { seq -s , -f 'c%g' 300 && seq -s , 300; } >table
    exits 1 'permkit match ids table --data-key id' "'c1'" ' more.'
    exits 1 'echo title | cat - table | permkit match ids - --data-key id --data-skip 1' \
        'below the 1 line to skip'
}

@test "the parts of a long composite key do not run together" {
    long=$(printf 'x%.0s' {1..200})
    put ref "$long,xy\n${long}x,y\n"
    put data "${long}x,y\n$long,xy\n"
    gives 'permkit match ref data -k 1,2' '2\n1\n'
}

@test "a no-break space at either end of a key is trimmed" {
    put ref 'a\302\240\n\302\240b\n'
    put data 'b\na\n'
    gives 'permkit match ref data' '2\n1\n'
}

@test "a filled row keeps a key's line break inside quotes" {
    put ref 'id,n\n"a\nb",1\nc,2\n'
    put data 'id,v\nc,3\n'
    gives 'permkit reorder ref data -k id --missing fill -q' 'id,v\n"a\nb",NA\nc,3\n'
}
