"""Input that grows without bound, at one and ten times its size, and compressed output."""

import gzip
from pathlib import Path

from harness import Bench, Job, Word, duration, print_heading, print_row, times
from jobs import generate

MEGABYTE = 10**6


def ending_in(status: int, command: list[Word], source: str = ":") -> Job:
    """Succeeds only if the command, fed by a shell command, is refused with that status."""
    return Job(["sh", "-c", f'{source} | "$@" 2>/dev/null; test $? = {status}', "sh", *command])


def nested_gzip(bench: Bench, gigabytes: int) -> Path:
    """Two layers around that many zeros."""
    member = gzip.compress(bytes(10 * MEGABYTE))
    path = bench.scratch / f"nested{gigabytes}.gz"
    path.write_bytes(gzip.compress(member * 100) * gigabytes)
    return path


def report(bench: Bench, work: str, jobs: list[Job]) -> None:
    once, tenfold = bench.race(jobs, False)
    print_row(work, duration(once), duration(tenfold), times(tenfold / once))


def refuse_unbounded_input(bench: Bench) -> None:
    print_heading("Refusing input without bound", "input", "once", "ten times", "growth")
    bombs = [nested_gzip(bench, gigabytes) for gigabytes in (1, 10)]
    invert = bench.permkit("invert", "--max-expansion", 5000)
    report(bench, "1 GB in nested gzip", [ending_in(1, [*invert, bomb]) for bomb in bombs])
    validate = bench.permkit("validate", "cards")
    check = bench.permkit("check", "cards", generate(bench, "cards", 1000), "-")
    for work, status, command, line in [
        ("validate, 100 MB of lines", 1, validate, "a"),
        ("check, 100 MB of numbers", 1, check, "2"),
        ("check, 100 MB of line ends", 2, check, ""),
    ]:
        sources = [f"yes '{line}' | head -c {size * MEGABYTE}" for size in (100, 1000)]
        report(bench, work, [ending_in(status, command, source) for source in sources])


def compress(bench: Bench) -> None:
    print_heading("Compressed output", "2,000,000 numbers", "-o", "piped into", "time", "ratio")
    numbers = bench.save("numbers", bench.permkit("random", 2 * 10**6, "--seed", 1))
    convert = bench.permkit("convert", numbers)
    for suffix, tool in [(".gz", "gzip"), (".zst", "zstd")]:
        ours = Job([*convert, "-o", bench.output_path(0, suffix)])
        theirs = Job(["sh", "-c", f'"$@" | {tool}', "sh", *convert])
        seconds = bench.race([ours, theirs], False)
        ratio = times(seconds[1] / seconds[0])
        print_row(suffix, duration(seconds[0]), tool, duration(seconds[1]), ratio)


def run(bench: Bench) -> None:
    refuse_unbounded_input(bench)
    compress(bench)
