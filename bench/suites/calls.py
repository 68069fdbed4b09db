"""Single library calls: on few items, and on one thread against two.

With --release, the calls on few items race that release.
"""

import os
import statistics

from harness import Bench, Word, capture, medians, print_heading, print_row, three_digits, times

SMALL_SIZES = [8, 16, 64]
CODES = [
    "pk_to_lehmer",
    "pk_from_lehmer",
    "pk_to_inversion_table",
    "pk_from_inversion_table",
    "pk_inversion_table_to_lehmer",
]
THREADED = [*CODES, "pk_count_inversions", "pk_invert", "pk_compose", "pk_power", "pk_to_cycles"]
SERIAL = [
    "pk_to_rank",
    "pk_from_rank",
    "pk_validate",
    "pk_from_cycles",
    "pk_longest_increasing",
    "pk_describe",
    "pk_order",
]


def race(bench: Bench, size: int, call: str, contestants: list[Word]) -> list[list[float]]:
    """For each round, the nanoseconds that a call took each contestant."""
    lines = capture(bench.tool("calls", size, call, *contestants)).splitlines()
    return [[float(word) for word in line.split()] for line in lines]


def speedup(rounds: list[list[float]]) -> float:
    return statistics.median(rival / own for own, rival in rounds)


def describe(rounds: list[list[float]]) -> str:
    own, *rivals = medians(rounds)
    return f"{three_digits(own)} ns" + (f", {times(speedup(rounds))} as fast" if rivals else "")


def few_items(bench: Bench, libraries: list[str]) -> None:
    title = "Calls on few items" + (", against the old library" if len(libraries) > 1 else "")
    print_heading(title, "call", *(f"n = {size}" for size in SMALL_SIZES))
    isa = os.environ.get("PERMKIT_ISA")
    contestants: list[Word] = [f"{path},0,{isa}" if isa else path for path in libraries]
    for call in THREADED + SERIAL:
        print_row(call, *(describe(race(bench, n, call, contestants)) for n in SMALL_SIZES))
    print_heading("pk_count_inversions against two unchecked loops", "n", "time")
    for size in [5, 10, 20]:
        rounds = race(bench, size, "pk_count_inversions", [contestants[0], "loop"])
        print_row(str(size), describe(rounds))


def two_threads(bench: Bench, library: str) -> None:
    sizes = [100_000, 2**17, 2**18, 2**19, 2**20, 2**21]
    sizes += [2**22, 10**7, 2**25] if bench.is_large else []
    print_heading(
        "How many times as fast two threads are as one", "call", *map("{:,}".format, sizes)
    )
    for call in [*THREADED, "pk_apply", "pk_random"]:
        races = [race(bench, size, call, [f"{library},2", f"{library},1"]) for size in sizes]
        print_row(call, *(f"{speedup(rounds):.2f}" for rounds in races))


def run(bench: Bench) -> None:
    library = str(bench.build / "libpermkit.so")
    earlier = [str(bench.release / "libpermkit.so")] if bench.release else []
    few_items(bench, [library, *earlier])
    two_threads(bench, library)
