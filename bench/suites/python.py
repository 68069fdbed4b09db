"""The Python package against its peers, in python_peers.py. It runs only with --peers."""

import shutil
import subprocess
from pathlib import Path

from harness import Bench, Word, capture

PROJECT = Path(__file__).resolve().parents[2]


def build_package(build: Path, python: Path) -> Path:
    """Builds it for the peers' interpreter, and returns the directory that it is in."""
    interpreter = Path(shutil.which(python) or python).absolute()
    settings = ["-DPERMKIT_PYTHON=ON", "-DPERMKIT_PROGRAM=OFF"]
    capture(["cmake", "-S", PROJECT, "-B", build, *settings, f"-DPython_EXECUTABLE={interpreter}"])
    capture(["cmake", "--build", build, "--parallel", "--target", "permkit_python"])
    return build / "python"


def run(bench: Bench) -> None:
    if not bench.peers:
        return
    package = build_package(bench.build / "for-peers", bench.peers)
    script = PROJECT / "bench" / "python_peers.py"
    command: list[Word] = ["env", f"PYTHONPATH={package}", bench.peers, script]
    if bench.is_large:
        command.append("--large")
    if bench.release:
        command += ["--release", bench.release / "python"]
    subprocess.run([str(word) for word in command], check=True)
