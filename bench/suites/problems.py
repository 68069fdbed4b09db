"""The three problems: against conventional solutions, on every shape, and against --release.

Whole processes take turns, with the test on standard input and /dev/null on standard output. The
random test of `cards` has distinct titles of 4 to 10 letters.
"""

import os
import re
from dataclasses import replace

from harness import Bench, Job, capture, duration, megabytes, print_heading, print_row, times
from inputs import PERIODIC, problem

SIZES = {"inversions": 262_144, "cards": 500_000, "championship": 1_000_000}
TIERS = {"best": "", "AVX2": "avx2", "portable": "portable"}
SECONDS_PER_SHAPE = 0.5


def solve(name: str, test: str) -> Job:
    return Job(f"permkit solve {name}", stdin=test)


def make_random_test(bench: Bench, name: str, size: int) -> Job:
    bench.start_over(size)
    return solve(name, bench.make("random", problem(name, "random")))


def through_pipe(job: Job) -> Job:
    return replace(job, command=f"cat | {job.command}")


def make_shapes(bench: Bench, name: str) -> dict[str, Job]:
    usage = capture([bench.build / "permkit", "generate", "--help"])
    shapes = re.findall(rf"^  {name}: (\S+)", usage, re.MULTILINE)
    recipes = {shape: problem(name, shape) for shape in shapes}
    recipes["CRLF"] = r"sed 's/$/\r/' random"
    if name == "championship":
        recipes["periodic"] = PERIODIC
    bench.start_over(SIZES[name])
    return {shape: solve(name, bench.make(shape, recipe)) for shape, recipe in recipes.items()}


def race_baseline(bench: Bench, name: str, size: int) -> None:
    ours = make_random_test(bench, name, size)
    capture(["gcc", "-O2", bench.baselines / name / "solution.c", "-o", bench.scratch / "baseline"])
    theirs = Job("./baseline", ours.stdin)
    tiers = {tier: replace(ours, isa=isa) for tier, isa in TIERS.items()}
    taken = bench.race({**tiers, "the baseline": theirs}, seconds=3)
    baseline = taken.pop("the baseline")
    print_row(
        f"{name}, {size:,}",
        duration(taken["best"].median),
        duration(baseline.median),
        *(times(own.speedup_over(baseline)) for own in taken.values()),
        *(megabytes(bench.memory(job).resident) for job in (ours, theirs)),
    )
    if size == SIZES[name]:
        label = f"solve {name}, {size:,}, against plain C"
        bench.speedups.append((label, taken["best"].speedup_over(baseline)))


def race_baselines(bench: Bench) -> None:
    ratios = [f"ratio, {tier}" for tier in TIERS]
    peaks = ["permkit's peak", "baseline's peak"]
    print_heading("The three problems", "test", "permkit", "baseline", *ratios, *peaks)
    large = [("inversions", 10**7)] if bench.is_large else []
    for name, size in [*SIZES.items(), ("championship", 10_000), *large]:
        race_baseline(bench, name, size)


def against_release(bench: Bench, job: Job, seconds: float = 1) -> float:
    ours, theirs = bench.race(
        {"permkit": job, "the release": replace(job, build=bench.release)}, seconds
    ).values()
    return ours.speedup_over(theirs)


def race_release(bench: Bench) -> None:
    print_heading("The three problems, against the release", "test", *TIERS)
    for name, size in SIZES.items():
        job = make_random_test(bench, name, size)
        for source, fed in {"a file": job, "a pipe": through_pipe(job)}.items():
            ratios = [against_release(bench, replace(fed, isa=isa)) for isa in TIERS.values()]
            print_row(f"{name}, {size:,}, from {source}", *map(times, ratios))


def race_shapes(bench: Bench) -> None:
    """The worst of many short races is partly chance, so the two worst run again, for longer."""
    columns = ["random", "slowest shape", "random, from a pipe"]
    columns += ["worst against the release", "median against it"] if bench.release else []
    print_heading("Every shape of test", "test", *columns)
    for name, size in SIZES.items():
        jobs = make_shapes(bench, name)
        everything = {**jobs, "pipe": through_pipe(jobs["random"])}
        runners = {shape: bench.runner(job) for shape, job in everything.items()}
        taken = bench.take_turns(runners, os.devnull, seconds=2)
        slowest = max(jobs, key=lambda shape: taken[shape].median)
        cells = [duration(taken[shape].median) for shape in ["random", slowest, "pipe"]]
        cells[1] += f", {slowest}"
        if bench.release:
            ranked = sorted(
                (against_release(bench, job, SECONDS_PER_SHAPE), shape)
                for shape, job in jobs.items()
            )
            worst, shape = min(
                (against_release(bench, jobs[each], 2), each) for _, each in ranked[:2]
            )
            cells += [f"{times(worst)}, {shape}", times(ranked[len(ranked) // 2][0])]
        print_row(f"{name}, {size:,}", *cells)


def run(bench: Bench) -> None:
    race_baselines(bench)
    race_shapes(bench)
    if bench.release:
        race_release(bench)
