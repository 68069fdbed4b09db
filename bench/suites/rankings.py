"""Kendall's tau in the library, against SciPy, pandas and R on the same arrays, and by group."""

import math
import random
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Job, Word, capture, duration, medians, print_heading, print_row, times

SCRIPTS = Path(__file__).resolve().parent.parent
ROUNDS = 3
TIED_LEVELS = 10
GROUP_ROWS = 100


@dataclass(frozen=True)
class Result:
    seconds: float
    memory: float
    mean: float


def measure(bench: Bench, rows: int, columns: int, levels: int, *save_as: Path) -> Result:
    lines = capture(bench.tool("rankings", rows, columns, levels, ROUNDS, *save_as)).splitlines()
    return Result(*medians([float(word) for word in line.split()] for line in lines))


def has_pcapp() -> bool:
    if not shutil.which("Rscript"):
        return False
    probe = subprocess.run(["Rscript", "-e", "library(pcaPP)"], capture_output=True, check=False)
    return probe.returncode == 0


def peer_commands(bench: Bench) -> dict[str, list[Word]]:
    if not bench.peers:
        return {}
    commands: dict[str, list[Word]] = {
        name: [bench.peers, SCRIPTS / "rankings_peers.py", name] for name in ["SciPy", "pandas"]
    }
    if has_pcapp():
        commands["pcaPP"] = ["Rscript", SCRIPTS / "rankings_peers.R"]
    return commands


def race(bench: Bench, label: str, rows: int, columns: int, peers: Sequence[str]) -> None:
    commands = {name: words for name, words in peer_commands(bench).items() if name in peers}
    table = bench.scratch / "table"
    own = measure(bench, rows, columns, 0, *([table] if commands else []))
    tied = measure(bench, rows, columns, TIED_LEVELS)
    for name, result in [(label, own), (f"{label}, heavy ties", tied)]:
        memory = f"{result.memory / rows:.1f}"
        print_row(name, duration(result.seconds), times(result.seconds / own.seconds), memory)
    for name, command in commands.items():
        seconds, mean = map(float, capture([*command, table, columns]).split())
        if not math.isclose(mean, own.mean, abs_tol=1e-12):
            raise SystemExit(f"permkit and {name} give different answers")
        print_row(f"{label}, {name}", duration(seconds), times(seconds / own.seconds), "")
        bench.speedups.append((f"Kendall's tau, {label}, against {name}", seconds / own.seconds))


def make_groups(bench: Bench, groups: int, seed: int) -> Path:
    """Repeats a few groups under new names, since Python would take long over every row."""
    chance = random.Random(seed)
    bodies = [
        "".join(
            f"@,d{item},{chance.random():.3f}\n"
            for item in chance.sample(range(GROUP_ROWS), GROUP_ROWS)
        )
        for _ in range(101)
    ]
    path = bench.scratch / f"groups{seed}.csv"
    with path.open("w") as file:
        file.write("query,doc,score\n")
        for group in range(groups):
            file.write(bodies[group % len(bodies)].replace("@", f"q{group}"))
    return path


def time_groups(bench: Bench, groups: int) -> float:
    files = [make_groups(bench, groups, seed) for seed in (1, 2)]
    job = Job(bench.permkit("compare", *files, "-k", "doc", "--group", "query", "--score", "score"))
    seconds = bench.measure("time", job, 0)[0]
    if len(bench.output_path(0).read_bytes().splitlines()) != groups + 1:
        raise SystemExit("compare --group did not give one row for each group")
    bench.clear_scratch()
    return seconds


def report_groups(bench: Bench) -> None:
    print_heading("compare --group", "groups", "time", "for each group", "against the smaller")
    each = {groups: time_groups(bench, groups) / groups for groups in (10**4, 10**5)}
    for groups, seconds in each.items():
        print_row(
            f"{groups:,} of {GROUP_ROWS} rows",
            duration(seconds * groups),
            f"{seconds * 1e6:.1f} µs",
            times(seconds / each[min(each)]),
        )


def run(bench: Bench) -> None:
    print_heading("Kendall's tau in the library", "table", "time", "against permkit", "bytes a row")
    race(bench, "10^7 × 2", 10**7, 2, ["SciPy"])
    race(bench, "1000 × 300", 1000, 300, ["pandas", "pcaPP"])
    for rows in [100, 10]:
        print_row(f"{rows} × 2", f"{measure(bench, rows, 2, 0).seconds * 1e6:.1f} µs", "", "")
    report_groups(bench)
