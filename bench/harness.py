"""Runs commands side by side, and prints what it measured as Markdown."""

import filecmp
import os
import statistics
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Word = str | int | Path

LEAST_ROUNDS = 3
MOST_ROUNDS = 300
SECONDS_PER_RACE = 3.0


@dataclass(frozen=True)
class Job:
    """A command, the file on its standard input, and the limit on its instruction set, if any."""

    command: Sequence[Word]
    stdin: Path = Path(os.devnull)
    isa: str | None = None


@dataclass(frozen=True)
class Memory:
    resident: int
    private: int


@dataclass
class Bench:
    build: Path
    scratch: Path
    baselines: Path
    is_large: bool
    peers: Path | None
    release: Path | None = None
    # What the chart shows: each race's label, and how many times as fast permkit was.
    speedups: list[tuple[str, float]] = field(default_factory=list)

    def permkit(self, *words: Word) -> list[Word]:
        return [self.build / "permkit", *words]

    def tool(self, name: str, *words: Word) -> list[Word]:
        return [self.build / "bench" / name, *words]

    def save(self, name: str, command: Sequence[Word]) -> Path:
        """Keeps a command's output as a scratch file, and waits until that is on the disk."""
        path = self.scratch / name
        with path.open("wb") as file:
            subprocess.run([str(word) for word in command], stdout=file, check=True)
            os.fsync(file.fileno())
        return path

    def output_path(self, index: int, suffix: str = "") -> Path:
        return self.scratch / f"output{index}{suffix}"

    def remove_output(self, index: int) -> None:
        """Freeing the last result's pages is no part of any job."""
        for old in self.scratch.glob(f"output{index}*"):
            old.unlink()

    def measure(self, what: str, job: Job, index: int | None) -> list[float]:
        """The output goes to the scratch file with this index, or else to /dev/null."""
        if index is not None:
            self.remove_output(index)
        output = Path(os.devnull) if index is None else self.output_path(index)
        command = self.tool("measure", what, job.stdin, output, *job.command)
        limit = ["env", f"PERMKIT_ISA={job.isa}"] if job.isa else []
        return [float(word) for word in capture([*limit, *command]).split()]

    def memory(self, job: Job) -> Memory:
        resident, private = self.measure("memory", job, 0)
        return Memory(int(resident), int(private))

    def race(
        self, jobs: Sequence[Job], same_output: bool = True, to_null: bool = False
    ) -> list[float]:
        """Median seconds. The jobs take turns, so that a noisy moment hurts them alike."""

        def one_round(to_files: bool) -> list[float]:
            return [
                self.measure("time", job, i if to_files else None)[0] for i, job in enumerate(jobs)
            ]

        if to_null and same_output:
            one_round(to_files=True)
        rounds: list[list[float]] = []
        deadline = time.monotonic() + SECONDS_PER_RACE
        while len(rounds) < LEAST_ROUNDS or (
            len(rounds) < MOST_ROUNDS and time.monotonic() < deadline
        ):
            rounds.append(one_round(to_files=not to_null))
        for i in range(1, len(jobs) if same_output else 0):
            self.require_same_output(i, str(jobs[i].command[0]))
        return medians(rounds)

    def require_same_output(self, index: int, rival: str) -> None:
        if not filecmp.cmp(self.output_path(0), self.output_path(index), shallow=False):
            raise SystemExit(f"permkit and {rival} give different answers")

    def clear_scratch(self) -> None:
        for path in self.scratch.iterdir():
            path.unlink()


def capture(command: Sequence[Word]) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


def medians(rounds: Iterable[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds)]


def three_digits(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def duration(seconds: float) -> str:
    return f"{three_digits(seconds)} s" if seconds >= 1 else f"{three_digits(seconds * 1e3)} ms"


def times(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 20 else 1}f}×"


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row("---", *("---:" for _ in columns[1:]))
