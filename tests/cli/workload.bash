# shellcheck shell=bash
# Calls of every command, on inputs of a few megabytes: enough for threads and for large arrays.

ITEMS=270000
RANK_ITEMS=70000

make_permutations() {
    permkit random $ITEMS --seed 1 --lines -o perm
    permkit random $ITEMS --seed 2 -o other.npy
    permkit convert perm --to lehmer -o code
    permkit convert perm --to cycles -o cycles
    permkit random $RANK_ITEMS --seed 3 -o short
    permkit convert short --to rank -o rank
    permkit random 12 --count 20000 --seed 6 -o many
    gzip -1 <perm >perm.gz
    bgzip -l 1 <perm >perm.bgz
    zstd -q perm
    iconv -t UTF-16 perm >perm.utf16
}

make_problems() {
    local problem
    for problem in inversions championship cards; do
        permkit generate $problem --size 100000 --seed 4 -o $problem
        permkit solve $problem $problem -o $problem.answer
    done
}

# Rows with line breaks inside quotes, keys that need normalising, and a list with blank rows.
make_tables() {
    permkit random 60000 --seed 5 --lines -o order
    awk '{ print "É" $1 }' order >ids
    awk 'BEGIN { print "n,id,note"; while (n++ < 60000) print n ",É" n ",\"one\ntwo, three\"" }' >table
    awk '{ print $1 % 10 ? "row " $1 : "" }' order >gaps
    awk '{ print "g" $1 "\t" NR "\t" $1 "\t0" }' order | sed '1i gene\ta\tb\tc' >matrix
    awk 'BEGIN { print "tree" } { print "kind" $1 % 7 }' order >labels
    printf 'c\nd\na\nb\n' >samples
    awk 'BEGIN { print "q,id,x,y" } { print $1 % 50 "," NR "," $1 / 8 "," NR % 900 }' order >scores
}

# Items that are not rows of text. The records have the keys of `ids`.
make_records() {
    awk '{ print ">" $1 " a read\nACGTACGTAC\nGTACGT" }' ids >reads.fa
    awk '{ print "@" $1 "\nACGTACGT\n+\n@IIIIIII" }' ids >reads.fq
    awk '{ print "{\"n\": " NR ", \"meta\": {\"id\": \"\\u00c9" $1 "\"}}" }' order >objects.jsonl
    zstd -q reads.fq
    permkit random 3 --count $ITEMS --seed 7 -o array.npy
}

# make_workload RESULT: makes the inputs in the current directory. A few calls ask for a format by
# the name after -o, or write into a folder, and those names are links to RESULT.
make_workload() {
    local name
    for name in result.{gz,zst,npy}; do
        ln -s "$1" "$name"
    done
    mkdir shuffled
    ln -s "$(realpath -ms "$1")" shuffled/labels
    make_permutations
    make_problems
    make_tables
    make_records
}

# One shell line for each call, in which the caller's own `program` stands for permkit.
workload() {
    cat <<END
program solve inversions inversions
program solve championship championship
cat cards | program solve cards
program validate inversions inversions
program validate cards cards
program check inversions inversions inversions.answer
program check championship championship championship.answer championship.answer
program check cards cards <(gzip -1 <cards.answer)
program generate inversions --seed 1
program generate championship --seed 1 --size 100000
program generate cards --seed 1 --size 100000
program convert perm --to cycles
program convert cycles --from cycles --to inversion-table
program convert short --to rank
program convert rank --from rank --size $RANK_ITEMS
program invert perm.gz -o result.zst
program stats perm.bgz
program invert perm.zst -o result.gz
program invert code --from lehmer
program compose perm.utf16 other.npy
cat perm | program power -1000003
program random $ITEMS --seed 1 --to lehmer
program stats perm --plot /dev/null
program random 70 --count 2000 --seed 1 --to gap
program enumerate 30 --start 123456789012345678901234567890 --count 9000 --to lehmer
program compose many many --each --to cycles
program stats many --each --figures order,cycle_type,longest_decreasing --tally
program match ids table -k id -i
program reorder ids table -k id --duplicates all
program reorder samples matrix --columns --missing fill -q
program apply order table --header --undo
program apply order gaps
program reorder table reads.fa --ref-key id
program reorder reads.fa reads.fq.zst
program reorder reads.fq objects.jsonl --data-key meta.id
program apply perm array.npy -o result.npy
program shuffle array.npy --columns --seed 1
program correlate array.npy --method spearman
program compare ids table -k id --json
program compare ids table -k id --moves
program compare scores scores -k id --ref-score x --data-score y --figures kendall_p,spearman_p,rbo
program compare scores scores -k id --group q --ref-score y --top 500
program compare order order --ranks --moves
program compare perm other.npy --from one-line
program correlate scores --p-values --plot /dev/null
program correlate scores --long --against x --exclude q --na 0 --method spearman
program compare scores scores -k id --ref-score x --data-score y --na 1 -q --plot /dev/null
program argsort scores -k y --descending
program inspect table -k id --json
program shuffle table --header --seed 1 --save /dev/null
program shuffle scores order labels --seed 1 --into shuffled
program shuffle --seed 1 labels
program concat-sort cards --largest
END
}
