"""Runs commands side by side in a scratch directory, and prints what it measured as Markdown."""

import filecmp
import os
import re
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inputs import RECIPES

Word = str | int | Path

LEAST_ROUNDS = 3
MOST_ROUNDS = 200
SECONDS_PER_RACE = 1.5

# Runs a contestant once, with its output in this file, and returns the seconds that took.
Runner = Callable[[str], float]

# Whether two files hold the same answer.
Check = Callable[[Path, Path], bool]


def same_bytes(ours: Path, theirs: Path) -> bool:
    filecmp.clear_cache()
    return filecmp.cmp(ours, theirs, shallow=False)


@dataclass(frozen=True)
class Job:
    """A command. It goes through the shell only if it needs to, since that takes time to start."""

    command: str
    stdin: str = os.devnull
    isa: str = ""
    build: Path | None = None  # whose permkit it runs, if not ours

    def words(self) -> list[str]:
        lexer = shlex.shlex(self.command, punctuation_chars=True)
        needs_shell = any(word[0] in lexer.punctuation_chars for word in lexer)
        return ["sh", "-c", self.command] if needs_shell else shlex.split(self.command)


@dataclass(frozen=True)
class Times:
    """The seconds of one contestant in each round."""

    rounds: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.rounds)

    def speedup_over(self, rival: "Times") -> float:
        return statistics.median(theirs / own for own, theirs in zip(self.rounds, rival.rounds))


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
    release: Path | None
    jobs: str  # a pattern for the names of the commands' races
    # What the chart shows: each race's label, and how many times as fast permkit was.
    speedups: list[tuple[str, float]] = field(default_factory=list)
    size: int = 0  # of the inputs in the scratch directory

    def picks(self, job: str) -> bool:
        return re.search(self.jobs, job.replace("`", "")) is not None

    # ---- Inputs ----

    def start_over(self, size: int = 0) -> None:
        for path in self.scratch.iterdir():
            path.unlink()
        self.size = size

    def make(self, name: str, recipe: str) -> str:
        """Keeps a shell command's output under that name, and waits until that is on the disk."""
        self.prepare(recipe)
        path = self.scratch / name
        with (self.scratch / "unfinished").open("wb") as file:
            subprocess.run(
                recipe,
                shell=True,
                stdout=file,
                cwd=self.scratch,
                env=self.environment(),
                check=True,
            )
            os.fsync(file.fileno())
        Path(file.name).rename(path)
        return name

    def prepare(self, command: str) -> list[str]:
        """Returns the inputs that the command names, and makes those that are missing."""
        names = [name for name in re.findall(r"[\w.-]+", command) if name in RECIPES]
        for name in names:
            if not (self.scratch / name).exists():
                self.make(name, RECIPES[name])
        return names

    # ---- Measuring ----

    def environment(self, build: Path | None = None, isa: str = "") -> dict[str, str]:
        path = [build or self.build, self.build / "bench", os.environ["PATH"]]
        return {
            **os.environ,
            **({"PERMKIT_ISA": isa} if isa else {}),
            "PATH": os.pathsep.join(map(str, path)),
            "LC_ALL": "C",
            "N": str(self.size),
            "PYTHON": str(self.peers),
        }

    def measure(self, what: str, job: Job, output: str) -> list[float]:
        self.prepare(job.command)
        command = ["measure", what, job.stdin, output, *job.words()]
        environment = self.environment(job.build, job.isa)
        done = subprocess.run(
            command, cwd=self.scratch, env=environment, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            raise SystemExit(f"{done.stderr}This failed: {job.command}")
        return [float(word) for word in done.stdout.split()]

    def memory(self, job: Job) -> Memory:
        self.remove_output()
        resident, private = self.measure("memory", job, os.devnull)
        return Memory(int(resident), int(private))

    def runner(self, job: Job) -> Runner:
        return lambda output: self.measure("time", job, output)[0]

    def remove_output(self) -> None:
        """Freeing the last result's pages is no part of any job."""
        for old in self.scratch.glob("out*"):
            old.unlink()

    def run(self, runner: Runner, output: str = "out") -> float:
        self.remove_output()
        return runner(output)

    def check(self, runners: Mapping[str, Runner], agree: Check = same_bytes) -> dict[str, float]:
        """Runs each once, and fails unless all give the first one's answer. Returns the seconds.

        The answer is on standard output, or in a file whose name starts with `out.`."""
        seconds: dict[str, float] = {}
        expected = self.scratch / "expected"
        for name, runner in runners.items():
            seconds[name] = self.run(runner)
            answer = max(self.scratch.glob("out*"))
            if len(seconds) == 1:
                answer.replace(expected)
            elif not agree(expected, answer):
                raise SystemExit(f"{next(iter(runners))} and {name} give different answers")
        return seconds

    def take_turns(
        self, runners: Mapping[str, Runner], output: str, seconds: float = SECONDS_PER_RACE
    ) -> dict[str, Times]:
        """A noisy moment hurts them all alike, and every other round runs backwards."""
        taken: dict[str, list[float]] = {name: [] for name in runners}
        deadline = time.monotonic() + seconds
        for done in range(MOST_ROUNDS):
            if done >= LEAST_ROUNDS and time.monotonic() > deadline:
                break
            for name in list(runners)[:: -1 if done % 2 else 1]:
                taken[name].append(self.run(runners[name], output))
        return {name: Times(rounds) for name, rounds in taken.items()}

    def race(self, jobs: Mapping[str, Job], seconds: float = SECONDS_PER_RACE) -> dict[str, Times]:
        """Of jobs that write the same bytes, which go to /dev/null once they are checked."""
        runners = {name: self.runner(job) for name, job in jobs.items()}
        self.check(runners)
        return self.take_turns(runners, os.devnull, seconds)


def capture(command: Sequence[Word]) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def three_digits(value: float) -> str:
    return f"{value:.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{three_digits(seconds * scale)} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 20 else 1 if ratio >= 2 else 2}f}×"


def megabytes(size: int) -> str:
    return f"{size / 1e6:.0f} MB"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row("---", *("---:" for _ in columns[1:]))
