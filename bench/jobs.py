"""Inputs and jobs that several suites race."""

from pathlib import Path

from harness import Bench, Job, capture, duration, medians, print_row, times

PEERS = Path(__file__).with_name("peers.py")
PEER_ROUNDS = 5


def generate(bench: Bench, problem: str, size: int, shape: str = "random") -> Path:
    command = bench.permkit("generate", problem, "--size", size, "--shape", shape, "--seed", 1)
    return bench.save(f"{problem}-{shape}", command)


def solve(bench: Bench, problem: str, test: Path) -> Job:
    return Job(bench.permkit("solve", problem), test)


def against_first(shapes: list[str], seconds: list[float]) -> str:
    ratios = [f"{shape} {times(taken / seconds[0])}" for shape, taken in zip(shapes, seconds)]
    return ", ".join(ratios[1:])


def make_table(bench: Bench, size: int, shape: str = "random") -> tuple[Path, Path]:
    """A list of ids under the header `id`, and a table of those ids."""
    ids = bench.save(f"ids-{shape}", bench.tool("make_input", "ids", size, shape))
    kind = "prefix" if shape == "prefix" else "identity"
    return ids, bench.save(f"table-{kind}", bench.tool("make_input", "table", size, kind))


def reorder(bench: Bench, ids: Path, table: Path) -> Job:
    return Job(bench.permkit("reorder", ids, table, "-k", "id"))


def make_npy(bench: Bench, size: int, shape: str) -> Path:
    text = bench.save("numbers", bench.tool("make_input", "numbers", size, shape))
    path = bench.scratch / f"{shape}.npy"
    capture(bench.permkit("convert", text, "-o", path))
    text.unlink()
    return path


def convert(bench: Bench, npy: Path, index: int = 0) -> Job:
    return Job(
        bench.permkit("convert", "--to", "lehmer", npy, "-o", bench.output_path(index, ".npy"))
    )


def report_race(bench: Bench, work: str, rivals: list[str], seconds: list[float]) -> None:
    for rival, theirs in zip(rivals, seconds[1:]):
        print_row(work, duration(seconds[0]), rival, duration(theirs), times(theirs / seconds[0]))
        bench.speedups.append((f"{work}, against {rival}", theirs / seconds[0]))


def take_turns(bench: Bench, job: Job, python: Path, peers: dict[str, list[Path]]) -> list[float]:
    """As a race, but with each peer's own figure, which leaves out starting Python."""

    def one_round() -> list[float]:
        for index in range(1, len(peers) + 1):
            bench.remove_output(index)
        ours = bench.measure("time", job, 0)
        return ours + [float(capture([python, PEERS, name, *peers[name]])) for name in peers]

    return medians([one_round() for _ in range(PEER_ROUNDS)])
