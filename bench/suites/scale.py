"""Time and memory as the input grows, or has structure."""

from harness import Bench, Job, duration, megabytes, print_heading, print_row
from jobs import against_first, convert, generate, make_npy, make_table, reorder, solve

ORDERS = ["random", "identity", "reversal", "rotation"]


def report_shapes(bench: Bench, work: str, size: int, jobs: dict[str, Job]) -> None:
    seconds = bench.race(list(jobs.values()), same_output=False)
    private = bench.memory(jobs["random"]).private
    print_row(
        f"{work}, {size:,}",
        duration(seconds[0]),
        megabytes(private),
        f"{private / size:.1f}",
        against_first(list(jobs), seconds),
    )
    bench.clear_scratch()


def run(bench: Bench) -> None:
    print_heading(
        "Size and structure",
        "work, items",
        "random input",
        "private memory",
        "bytes an item",
        "other input, against random",
    )
    sizes = [10**6, 10**7, 10**8] if bench.is_large else [10**6]
    for size in sizes:
        jobs = {
            shape: convert(bench, make_npy(bench, size, shape), i) for i, shape in enumerate(ORDERS)
        }
        report_shapes(bench, "convert --to lehmer (.npy)", size, jobs)
    for size in sizes:
        jobs = {
            shape: solve(bench, "inversions", generate(bench, "inversions", size, shape))
            for shape in ORDERS
        }
        report_shapes(bench, "solve inversions", size, jobs)
    for size in sizes:
        shapes = [*ORDERS, "prefix"] if size < 10**8 else ["random"]
        jobs = {shape: reorder(bench, *make_table(bench, size, shape)) for shape in shapes}
        report_shapes(bench, "reorder", size, jobs)
