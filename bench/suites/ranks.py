"""Ranks in the library, against GMP's printing."""

from harness import Bench, capture, duration, medians, print_heading, print_row, times


def run(bench: Bench) -> None:
    print_heading("Ranks in the library", "n = 10^6", "time", "against printing")
    lines = capture(bench.tool("ranks", 10**6, 3)).splitlines()
    figures = medians([float(word) for word in line.split()] for line in lines)
    for name, seconds in zip(["rank", "unrank", "GMP prints the rank"], figures):
        print_row(name, duration(seconds), times(seconds / figures[-1]))
