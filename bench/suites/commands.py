"""Each command but `solve`, against what its user would otherwise pick.

A cell has permkit's time, and how many times as fast that is as the fastest peer, which it names.
All read cached files and write a new one. Every peer runs once and must give permkit's answer, and
those that could be the fastest then take turns with permkit. A shell tool that is far behind on
100,000 items is spared the larger sizes.

A command's time is that of its whole process. Scripts need --peers, and run warm, in an interpreter
that stays open. From 100,000 items on, their times leave out starting Python and importing, so
those ratios are the least that a user sees. On 1,000 items nearly all the time goes to starting,
and a function call would be set against a process. So there a script is also charged the time to
start Python and import its tool, which the last table shows.
"""

import functools
import itertools
import math
import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Check, Job, Runner, duration, print_heading, print_row, same_bytes, times

SCRIPTS = Path(__file__).resolve().parent.parent
CORES = len(os.sched_getaffinity(0))
SMALL_SIZE = 1000
SIZES = [SMALL_SIZE, 100_000, 1_000_000]
LARGE_SIZE = 10_000_000
SECONDS_PER_RACE = 0.3
SECONDS_TO_WARM_UP = 0.05  # by which a first run may be slow only because it is the first

# ---- When answers agree ----


def same_items(lines: int, top: int = 0) -> Check:
    """The same `top` lines, and then the same items of so many lines each, in any order."""

    def digest(path: Path) -> tuple[list[bytes], int]:
        with path.open("rb") as file:
            above = [file.readline() for _ in range(top)]
            return above, sum(map(hash, zip(*[file] * lines, strict=True)))

    return lambda ours, theirs: digest(ours) == digest(theirs)


def same_npy_rows(size: int) -> Check:
    """The same header, and then the same rows of so many bytes each, in any order."""

    def digest(path: Path) -> tuple[bytes, int]:
        with path.open("rb") as file:
            return file.readline(), sum(map(hash, iter(lambda: file.read(size), b"")))

    return lambda ours, theirs: digest(ours) == digest(theirs)


def same_words_in_each_line(ours: Path, theirs: Path) -> bool:
    def digest(path: Path) -> int:
        with path.open("rb") as file:
            return sum(hash(tuple(sorted(line.split()))) for line in file)

    return digest(ours) == digest(theirs)


def same_words(ours: Path, theirs: Path) -> bool:
    """Whatever stands between them. Fractions may differ in their last digits."""
    a, b = ours.read_bytes().split(), theirs.read_bytes().split()
    return len(a) == len(b) and all(
        x == y or math.isclose(float(x), float(y), rel_tol=0, abs_tol=1e-9) for x, y in zip(a, b)
    )


def same_unpacked(tool: str) -> Check:
    def unpack(path: Path) -> bytes:
        with path.open("rb") as file:
            return subprocess.check_output([tool, "-dc"], stdin=file)

    return lambda ours, theirs: unpack(ours) == unpack(theirs)


# ---- The races ----


@dataclass(frozen=True)
class Race:
    """The files are those of inputs.py, and $N is the number of items. Tools are shell commands.
    Scripts are functions of peers.py, whose names start with that of their tool."""

    job: str
    command: str
    tools: dict[str, str]
    scripts: str = ""
    agree: Check = same_bytes
    is_headline: bool = False


MODULES = {
    "Python": "sys",
    "NumPy": "numpy",
    "Polars": "polars",
    "DuckDB": "duckdb",
    "SciPy": "scipy.stats",
}

SORT_AND_JOIN = (
    "head -n 1 table.csv; tail -n +2 table.csv | sort -t, -k1,1 > sorted;"
    "nl -s, -w1 ids.txt | sort -t, -k2,2 | join -t, -1 2 - sorted |"
    "sort -t, -k2,2n | cut -d, -f1,3-"
)
REORDER = "reorder ids.csv table.csv -k id"
AWK_REORDER = "mawk -F, 'NR == FNR { row[$1] = $0; next } { print row[$1] }'"

TABLES = [
    Race(
        "`shuffle` a list",
        "shuffle ids.txt",
        {"shuf": "shuf ids.txt"},
        "polars_shuffle",
        same_items(1),
    ),
    Race(
        "`shuffle` CSV",
        "shuffle table.csv",
        {"shuf": '{ read -r top; echo "$top"; exec shuf; } < table.csv'},
        "polars_shuffle_rows",
        same_items(1, top=1),
        is_headline=True,
    ),
    Race(
        "`shuffle` FASTQ",
        "shuffle reads.fastq",
        {
            "seqkit": "seqkit shuffle --quiet reads.fastq",
            "shuf": r"paste - - - - < reads.fastq | shuf | tr '\t' '\n'",
        },
        agree=same_items(4),
    ),
    Race(
        "`shuffle` .npy rows", "shuffle rows.npy -o out.npy", {}, "numpy_shuffle", same_npy_rows(64)
    ),
    Race(
        "`reorder` CSV",
        REORDER,
        {"mawk": f"{AWK_REORDER} table.csv ids.csv", "sort and join": SORT_AND_JOIN},
        "polars_reorder duckdb_reorder",
        is_headline=True,
    ),
    Race("`reorder` quoted CSV", "reorder ids.csv quoted.csv -k id", {}, "polars_reorder"),
    Race(
        "`reorder` JSON Lines", "reorder ids.txt objects.jsonl -k id", {}, "polars_reorder_objects"
    ),
    Race(
        "`reorder` FASTQ",
        "reorder ids.txt reads.fastq",
        {
            "mawk": "mawk 'NR == FNR { getline s; getline p; getline q;"
            "read[substr($1, 2)] = $0 RS s RS p RS q; next }"
            "{ print read[$1] }' reads.fastq ids.txt"
        },
        "polars_reorder_reads",
        is_headline=True,
    ),
    Race(
        "`reorder` FASTA",
        "reorder ids.txt genes.fasta",
        {
            "seqkit": "seqkit faidx --quiet genes.fasta -l ids.txt",
            "mawk": """mawk -v 'RS=>' -v ORS= 'NR == FNR { gene[$1] = $0; next }"""
            """{ print ">" gene[$1] }' genes.fasta 'RS=\\n' ids.txt""",
        },
    ),
    Race(
        "`reorder` 10 columns",
        "reorder columns.txt columns-10.csv --columns",
        {},
        "polars_reorder_columns",
    ),
    Race(
        "`match` two lists",
        "match ids.txt sorted.txt",
        {"mawk": "mawk 'NR == FNR { at[$0] = NR; next } { print at[$0] }' sorted.txt ids.txt"},
        "polars_match duckdb_match",
        is_headline=True,
    ),
    Race(
        "`apply` to CSV",
        "apply p.txt table.csv --header",
        {
            "mawk": "mawk 'NR == 1; NR == FNR { row[NR - 1] = $0; next } { print row[$1 + 0] }' "
            "table.csv p.txt"
        },
        "polars_apply",
    ),
    Race("`apply` to .npy rows", "apply p.npy rows.npy --base 0 -o out.npy", {}, "numpy_apply"),
    Race(
        "`apply` to a .npy vector", "apply p.npy vector.npy --base 0 -o out.npy", {}, "numpy_apply"
    ),
    Race("`concat-sort`", "concat-sort words.txt", {}, "polars_concat_sort python_concat_sort"),
]

COMPRESSED = [
    *(
        Race(
            f"`reorder` CSV from {kind}",
            f"reorder ids.csv table.csv.{suffix} -k id",
            {f"{tool} in a pipe": f"{unpack} table.csv.{suffix} | permkit reorder ids.csv -k id"},
        )
        for kind, suffix, tool, unpack in [
            ("BGZF", "bgz", "bgzip", f"bgzip -@{CORES} -dc"),
            ("gzip", "gz", "gzip", "gzip -dc"),
            ("zstd", "zst", "zstd", "zstd -dc"),
        ]
    ),
    *(
        Race(
            f"`reorder` CSV to {kind}",
            f"{REORDER} -o out.{suffix}",
            {f"{tool} in a pipe": f"permkit {REORDER} | {pack}"},
            agree=same_unpacked(kind),
        )
        for kind, suffix, tool, pack in [
            ("gzip", "gz", "bgzip", f"bgzip -@{CORES}"),
            ("zstd", "zst", "zstd", f"zstd -T{CORES}"),
        ]
    ),
]

COMPARE = "compare a.csv b.csv -k id --score score --figures"
SPEARMAN = "correlate --method spearman"

RANKINGS = [
    Race(
        "`argsort` CSV",
        "argsort a.csv -k score",
        {"sort": "tail -n +2 a.csv | nl -s, -w1 | sort -s -t, -k3,3n | cut -d, -f1"},
        "polars_argsort duckdb_argsort",
        same_words,
        is_headline=True,
    ),
    Race("`argsort` .npy", "argsort vector.npy --base 0 -o out.npy", {}, "numpy_argsort"),
    Race("`compare`, tau", f"{COMPARE} kendall_tau", {}, "scipy_compare_tau", same_words, True),
    Race("`compare`, rho", f"{COMPARE} spearman_rho", {}, "polars_compare_rho", same_words),
    Race(
        "`compare`, rho in groups of 100",
        "compare a-groups.csv b-groups.csv -k doc --group query --score score "
        "--figures spearman_rho",
        {},
        "polars_compare_groups",
        same_words,
    ),
    Race("`correlate` 4 columns, tau", "correlate columns-4.csv", {}, "scipy_kendall", same_words),
    Race(
        "`correlate` 10 columns, rho",
        f"{SPEARMAN} columns-10.csv",
        {},
        "polars_spearman",
        same_words,
    ),
]

NPY = "--base 0 -o out.npy"
STATS = "stats p.npy --base 0 --figures"

PERMUTATIONS = [
    Race(
        "`random`, text",
        "random $N --lines",
        {"shuf": "shuf -i 1-$N"},
        "numpy_random_text",
        same_items(1),
        is_headline=True,
    ),
    Race("`random`, .npy", f"random $N {NPY}", {}, "numpy_random", same_npy_rows(4)),
    Race(
        "`random`, lines of 10",
        "random 10 --count $N",
        {},
        "numpy_random_rows",
        same_words_in_each_line,
    ),
    Race("`enumerate`, lines of 11", "enumerate 11 --count $N", {}, "python_enumerate"),
    Race("`convert` text to .npy", "convert p.txt -o out.npy", {}, "polars_convert"),
    Race(
        "`convert` to cycles",
        "convert p.txt --to cycles --lines",
        {
            "mawk": """mawk '{ p[NR] = $1 + 0 } END { for (i = 1; i <= NR; i++) if (p[i]) {"""
            """printf "(%d", i; for (j = p[i]; j != i; j = k) { printf " %d", j; k = p[j]; """
            """p[j] = 0 } print ")" } }' p.txt"""
        },
    ),
    Race(
        "`invert`, text",
        "invert p.txt --lines",
        {"mawk": "mawk '{ q[$1 + 0] = NR } END { for (i = 1; i <= NR; i++) print q[i] }' p.txt"},
        "polars_invert",
    ),
    Race("`invert`, .npy", f"invert p.npy {NPY}", {}, "numpy_invert", is_headline=True),
    Race("`invert`, .npy rows of 10", f"invert many.npy --each {NPY}", {}, "numpy_invert_rows"),
    Race(
        "`compose`, text",
        "compose p.txt q.txt --lines",
        {"mawk": "mawk 'NR == FNR { p[NR] = $0; next } { print p[$1 + 0] }' p.txt q.txt"},
        "polars_compose",
    ),
    Race("`compose`, .npy", f"compose p.npy q.npy {NPY}", {}, "numpy_compose", is_headline=True),
    Race("`power 1000`, .npy", f"power 1000 p.npy {NPY}", {}, "numpy_power"),
    Race("`stats`, inversions", f"{STATS} inversions", {}, "scipy_inversions", is_headline=True),
    Race("`stats`, cycles", f"{STATS} cycles", {}, "scipy_cycles"),
    Race("`stats`, longest increasing", f"{STATS} longest_increasing", {}, "python_increasing"),
    Race(
        "`stats`, descents of lines of 10",
        "stats many.txt --each --figures descents --tally",
        {},
        "polars_tally",
    ),
]

GROUPS = {
    "Lists and tables": TABLES,
    "Compressed files": COMPRESSED,
    "Rankings": RANKINGS,
    "Permutations": PERMUTATIONS,
}

# ---- Running them ----


class Interpreter:
    """peers.py, in a Python that stays open."""

    def __init__(self, bench: Bench) -> None:
        command, pipe = [str(bench.peers), str(SCRIPTS / "peers.py")], subprocess.PIPE
        self.starts = time_starts(bench)
        self.process = subprocess.Popen(
            command, cwd=bench.scratch, stdin=pipe, stdout=pipe, text=True
        )

    def run(self, script: str, arguments: Sequence[str], extra: float, _output: str) -> float:
        assert self.process.stdin
        assert self.process.stdout
        print(script, *arguments, file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline()) + extra


def time_starts(bench: Bench) -> dict[str, float]:
    python = shlex.quote(str(bench.peers))
    jobs = {"permkit": Job("permkit --version")}
    jobs |= {tool: Job(f"{python} -c 'import {module}'") for tool, module in MODULES.items()}
    taken = bench.take_turns({name: bench.runner(job) for name, job in jobs.items()}, os.devnull)
    return {name: seconds.median for name, seconds in taken.items()}


def contestants(bench: Bench, python: Interpreter | None, race: Race) -> dict[str, Runner]:
    """permkit comes first."""
    commands = {"permkit": f"permkit {race.command}", **race.tools}
    runners = {
        name: bench.runner(Job(command.replace("$N", str(bench.size))))
        for name, command in commands.items()
    }
    arguments = bench.prepare(race.command) or [str(bench.size)]
    for tool, script in itertools.product(MODULES, race.scripts.split()):
        if python and script.startswith(tool.lower()):
            start = python.starts[tool] if bench.size == SMALL_SIZE else 0
            runners[tool] = functools.partial(python.run, script, arguments, start)
    return runners


def run_race(bench: Bench, python: Interpreter | None, race: Race) -> str:
    """Returns its cell, and takes the tools that are far behind out of the race."""
    runners = contestants(bench, python, race)
    trial = bench.check(runners, race.agree)
    del trial["permkit"]
    for name, seconds in trial.items():
        if seconds > 2 * min(trial.values()) + SECONDS_TO_WARM_UP:
            del runners[name]
            if bench.size > SMALL_SIZE:
                race.tools.pop(name, None)
    taken = bench.take_turns(runners, "out", SECONDS_PER_RACE)
    own = taken.pop("permkit")
    ratio, peer = min((own.speedup_over(theirs), name) for name, theirs in taken.items())
    if race.is_headline and bench.size == SIZES[-1]:
        bench.speedups.append((f"{race.job}, {bench.size:,}, against {peer}", ratio))
    return f"{duration(own.median)}, {times(ratio)} {peer}"


def race_commands(bench: Bench, python: Interpreter | None) -> None:
    sizes = [*SIZES, LARGE_SIZE] if bench.is_large else SIZES
    races = [
        race
        for race in itertools.chain(*GROUPS.values())
        if (race.tools or python) and bench.picks(race.job)
    ]
    cells: dict[str, list[str]] = {race.job: [] for race in races}
    for size in sizes:
        bench.start_over(size)
        for race in races:
            cells[race.job].append(run_race(bench, python, race))
    for title, group in GROUPS.items():
        if jobs := [race.job for race in group if race.job in cells]:
            print_heading(title, "job", *(f"{size:,} items" for size in sizes))
            for job in jobs:
                print_row(job, *cells[job])


def race_spearman(bench: Bench, python: Interpreter) -> None:
    """Both against the script as it runs from a shell, and against it in the open interpreter."""
    title = f"`{SPEARMAN}` on CSV, against Polars' rank and NumPy's corrcoef"
    print_heading(title, "rows × columns", "permkit", "the script", "the script, once started")
    script = shlex.join([str(bench.peers), str(SCRIPTS / "spearman.py")])
    for rows, columns in [(2000, 1000), (200_000, 50)]:
        bench.start_over(rows)
        table, shape = f"columns-{columns}.csv", f"{rows:,} × {columns:,}"
        tools = {"spearman.py": f"{script} {table} out"}
        runners = contestants(
            bench, python, Race("", f"{SPEARMAN} {table}", tools, "polars_spearman")
        )
        bench.check(runners, same_words)
        own, *peers = bench.take_turns(runners, "out", seconds=3).values()
        cells = [f"{duration(peer.median)}, {times(own.speedup_over(peer))}" for peer in peers]
        print_row(shape, duration(own.median), *cells)
        label = f"`correlate` {shape}, rho, against Polars"
        bench.speedups.append((label, own.speedup_over(peers[-1])))


def run(bench: Bench) -> None:
    if not bench.peers:
        race_commands(bench, None)
        return
    python = Interpreter(bench)
    with python.process:
        race_commands(bench, python)
        if bench.picks(SPEARMAN):
            race_spearman(bench, python)
    print_heading("Starting and importing", "tool", "time")
    for tool, seconds in python.starts.items():
        print_row(tool, duration(seconds))
