"""The three problems, against conventional solutions."""

from harness import Bench, Job, capture, duration, megabytes, print_heading, print_row, times
from jobs import generate, solve


def run(bench: Bench) -> None:
    print_heading(
        "The three problems",
        "test",
        "permkit",
        "baseline",
        "ratio",
        "permkit's peak",
        "baseline's peak",
    )
    tests = [
        ("inversions", 262144),
        ("cards", 500000),
        ("championship", 10**4),
        ("championship", 10**6),
    ]
    if bench.is_large:
        tests.insert(1, ("inversions", 10**7))
    for problem, size in tests:
        baseline = bench.scratch / "baseline"
        capture(["gcc", "-O2", bench.baselines / f"{problem}.c", "-o", baseline])
        test = generate(bench, problem, size)
        jobs = [solve(bench, problem, test), Job([baseline], test)]
        ours, theirs = bench.race(jobs)
        peaks = [megabytes(bench.memory(job).resident) for job in jobs]
        print_row(
            f"{problem}, {size:,}", duration(ours), duration(theirs), times(theirs / ours), *peaks
        )
        bench.speedups.append((f"solve {problem}, {size:,}, against C", theirs / ours))
