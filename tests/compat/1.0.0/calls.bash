# shellcheck shell=bash
# Calls that release 1.0.0 answered rightly. calls.txt has its answers.

put() {
    printf '%b' "$2" >"$1"
}

# The three problems
put inversions '5 0 1 3\n2 1 0\n'
put championship '5\ndinamom\nab\namkar\nabab\nb\n'
put cards '4\naaa bbb\nvvv aaa\nbbb vvv\naaa aaa\n'
put wrong '1 2 3 4 5\n'
for problem in inversions championship cards; do
    call "permkit solve $problem $problem | tee answer"
    call "sed 's/\$/\\r/' $problem | permkit solve $problem"
    call "permkit solve $problem $problem -o answer.npy && cksum <answer.npy"
    call "permkit solve $problem wrong"
    call "permkit solve $problem </dev/null"
    call "permkit validate $problem $problem"
    call "sed 's/\$/ /' $problem | permkit validate $problem"
    call "permkit check $problem $problem answer answer report && cat report"
    call "tac answer | rev | permkit check $problem $problem -"
    call "echo x | permkit check $problem $problem -"
    call "permkit check $problem $problem answer wrong"
    call "permkit generate $problem --seed 1 | permkit solve $problem | cksum"
done
for shape in inversions:random inversions:identity inversions:reversal inversions:rotation \
    inversions:middle inversions:lines championship:random championship:prefixes \
    championship:powers championship:fibonacci championship:late championship:equal \
    cards:random cards:cycle cards:sorted cards:shared-prefix cards:shared-suffix \
    cards:padded cards:repeated cards:equal; do
    for size in 1 1000; do
        call "permkit generate ${shape%:*} --shape ${shape#*:} --size $size --seed 7 | cksum"
    done
done

# Permutations
put perm '5 9 1 8 2 6 4 7 3\n'
for form in one-line cycles inversion-table lehmer rank; do
    call "permkit convert perm --to $form | tee $form"
    call "permkit convert $form --from $form --size 9 --base 1"
    call "permkit invert $form --from $form --size 9"
    call "permkit power -3 $form --from $form --size 9"
    call "permkit compose $form $form --from $form --size 9 --to cycles"
    call "permkit stats $form --from $form --size 9 --json"
    for size in 1 8 64 65 3000; do
        call "permkit random $size --seed 18446744073709551615 --to $form --base 0 | cksum"
    done
done
for list in '[2, 3, 1]' '2;3;1' '2\r\n3\r\n1' '\xef\xbb\xbf(2 3 1)' '2 3 3' '2 3 4' '2,,3,1' '2 -3 1' ''; do
    call "printf '%b' '$list' | permkit invert --lines"
done
call 'permkit random 300000 --seed 2 -o big.npy && cksum <big.npy'
call 'permkit convert big.npy --to lehmer | cksum'
call 'permkit stats big.npy --plot plot.svg && cksum <plot.svg'
call 'permkit stats perm --plot plot.svg && cksum <plot.svg'
call 'gzip <perm | permkit power 18446744073709551615'
call 'iconv -t UTF-16 perm | permkit compose - one-line --left-first'
call "echo '(1,3)(2 5)' | permkit convert --from cycles --size 6"
call 'permkit convert rank --from rank'
call 'permkit convert perm --to nothing'
call 'permkit convert absent'

# Lists and tables
put list 'b\nc\na\n'
for table in 'id,v\na,1\nb,"2,\n5"\nc,3' '\xef\xbb\xbfStock, May\r\n\r\nID;kg\r\na;1,5\r\n;\r\nb;2\r\nc;3\r\n' \
    'v\tid\r1\ta\r"5 inch\tb\r3\tc\r' '"v" "id"\n"1" 7 "a"\n"2" 8 "b"\n"3" 9 "c"\n' 'v\tid\nr1\t7\ta\nr2\t8\tb\nr3\t9\tc\n' \
    '# id x\na 1\nb  2\nc 3\n' 'n|id\n1|a\n2|b\n3|c\n' '##x=1\n#ID\tv\na\t1\nb\t2\nc\t3\n' 'id\na\nb\nc\n' \
    'id,v\na,1,\nb,2,\nc,3,\n' 'id,v\na,1,2\nb\nc,3\n' 'id,v\na,"open\nb,2\nc,3\n' 'id,id\na,b\n'; do
    call "printf '%b' '$table' >table; permkit reorder list table -k id"
    call 'permkit match list table -k id --base 0'
    call 'permkit compare list table -k id --json'
done
put repeats 'a,1\nz,2\nb,3\na,4\n'
for missing in error skip fill; do
    for extra in error drop append; do
        for duplicates in pair first last all; do
            call "permkit reorder list repeats -k 1 --missing $missing --extra $extra --duplicates $duplicates"
        done
    done
done
call 'permkit reorder list repeats -k 1 --missing skip --extra drop'
call 'permkit match list repeats -k 1 --missing fill --extra drop --duplicates last'
put files 'run/C.bam\n a \nB.bam\n'
call 'permkit match list files -i --strip-prefix run/ --strip-suffix .bam'
call 'permkit match list files --exact --missing fill --extra drop'
call "permkit match <(printf '7\\n012\\n') <(printf '12\\n007\\n') --ignore-leading-zeros"
call "permkit match <(printf 'caf\\303\\251\\n') <(printf 'cafe\\314\\201\\n')"
call "permkit match <(printf 'x 2\\nx 1\\n') <(printf 'f:n\\nx:1\\nx:2\\n') --ref-key 1,2 --data-key f,n --data-delimiter :"
put matrix '# counts\ngene\tlength\ta\tb\tc\ng\t90\t1\t2\t3\n'
call 'permkit reorder list matrix --columns --keep length'
call 'permkit match list matrix --columns --keep 2'
call 'permkit reorder list matrix --columns --extra append'
call 'permkit reorder matrix list --ref-columns --keep length'
put rows 'Title\nx,y\n1,"a\nb"\n\n2,c\n3,d\n'
call 'echo 3 1 2 | permkit apply - rows --skip 1 --header'
call "echo '(1 2 3)' | permkit apply - rows --skip 2 --from cycles --undo"
call "echo 3 2 1 | permkit apply - <(printf 'a\\n\\nb\\n')"
call 'echo 2 1 | permkit apply - list'
for option in '' --moves '--moves --json' --check '--plot plot.svg && cksum <plot.svg'; do
    call "sort list >sorted; permkit compare list sorted $option"
done
call 'permkit compare list files --check'
call 'permkit compare perm <(seq 9) --ranks'
call 'permkit compare perm <(seq 9) --ranks --moves'
for option in '' --largest --positions; do
    call "printf '3\\r\\n30\\r\\n\\r\\n34\\r\\n303' | permkit concat-sort $option"
done
