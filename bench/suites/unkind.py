"""Tables and sizes that invite runaway work, at one and ten times their size."""

from collections.abc import Callable
from pathlib import Path

from harness import Bench, Job, Word, duration, print_heading, print_row, times


def whatever_the_status(command: list[Word]) -> Job:
    """A result and a refusal are both answers, and anything else is not."""
    return Job(["sh", "-c", '"$@" 2>/dev/null; test $? -le 1', "sh", *command])


def write(bench: Bench, name: str, text: str) -> Path:
    path = bench.scratch / name
    path.write_text(text, encoding="utf-8")
    return path


def combining_marks(bench: Bench, scale: int) -> list[Word]:
    key = write(bench, f"marks{scale}", "a" + "\u0301" * 40000 * scale + "\u0316" * 40000 * scale)
    return bench.permkit("match", key, key, "-i")


def blank_rows(bench: Bench, scale: int) -> list[Word]:
    top = "".join(f"n{row},no id seen{' x' * (row % 3)}\n" for row in range(400))
    table = write(bench, f"blank{scale}", "name,note\n" + top + ",\n" * 10**6 * scale)
    return bench.permkit("reorder", write(bench, "one", "a\n"), table, "-k", "id")


def only_quotes(bench: Bench, scale: int) -> list[Word]:
    table = write(bench, f"quotes{scale}", '"' * 2 * 10**6 * scale)
    return bench.permkit("reorder", write(bench, "one", "a\n"), table, "-k", 1)


def keys_that_never_meet(bench: Bench, scale: int) -> list[Word]:
    rows = range(1500 * scale)
    ref = write(bench, f"ref{scale}", "".join(f"{'a' * 500}x{row}\n" for row in rows[:3]))
    data = write(bench, f"data{scale}", "".join(f"{'a' * 990}y{row}\n" for row in rows))
    return bench.permkit("match", ref, data, "--missing", "fill", "--extra", "drop")


def size_beyond_the_file(bench: Bench, scale: int) -> list[Word]:
    files = write(bench, "identity", "()\n"), write(bench, "two", "a\nb\n")
    return bench.permkit("apply", *files, "--from", "cycles", "--size", 9 * 10**7 * scale)


def cycle_beyond_a_rank(bench: Bench, scale: int) -> list[Word]:
    cycle = write(bench, f"cycle{scale}", f"(1 {4 * 10**7 * scale})\n")
    return bench.permkit("convert", cycle, "--from", "cycles", "--to", "rank")


INPUTS: dict[str, Callable[[Bench, int], list[Word]]] = {
    "a key of 160 KB of combining marks": combining_marks,
    "2 MB of blank rows, and no header": blank_rows,
    "2 MB of quotes": only_quotes,
    "1.5 MB of long keys that never meet": keys_that_never_meet,
    "apply --size 90,000,000 on two rows": size_beyond_the_file,
    "the cycle (1 40000000) as a rank": cycle_beyond_a_rank,
}


def run(bench: Bench) -> None:
    print_heading("Unkind tables and sizes", "input", "once", "ten times", "growth")
    for name, command in INPUTS.items():
        jobs = [whatever_the_status(command(bench, scale)) for scale in (1, 10)]
        once, tenfold = bench.race(jobs, False)
        print_row(name, duration(once), duration(tenfold), times(tenfold / once))
