"""Races the Python package against its rivals, conversions included.

Prints a line for each race: its label, the rival, and the seconds of permkit and of the rival, with
tabs between. A call without a rival has only its label and its seconds.
"""

import statistics
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas
import polars
import pyarrow
import pyarrow.compute
import scipy.stats
from numpy.typing import NDArray

import permkit

MOST_ROUNDS = 5
SECONDS_PER_SIDE = 1.0

random = np.random.default_rng(1)


def measure(call: Callable[[], Any]) -> tuple[float, Any]:
    """The median seconds, and the result."""
    seconds: list[float] = []
    while len(seconds) < MOST_ROUNDS and sum(seconds) < SECONDS_PER_SIDE:
        started = time.perf_counter()
        result = call()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds), result


def race(
    label: str, rival: str, ours: Callable[..., Any], theirs: Callable[..., Any], *inputs: Any
) -> None:
    """Each side warms up first; the rival on a few rows, since it can take many seconds."""
    ours(*inputs)
    theirs(*(each[:10] for each in inputs))
    own_seconds, own_result = measure(lambda: ours(*inputs))
    rival_seconds, rival_result = measure(lambda: theirs(*inputs))
    if not np.allclose(own_result, rival_result, rtol=1e-9, atol=1e-12):
        raise SystemExit(f"permkit and {rival} give different answers")
    print(label, rival, own_seconds, rival_seconds, sep="\t", flush=True)


def race_correlations() -> None:
    x, y = random.random((2, 10**7))
    race("`kendalltau`, 10^7 floats", "SciPy", permkit.kendalltau, scipy.stats.kendalltau, x, y)
    frame = pandas.DataFrame(random.random((1000, 300)))
    race("`corr`, 1000 × 300", "pandas", permkit.corr, lambda f: f.corr("kendall"), frame)


def race_match() -> None:
    def index_in(ref: Any, data: Any) -> Any:
        return pyarrow.compute.index_in(ref, value_set=data)

    n = 2 * 10**6
    data = pyarrow.array([f"id{number:09}" for number in random.permutation(n).tolist()])
    ref = data.take(random.permutation(n))
    race("`match`, 2 million Arrow strings", "index_in", permkit.match, index_in, ref, data)
    chunks = [
        pyarrow.chunked_array([keys[i : i + 50000] for i in range(0, n, 50000)])
        for keys in (ref, data)
    ]
    race("the same in 40 chunks", "index_in", permkit.match, index_in, *chunks)
    print("the same in Polars", measure_match(polars.Series(ref), polars.Series(data)), sep="\t")
    print("the same in lists", measure_match(ref.to_pylist(), data.to_pylist()), sep="\t")


def measure_match(ref: Any, data: Any) -> float:
    permkit.match(ref, data)
    return measure(lambda: permkit.match(ref, data))[0]


def inversions_in_numpy(rows: NDArray[np.int64]) -> NDArray[np.int64]:
    """Whole columns against each other, which beats broadcasting all pairs at once."""
    columns = np.ascontiguousarray(rows.T)
    counts = np.zeros(len(rows), np.int64)
    for i, column in enumerate(columns):
        counts += (column > columns[i + 1 :]).sum(axis=0)
    return counts


def race_batches() -> None:
    rows = random.random((10**6, 10)).argsort()
    label = "`count_inversions`, 10^6 × 10"
    race(label, "NumPy", permkit.count_inversions, inversions_in_numpy, rows)


def time_small_calls() -> None:
    p = random.permutation(10)
    keys = [f"key {i}" for i in p]
    names = {**vars(permkit), "p": p, "items": p.tolist(), "keys": keys, "x": random.random(10)}
    calls = ["invert(p)", "invert(items)", "compose(p, p)", "count_inversions(p)", "to_rank(p)"]
    for call in [*calls, "stats(p)", "kendalltau(x, p)", "match(keys, keys)"]:
        rounds = timeit.repeat(call, number=5000, repeat=7, globals=names)[1:]
        print(f"`{call}`, 10 items", statistics.median(rounds) / 5000, sep="\t")


if __name__ == "__main__":
    race_correlations()
    race_match()
    race_batches()
    time_small_calls()
