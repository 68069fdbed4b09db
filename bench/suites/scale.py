"""Time and private memory as the input grows. Private memory leaves out the mapped input."""

from harness import Bench, Job, duration, print_heading, print_row

JOBS = {
    "`solve inversions`": "solve inversions inversions.txt",
    "`convert --to lehmer`, .npy": "convert p.npy --base 0 --to lehmer -o out.npy",
    "`shuffle` CSV": "shuffle table.csv",
    "`reorder` CSV": "reorder ids.csv table.csv -k id",
    "the same, keys with a prefix of 31 bytes": "reorder long-ids.csv long-table.csv -k id",
    "`compare --score`": "compare a.csv b.csv -k id --score score",
    "`correlate` 2 columns, tau": "correlate columns-2.csv",
}

# So many of them, from the top, need little enough to run on 10^8 items too.
LEANEST = 4


def measure(bench: Bench, command: str) -> str:
    job = Job(f"permkit {command}")
    seconds = bench.take_turns({"permkit": bench.runner(job)}, "out", seconds=0.5)["permkit"]
    return f"{duration(seconds.median)}, {bench.memory(job).private / bench.size:.0f} bytes"


def print_table(bench: Bench, jobs: dict[str, str], sizes: list[int]) -> None:
    columns = []
    for size in sizes:
        bench.start_over(size)
        columns.append([measure(bench, command) for command in jobs.values()])
    print_heading("Time, and private memory an item", "job", *(f"{size:,} items" for size in sizes))
    for row in zip(jobs, *columns):
        print_row(*row)


def run(bench: Bench) -> None:
    print_table(bench, JOBS, [10**6, 10**7] if bench.is_large else [10**6])
    if bench.is_large:
        print_table(bench, dict(list(JOBS.items())[:LEANEST]), [10**8])
