"""The three problems, against conventional solutions.

Whole processes take turns, with a file on standard input and /dev/null on standard output. The
random test of `cards` has distinct titles of 4 to 10 letters.
"""

from dataclasses import replace

from harness import Bench, Job, capture, duration, megabytes, print_heading, print_row, times
from jobs import generate, solve

LOWER_TIERS = {"AVX2": "avx2", "portable": "portable"}


def report(bench: Bench, problem: str, size: int) -> None:
    program = bench.scratch / "baseline"
    capture(["gcc", "-O2", bench.baselines / problem / "solution.c", "-o", program])
    test = generate(bench, problem, size)
    permkit, baseline = solve(bench, problem, test), Job([program], test)
    ours, theirs = bench.race([permkit, baseline], to_null=True)
    limited = [replace(permkit, isa=isa) for isa in LOWER_TIERS.values()]
    *lower, again = bench.race([*limited, baseline], to_null=True)
    print_row(
        f"{problem}, {size:,}",
        duration(ours),
        duration(theirs),
        times(theirs / ours),
        *(times(again / seconds) for seconds in lower),
        *(megabytes(bench.memory(job).resident) for job in (permkit, baseline)),
    )
    bench.speedups.append((f"solve {problem}, {size:,}, against C", theirs / ours))


def run(bench: Bench) -> None:
    print_heading(
        "The three problems",
        "test",
        "permkit",
        "baseline",
        "ratio",
        *(f"ratio, {tier}" for tier in LOWER_TIERS),
        "permkit's peak",
        "baseline's peak",
    )
    report(bench, "inversions", 262144)
    if bench.is_large:
        report(bench, "inversions", 10**7)
    report(bench, "cards", 500000)
    report(bench, "championship", 10**4)
    report(bench, "championship", 10**6)
