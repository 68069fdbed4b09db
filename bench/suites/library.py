"""The C library: calls on few items, two threads against one, Lehmer codes and ranks.

With --release, the calls on few items race that release.
"""

import os

from harness import (
    Bench,
    Times,
    Word,
    capture,
    duration,
    print_heading,
    print_row,
    three_digits,
    times,
)

SMALL_SIZES = [8, 16, 64]
THREADED = [
    "pk_to_lehmer",
    "pk_from_lehmer",
    "pk_to_inversion_table",
    "pk_from_inversion_table",
    "pk_inversion_table_to_lehmer",
    "pk_count_inversions",
    "pk_invert",
    "pk_compose",
    "pk_power",
    "pk_to_cycles",
]
SERIAL = [
    "pk_to_rank",
    "pk_from_rank",
    "pk_validate",
    "pk_from_cycles",
    "pk_longest_increasing",
    "pk_describe",
    "pk_order",
]


def rounds_of(bench: Bench, program: str, *words: Word) -> list[list[str]]:
    lines = capture([bench.build / "bench" / program, *words]).splitlines()
    return [line.split() for line in lines]


def columns_of(rounds: list[list[str]]) -> list[Times]:
    return [Times([float(word) for word in column]) for column in zip(*rounds)]


def describe(own: Times, *rivals: Times) -> str:
    ratios = [times(own.speedup_over(rival)) for rival in rivals]
    return ", ".join([f"{three_digits(own.median)} ns", *ratios])


def few_items(bench: Bench) -> None:
    isa = os.environ.get("PERMKIT_ISA")
    builds = [bench.build, bench.release] if bench.release else [bench.build]
    libraries = [f"{build}/libpermkit.so" + (f",0,{isa}" if isa else "") for build in builds]

    def print_call(label: str, call: str, *contestants: str) -> None:
        races = [rounds_of(bench, "calls", n, call, *contestants) for n in SMALL_SIZES]
        print_row(label, *(describe(*columns_of(rounds)) for rounds in races))

    title = "Calls on few items" + (", against the release" if bench.release else "")
    print_heading(title, "call", *(f"n = {size}" for size in SMALL_SIZES))
    for call in THREADED + SERIAL:
        print_call(f"`{call}`", call, *libraries)
    call = "pk_count_inversions"
    print_call(f"`{call}`, against two unchecked loops", call, libraries[0], "loop")


def two_threads(bench: Bench) -> None:
    sizes = [2**17, 2**19, 2**21, *([2**23, 2**25] if bench.is_large else [])]
    contestants = [f"{bench.build}/libpermkit.so,{threads}" for threads in (2, 1)]
    print_heading("Two threads against one", "call", *(f"n = {size:,}" for size in sizes))
    for call in [*THREADED, "pk_apply", "pk_random"]:
        races = [columns_of(rounds_of(bench, "calls", n, call, *contestants)) for n in sizes]
        print_row(f"`{call}`", *(times(two.speedup_over(one)) for two, one in races))


def codes(bench: Bench, size: int, rounds: int) -> None:
    methods = ["fenwick", "portable", "avx2", "avx512", "threads"]
    samples: dict[str, list[list[str]]] = {}
    for method, *figures in rounds_of(bench, "codes", size, rounds, *methods):
        samples.setdefault(method, []).append(figures)
    tree = columns_of(samples.pop("fenwick"))
    title = f"Lehmer codes of {size:,} items: the time an item, against a Fenwick tree"
    print_heading(title, "method", "decode", "encode")
    for method, figures_by_round in samples.items():
        print_row(method, *map(describe, columns_of(figures_by_round), tree))


def ranks(bench: Bench) -> None:
    *ours, printing = columns_of(rounds_of(bench, "ranks", 10**6, 3))
    print_heading("Ranks of 1,000,000 items", "call", "time", "GMP prints that rank in")
    for call, own in zip(["`pk_to_rank`", "`pk_from_rank`"], ours):
        print_row(call, duration(own.median), duration(printing.median))


def run(bench: Bench) -> None:
    few_items(bench)
    two_threads(bench)
    codes(bench, 2**18, rounds=41)
    if bench.is_large:
        codes(bench, 10**8, rounds=3)
    ranks(bench)
