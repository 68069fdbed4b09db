"""The files that a job may name, each with the shell command that writes it.

$N is the number of items, and $PYTHON the peers' interpreter. A recipe may name other files.
"""

# A stretch of a random pool takes far less time than drawing each letter.
AWK_LETTERS = """function letters(kinds, count) {
    while (length(pool[kinds]) < 9999)
        pool[kinds] = pool[kinds] substr(kinds, 1 + int(rand() * length(kinds)), 1)
    return substr(pool[kinds], 1 + int(rand() * 9000), count)
}"""


def awk(items: str, statement: str, header: str = "", seed: int = 1) -> str:
    """Runs the statement for each line that the command `items` writes."""
    top = f'print "{header}"' if header else ""
    return f"{items} | mawk '{AWK_LETTERS} BEGIN {{ srand({seed}); {top} }} {{ {statement} }}'"


def matrix(rows: str, columns: int) -> str:
    cell = 'NR == 1 ? "c" j : sprintf("%.5f", common + rand())'
    row = f'for (j = 1; j <= {columns}; j++) printf "%s%s", {cell}, j < {columns} ? "," : RS'
    return awk(f"seq 0 {rows}", f"common = rand(); {row}")


def scores(seed: int) -> str:
    row = 'printf "s%08d,%.7f\\n", $1, rand() + $1 % 10 / 10'
    return awk(f"permkit random $N --lines --seed {seed}", row, "id,score", seed)


def groups(seed: int) -> str:
    """Queries of 100 documents each."""
    row = 'printf "q%d,d%d,%.4f\\n", ($1 - 1) / 100, $1 % 100, rand()'
    return awk("seq $N", row, "query,doc,score", seed)


def floats(shape: str) -> str:
    array = f"numpy.random.default_rng(1).random({shape})"
    return f'"$PYTHON" -c "import numpy, sys; numpy.save(sys.stdout.buffer, {array})"'


def npy(command: str) -> str:
    return f"{command} --base 0 -o new.npy && cat new.npy && rm new.npy"


def problem(name: str, shape: str) -> str:
    return f"permkit generate {name} --size $N --shape {shape} --seed 1"


ROW = 'printf "s%08d,group%04d,%d,%.7f\\n", $1, rand() * 1e4, 1e8 + rand() * 9e8, rand() * 9'
OBJECT = r'printf "{\"id\": \"s%08d\", \"text\": \"%s\"}\n", $1, letters("etaoin ", 60)'
READ = (
    'printf "@s%08d length=100\\n%s\\n+\\n%s\\n", $1, letters("ACGT", 100), letters("#5:?@FI", 100)'
)
SEQUENCE = 'printf ">s%08d\\n", $1; for (i = 0; i < 3; i++) print letters("ACGT", 60)'

# A test of `championship`: short periodic names, among four of 2 MB.
PERIODIC = "echo $N; " + awk(
    "permkit random $N --lines --seed 1",
    'if ($1 > 4) { print substr("abab", 1, 2 ^ ($1 % 3)); next }'
    'for (i = 0; i < 1e6; i++) printf "%s", $1 == 1 ? "aa" : "ab"; print $1 == 2 ? "a" : ""',
)

RECIPES = {
    "inversions.txt": problem("inversions", "random"),
    # The permutations that are text count from 1, and the others from 0.
    "p.txt": "permkit random $N --lines --seed 1",
    "q.txt": "permkit random $N --lines --seed 2",
    "p.npy": npy("permkit random $N --seed 1"),
    "q.npy": npy("permkit random $N --seed 2"),
    "many.txt": "permkit random 10 --count $N --seed 1",
    "many.npy": npy("permkit random 10 --count $N --seed 1"),
    # The lists of ids are shuffled. The files that they name are in order.
    "ids.txt": awk("cat p.txt", 'printf "s%08d\\n", $1'),
    "ids.csv": "echo id; cat ids.txt",
    "sorted.txt": "seq -f s%08.0f $N",
    "table.csv": awk("seq $N", ROW, "id,group,count,weight"),
    "long-ids.csv": "sed '2,$s,^,cohort-north/sequencing-run-12/,' ids.csv",
    "long-table.csv": "sed '2,$s,^,cohort-north/sequencing-run-12/,' table.csv",
    "table.csv.bgz": "bgzip -@2 -c table.csv",
    "table.csv.gz": "gzip -1 -c table.csv",
    "table.csv.zst": "zstd -q -c table.csv",
    "quoted.csv": r"""mawk -F, -v 'OFS=","' '{ $1 = $1; print "\"" $0 "\"" }' table.csv""",
    "objects.jsonl": awk("seq $N", OBJECT),
    "reads.fastq": awk("seq $N", READ),
    "genes.fasta": awk("seq $N", SEQUENCE),
    "columns.txt": "permkit random 10 --lines --seed 1 | sed s/^/c/",
    "words.txt": f"{problem('championship', 'random')} | tail -n +2",
    "a.csv": scores(1),
    "b.csv": scores(2),
    "a-groups.csv": groups(1),
    "b-groups.csv": groups(2),
    "columns-2.csv": matrix("$N", 2),
    "columns-4.csv": matrix("$N", 4),
    "columns-10.csv": matrix("$N", 10),
    "columns-50.csv": matrix("$N", 50),
    "columns-1000.csv": matrix("$N", 1000),
    "vector.npy": floats("$N"),
    "rows.npy": floats("($N, 8)"),
}
