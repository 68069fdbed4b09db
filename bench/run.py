"""Runs the benchmarks, and prints their tables. docs/performance.md explains the method."""

import argparse
import importlib
import pkgutil
import shutil
import tempfile
from pathlib import Path

import chart
import suites
from harness import Bench, capture

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


def absolute(path: str) -> Path:
    return Path(path).resolve()


def program(name: str) -> Path:
    """Links are not followed, since that would lead out of a virtual environment."""
    return Path(shutil.which(name) or name).absolute()


def parse_arguments() -> argparse.Namespace:
    problems = Path(__file__).resolve().parent.parent / "problems"
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=absolute, default="build", help="the build directory")
    add("--only", nargs="+", choices=SUITES, default=SUITES, help="run only these suites")
    add("--jobs", default="", metavar="REGEX", help="of the commands, race only those that match")
    add(
        "--large", action="store_true", help="add 10^7 and 10^8 items (16 GB of memory, 20 of disk)"
    )
    add("--peers", type=program, metavar="PYTHON", help="a Python with the rivals installed")
    add("--release", type=absolute, metavar="DIR", help="the build directory of an earlier release")
    add(
        "--baselines", type=absolute, default=problems, metavar="DIR", help="has PROBLEM/solution.c"
    )
    add("--chart", type=Path, metavar="F.svg", help="also draw the ratios")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    print(", ".join(capture([options.build / "permkit", "--version"]).splitlines()))
    with tempfile.TemporaryDirectory(prefix="permkit-bench-") as scratch:
        bench = Bench(
            options.build,
            Path(scratch),
            options.baselines,
            options.large,
            options.peers,
            options.release,
            options.jobs,
        )
        for name in options.only:
            importlib.import_module(f"suites.{name}").run(bench)
            bench.start_over()
    if options.chart and bench.speedups:
        options.chart.write_text(chart.draw(bench.speedups), encoding="utf-8")


if __name__ == "__main__":
    main()
