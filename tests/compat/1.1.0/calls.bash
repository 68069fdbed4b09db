# shellcheck shell=bash
# Calls that release 1.1.0 answered rightly, beyond those of 1.0.0. calls.txt has its answers.

put() {
    printf '%b' "$2" >"$1"
}

# put_npy FILE TYPE SHAPE BYTES
put_npy() {
    printf '\x93NUMPY\x01\x00\x76\x00%-117s\n%b' "{'descr': '$2', 'fortran_order': False, 'shape': ($3), }" "$4" >"$1"
}

# The last digits of a p-value or of rbo come from the system's mathematical library.
rounded() {
    awk -F '\t' -v OFS='\t' '{
        for (i = 1; i <= NF; i++)
            if (match($i, /[0-9]+\.[0-9]+(e-[0-9]+)?$/))
                $i = substr($i, 1, RSTART - 1) sprintf("%.10g", substr($i, RSTART))
        print
    }'
}
export -f rounded

# The three problems
put inversions '2 0 1 1 0\n'
put championship '4\nb\nabab\nba\nab\n'
put cards '4\naaa bbb\nvvv aaa\nbbb vvv\nccc ccc\n'
put words 'x\n'
mkdir feedback
for problem in inversions championship cards; do
    call "permkit solve $problem $problem --explain"
    call "permkit solve $problem $problem --strict -o answer; tac answer | rev | tee wrong"
    for protocol in testlib kattis ejudge; do
        call "permkit validate $problem --protocol $protocol <$problem"
        call "permkit validate $problem --protocol $protocol <words"
    done
    for output in answer wrong words; do
        call "permkit check $problem --protocol testlib $problem $output answer"
        call "permkit check $problem --protocol kattis $problem answer feedback <$output"
        call "permkit check $problem --protocol ejudge $problem $output answer"
    done
done
call 'permkit generate inversions --size 101 --seed 1 | permkit solve inversions --explain'
call 'permkit validate cards cards --testset tests --group 1'
call 'permkit check cards cards answer answer --testset tests --group 1'
call 'permkit check cards cards answer answer report -appes && cat report'
call 'permkit check cards --protocol kattis cards answer feedback more <answer; cat feedback/judgemessage.txt'
call 'permkit check cards --protocol kattis cards words feedback <answer'
call 'permkit check cards --protocol ejudge cards answer words'
for shape in inversions:column inversions:zigzag championship:binary championship:runs \
    championship:lopsided championship:ascending championship:descending cards:short cards:colliding; do
    for size in 1 1000; do
        call "permkit generate ${shape%:*} --shape ${shape#*:} --size $size --seed 7 | cksum"
    done
done

# Permutations
put perm '5 9 1 8 2 6 4 7 3\n'
call 'permkit convert perm --to gap | tee gap'
call 'permkit convert gap --from gap --base 0'
call 'permkit invert gap --from gap'
call 'permkit power 15 gap --from gap'
call 'permkit compose gap gap --from gap'
call 'permkit stats gap --from gap --figures order,size'
call "printf '(1,1\\\\\\n0)( 2, 3)\\n' | permkit convert --from gap"
call "echo '3.0 \"1\" 2e+00' | permkit invert"
call 'echo 2.5 1 | permkit invert'
for option in '' --json; do
    call "permkit stats perm --figures major_index,excedances,longest_decreasing,cycle_type $option"
done
call 'permkit stats perm --figures nothing'
for form in one-line cycles inversion-table lehmer rank gap; do
    call "permkit enumerate 4 --start 9 --count 3 --to $form | tee many"
    call "permkit convert many --each --from $form --size 4"
    call "permkit invert many --each --from $form --size 4"
    call "permkit random 70 --count 50 --seed 3 --to $form | cksum"
done
put many '2 3 1\n1 3 2\n3 2 1\n'
call 'permkit power -2 many --each'
call 'tac many | permkit compose many - --each'
call 'echo 2 1 3 | permkit compose many - --each --left-first'
call 'head -n 2 many | permkit compose many - --each'
call 'permkit stats many --each'
call 'permkit stats many --each --json --figures sign,order,cycle_type'
call 'permkit convert many'
call "printf '1\\n2 1\\n\\n2 3 1\\n' | permkit convert --each --to cycles"
call "printf '1\\n2 1\\n\\n2 3 1\\n' | permkit convert --each --strict"
call "printf '2 1\\n2 2\\n' | permkit invert --each"
call 'permkit enumerate 3 --base 0'
call 'permkit enumerate 0'
call 'permkit enumerate 8 | cksum'
call 'permkit enumerate 3 --start 4 --count 9'
call 'permkit enumerate 3 --start 6'
call 'permkit enumerate 25 --start 15511210043330985983999998'
call 'permkit enumerate 5 -o all.npy && cksum <all.npy'
call 'permkit stats all.npy --each --figures descents --tally'
call 'permkit enumerate 4 | permkit stats --each --figures cycle_type,sign --tally --json'
call 'permkit random 5 --count 3 --seed 1'
call 'permkit random 20 --count 30000 --seed 1 --base 0 -o draws.npy && cksum <draws.npy'
call 'permkit invert draws.npy --each --base 0 -o inverses.npy && cksum <inverses.npy'

# Reading a table
put list 'b\nc\na\n'
put units 'id,mass\nname,kg\na,1\nb,2\nc,3\nTotal,6\n'
put escaped 'id,v\na,"x\\",y"\nb,2\nc,3\n'
put inches 'v,id\n"5,a\n6",b\n7,c\n'
put short 'id\tv\nc\ta\t1\na\tb\t2\nb\tc\t3\n'
put gaps 'id,v\na,1\n,\nb,2\nc,3\n'
put psql ' id | v \n----+---\n a  | 1\n b  | 2\n c  | 3\n(3 rows)\n'
put markdown '| id | v |\n|---|---|\n| a | 1 |\n| b | x\\|y |\n| c | 3 |\n'
put excel 'sep=;\nid;v\na;1,5\nb;2\nc;3\n'
for table in 'units --data-header-rows 2 --data-footer 1' 'escaped --quotes backslash' 'inches --data-quotes none' \
    'short --row-names' 'short --no-row-names' 'gaps --empty-rows drop' psql markdown excel; do
    call "permkit reorder list $table -k id"
    call "permkit match list $table -k id"
    call "permkit inspect ${table//--data-/--} -k id"
done
call 'permkit match list gaps -k id --data-empty-rows keep --extra drop'
call 'permkit match list gaps -k id --strict'
call 'permkit reorder units list --ref-key id --ref-header-rows 2 --ref-footer 1'
call 'permkit compare units escaped -k id --ref-header-rows 2 --ref-footer 1 --data-quotes backslash --check'
call 'permkit inspect list'
call 'permkit inspect units -k id --header-rows 2 --footer 1 --json'
call 'permkit inspect inches -k 2 -d , --skip 1 --no-header --quotes none'
call 'permkit inspect absent'

# Keys, policies and matrices
put paths 'run/a_R1.fq\nrun/b_R1.fq\nc\n'
put table 'id,v\na,1\nb,2\nc,3\n'
put square 'id,a,b,c\na,0,1,2\nb,3,0,4\nc,5,6,0\n'
call "permkit match list paths --data-key-pattern '/(\\w+)_R1'"
call "permkit reorder paths list --ref-key-pattern '[ab](?=_)'"
call "permkit compare paths list --key-pattern '/(.)' --check"
call "permkit inspect paths --no-header --key-pattern '/(.)'"
call "permkit match list paths --key-pattern '('"
call "printf 'c\\nz\\n' | permkit reorder - table -k id --missing fill --fill 0 --extra drop"
call "printf 'c\\nz\\n' | permkit match - table -k id --missing fill --fill - --extra drop"
call 'permkit reorder list square --symmetric'
call 'permkit reorder list table -k id --strict'
call 'echo 3 1 2 | permkit apply - square --symmetric --header'
call 'echo 3 1 2 | permkit apply - square --columns --keep id --header'
call 'echo 3 3 1 | permkit apply - table --subset --header'
call 'echo 4 | permkit apply - table --subset --header'
call "echo '(1,3)' | permkit apply - units --from gap --header-rows 2 --footer 1"
call 'echo 4 3 2 1 | permkit apply - gaps --header --empty-rows keep'
call 'echo 3 1 2 | permkit apply - escaped --header --quotes backslash'
call 'gzip <list | permkit concat-sort --strict --max-expansion 10'
call 'yes a | head -n 1000000 | gzip >repeats.gz; permkit concat-sort repeats.gz --max-expansion 2'

# Shuffles
for size in 1 2 1000 300000; do
    call "seq $size | permkit shuffle --no-header --seed 7 | cksum"
done
call 'seq 9 | permkit shuffle --no-header --seed 18446744073709551615 --save saved --base 0 && cat saved'
call 'seq 9 | permkit shuffle --no-header --seed 7 --undo'
call 'permkit shuffle table --header --seed 7 --save saved && cat saved'
call 'permkit shuffle table --no-header --seed 7'
call 'permkit shuffle units --header-rows 2 --footer 1 --seed 7'
call 'permkit shuffle excel --skip 1 --header -d ";" --seed 7'
call 'permkit shuffle gaps --header --empty-rows keep --seed 7'
call 'permkit shuffle inches --header --quotes none --seed 7'
call 'permkit shuffle square --header --columns --keep id --seed 7'
call 'permkit shuffle square --header --symmetric --seed 7'
call "printf 'id,v\\r\\na,\"1\\r\\n2\"\\r\\nb,3\\r\\nc,4' | permkit shuffle --header --seed 7"

# Records
put seqs.fa '>a first\nACGT\nAC\n>b\nGG\n>c third\nT\n'
put reads.fq '@a 1\nACG\n+\n@II\n@b 2\nGG\n+b 2\nII\n@c\nT\n+\n#\n'
put rows.jsonl '{"id": "a", "m": {"n": 7}}\n{"m": {"n": 8}, "id": "\\u0062"}\n{"id": "c", "m": {"n": 9}}\n'
for records in seqs.fa:fasta reads.fq:fastq rows.jsonl:jsonl; do
    file=${records%:*} format=${records#*:} key=
    [[ $format != jsonl ]] || key=id
    call "permkit reorder list $file${key:+ -k $key}"
    call "gzip <$file | permkit match list --data-format $format${key:+ -k $key}"
    call "permkit compare - list --ref-format $format${key:+ -k $key} --moves <$file"
    call "echo 3 1 2 | permkit apply - $file"
    call "permkit shuffle --format $format --seed 7 <$file"
    call "permkit inspect $file${key:+ -k $key}"
done
call 'permkit reorder seqs.fa reads.fq'
call 'seq 7 -1 1 | permkit apply - seqs.fa --format text --no-header'
call 'head -n 11 reads.fq | permkit reorder list --data-format fastq'
call 'permkit reorder list seqs.fa --missing fill'
call 'seq 9 -1 7 | permkit match - rows.jsonl -k m.n'
call "printf 'c\\nz\\n' | permkit reorder - rows.jsonl -k id --missing fill --extra drop"
call 'permkit reorder list rows.jsonl -k absent'
call 'permkit argsort rows.jsonl -k m.n --descending'

# Arrays
put_npy matrix.npy '|i1' '3, 3' '\x01\x09\x04\x02\x07\x06\x03\xff\x05'
put_npy cube.npy '|S2' '3, 2, 2' 'a1a2a3a4b1b2b3b4c1c2c3c4'
put_npy floats.npy '>f4' '4,' '\x40\x20\x00\x00\x7f\xc0\x00\x00\xbf\x80\x00\x00\x3f\x00\x00\x00' # 2.5 NaN -1 0.5
for array in matrix.npy 'matrix.npy --columns' 'matrix.npy --symmetric' 'cube.npy --format npy'; do
    call "echo 3 1 2 | permkit apply - $array -o moved.npy && cksum <moved.npy"
    call "permkit shuffle $array --seed 7 -o moved.npy && cksum <moved.npy"
done
call 'echo 3 3 | permkit apply - cube.npy --subset -o moved.npy && cksum <moved.npy'
call 'echo 2 1 | permkit apply - cube.npy -o moved.npy'
call 'permkit inspect matrix.npy'
call 'permkit argsort floats.npy'
call 'permkit argsort matrix.npy -k 2'
call 'permkit correlate matrix.npy'
call 'permkit correlate matrix.npy --method spearman -o rho.npy && cksum <rho.npy'

# Two rankings
put critics 'film,stars\na,4.5\nb,4\nc,4\nd,3\ne,2.5\nf,2\ng,NA\n'
put audience 'film,rating\nb,8.6\na,8.1\nd,7.7\nc,7.7\nf,6\ne,5.2\ng,7\nh,1\n'
put times 'film;minutes\na;1.000,5\nb;1.200\nc;999,5\n'
put old 'query,doc,score\noak,a,9\nelm,a,3\noak,b,8\nelm,b,2\noak,c,7\n'
put new 'topic,doc,score\nelm,a,5\nelm,b,4\noak,a,1\noak,b,3\noak,c,2\nash,a,1\n'
films='critics audience -k film --ref-score stars --data-score rating'
call "permkit compare $films | rounded"
call "permkit compare $films --json --figures kendall_tau,spearman_rho,footrule,no_score"
call "permkit compare $films --ref-lowest-first --figures concordant,discordant,kendall_tau"
call "permkit compare $films --top 2 --figures shared,only_in_ref,only_in_data"
call "permkit compare $films --top 4 --figures rbo | rounded"
call 'permkit compare list critics -k film --data-score stars --figures shared,kendall_tau'
call 'permkit compare list times -k film --data-score minutes --data-lowest-first --data-decimal comma --moves'
call 'permkit compare critics critics -k film --score stars --lowest-first --figures discordant,kendall_tau'
call 'permkit compare critics critics -k film --score film'
for option in '' '--persistence 0.5' '--top 2'; do
    call "printf 'c\\nz\\nb\\n' | permkit compare list - --figures rbo $option | rounded"
done
queries='old new -k doc --ref-group query --data-group topic'
call "permkit compare $queries --score score | rounded"
call "permkit compare $queries --score score --json --figures shared,kendall_tau"
call "permkit compare $queries"
call 'permkit compare old old -k doc --group query --figures shared,in_place'
call "permkit compare <(echo '(1 2 3)') <(echo '(4 5)') --from cycles"
call 'permkit compare <(echo 197175) <(echo 0) --from rank --size 9 --json'
call 'permkit compare <(echo 1 2.5 2.5 4) <(echo 2 1 3 3) --ranks'

# Correlations
put trees 'tree,age,height,leaves,plot\noak,1,2.5,90,7\nelm,2,5,70,7\nash,3,5,NA,7\nyew,4,4,40,7\nfir,5,9,55,7\nbay,6,,10,7\n'
for method in kendall spearman; do
    call "permkit correlate trees --method $method"
    call "permkit correlate trees --method $method --p-values --select age,height,leaves | rounded"
    # More rows than an exact p-value takes, with ties in the last column.
    call "seq 500 | awk '{ print \$1, \$1 * 37 % 503, \$1 % 7 }' >long; permkit correlate long --no-header --method $method"
    call "permkit correlate long --no-header --method $method --p-values | rounded"
done
call 'permkit correlate trees --header --select leaves,2 -q --plot plot.svg && cksum <plot.svg'
call 'permkit correlate trees --select age,leaves --footer 2 --strict'
call 'permkit correlate trees --skip 2 --no-header --select 2,4'
call 'permkit correlate trees --select tree,age'
call "printf 'a;b\\n1,5;3\\n1,250;2\\n2;1\\n' | permkit correlate -d ';' --decimal comma"
call "printf ',a,b\\n0,1,3\\n1,2,1\\n2,3,2\\n' | permkit correlate"
call "printf '2023,2024\\n1,3\\n2,1\\n3,2\\n' | permkit correlate --header --strict"

# Sorting
for option in '' --descending '--base 0' '--footer 1' '-o order.npy && cksum <order.npy'; do
    call "permkit argsort trees --header -k height $option"
done
call 'permkit argsort trees --header -k tree'
call 'permkit argsort trees --no-header --skip 1 -k 4'
call 'permkit argsort times --header -k minutes --decimal comma'
for numbers in 'inf\nNA\n-2e5\nnull\n0\n-inf' '9007199254740993\n9007199254740992' '12%\n5%\n7.5%' \
    '1,234.5\n999\n12,34,567' '5%\n0.3'; do
    call "printf '%b\\n' '$numbers' | permkit argsort --no-header -d none"
done
for option in '' '--decimal point' '--decimal comma'; do
    call "printf '1,234\\n2\\n' | permkit argsort --no-header -d none $option"
done
call "seq 300000 | awk '{ print \$1 * 37 % 1009 }' | permkit argsort --no-header | cksum"

# Files that the release wrote. Each new-NAME is made by the call that made files/NAME. Compressed
# bytes depend on the system's libraries, so only their content is compared.
cp "$(dirname "${BASH_SOURCE[0]}")"/files/* .
# Enough for many blocks of gzip, and two frames of zstd.
awk 'BEGIN { for (i = 0; i < 160000; i++) print "row", int(i / 4000) }' >rows
seq 160000 >identity
for codec in gz:gzip zst:zstd; do
    suffix=${codec%:*} tool=${codec#*:}
    call "permkit apply identity rows.$suffix --no-header | cmp - rows"
    call "head -c -40 rows.$suffix | permkit shuffle --no-header --seed 1"
    call "permkit apply identity rows --no-header -o new-rows.$suffix && $tool -dc new-rows.$suffix | cmp - rows"
    call "permkit convert perms.npy.$suffix --each"
    call "permkit random 6 --count 3 --seed 5 -o new-perms.npy.$suffix && $tool -dc new-perms.npy.$suffix | cmp - perms.npy"
done
call 'permkit convert perms.npy --each'
call 'permkit random 6 --count 3 --seed 5 -o new-perms.npy && cmp new-perms.npy perms.npy'
call 'permkit argsort tau.npy -k 2'
call 'permkit correlate trees --select age,height,leaves -o new-tau.npy && cmp new-tau.npy tau.npy'
for saved in saved.txt saved.npy; do
    call "permkit apply $saved shuffled.csv --header --undo | cmp - trees"
    call "permkit shuffle trees --header --seed 11 --save new-$saved -o new-shuffled.csv && cmp new-$saved $saved"
done
call 'cmp new-shuffled.csv shuffled.csv'
call 'permkit shuffle shuffled.csv --header --seed 11 --undo | cmp - trees'
