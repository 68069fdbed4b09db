"""The Python package against SciPy, pandas, pyarrow and NumPy. It runs only with --peers."""

import shutil
from pathlib import Path

from harness import Bench, capture, duration, print_heading, print_row, times

PROJECT = Path(__file__).resolve().parents[2]


def build_package(build: Path, python: Path) -> Path:
    """Builds it for the peers' interpreter, and returns the directory that it is in."""
    interpreter = Path(shutil.which(python) or python).absolute()
    settings = ["-DPERMKIT_PYTHON=ON", "-DPERMKIT_PROGRAM=OFF"]
    capture(["cmake", "-S", PROJECT, "-B", build, *settings, f"-DPython_EXECUTABLE={interpreter}"])
    capture(["cmake", "--build", build, "--parallel", "--target", "permkit_python"])
    return build / "python"


def any_duration(seconds: float) -> str:
    return duration(seconds) if seconds >= 1e-3 else f"{seconds * 1e6:.1f} µs"


def run(bench: Bench) -> None:
    if not bench.peers:
        return
    package = build_package(bench.build / "for-peers", bench.peers)
    command = ["env", f"PYTHONPATH={package}", bench.peers, PROJECT / "bench" / "python_peers.py"]
    print_heading("From Python", "call", "permkit", "rival", "its time", "against permkit")
    for line in capture([str(word) for word in command]).splitlines():
        label, *fields = line.split("\t")
        if len(fields) == 1:
            print_row(label, any_duration(float(fields[0])), "", "", "")
            continue
        rival, own, theirs = fields[0], float(fields[1]), float(fields[2])
        print_row(label, duration(own), rival, duration(theirs), times(theirs / own))
