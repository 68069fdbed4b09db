"""Kendall's tau in the library, and against SciPy, pandas and R on the same arrays."""

import math
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Word, capture, duration, medians, print_heading, print_row, times

SCRIPTS = Path(__file__).resolve().parent.parent
ROUNDS = 3
TIED_LEVELS = 10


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


def run(bench: Bench) -> None:
    print_heading("Kendall's tau in the library", "table", "time", "against permkit", "bytes a row")
    race(bench, "10^7 × 2", 10**7, 2, ["SciPy"])
    race(bench, "1000 × 300", 1000, 300, ["pandas", "pcaPP"])
    for rows in [100, 10]:
        print_row(f"{rows} × 2", f"{measure(bench, rows, 2, 0).seconds * 1e6:.1f} µs", "", "")
