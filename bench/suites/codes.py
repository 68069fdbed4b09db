"""Lehmer codes in the library, against a Fenwick tree."""

from harness import Bench, capture, medians, print_heading, print_row, three_digits, times


def time_codes(bench: Bench, size: int, rounds: int, methods: list[str]) -> dict[str, list[float]]:
    samples: dict[str, list[list[float]]] = {}
    for line in capture(bench.tool("codes", size, rounds, *methods)).splitlines():
        method, *figures = line.split()
        samples.setdefault(method, []).append([float(figure) for figure in figures])
    return {method: medians(rows) for method, rows in samples.items()}


def run(bench: Bench) -> None:
    print_heading(
        "Lehmer codes in the library",
        "n, method",
        "decode, ns an item",
        "encode, ns an item",
        "decode",
        "encode",
    )
    small = time_codes(bench, 2**18, 41, ["fenwick", "portable", "avx2", "avx512", "threads"])
    for method, figures in small.items():
        ratios = [f"{times(base / own)} as fast" for own, base in zip(figures, small["fenwick"])]
        print_row(
            f"2^18, {method}",
            *map(three_digits, figures),
            *(ratios if method != "fenwick" else ["", ""]),
        )
    best = [method for method in small if method != "threads"][-1]
    for name, own, base in zip(["decode", "encode"], small[best], small["fenwick"]):
        bench.speedups.append((f"{name} 2^18, one thread, against a Fenwick tree", base / own))
    if bench.is_large:
        for method, figures in time_codes(bench, 10**8, 3, [best, "threads"]).items():
            ratios = [
                f"{times(own / base)} its time at 2^18" for own, base in zip(figures, small[method])
            ]
            print_row(f"10^8, {method}", *map(three_digits, figures), *ratios)
