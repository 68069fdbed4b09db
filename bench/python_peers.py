"""Races the Python package against what its user would otherwise pick, and prints the tables.

Each cell is permkit's time, conversions included, and how many times as fast as the fastest peer
that is. Like most code of their kind, the peers do not check their input.
"""

import argparse
import array
import bisect
import functools
import importlib
import itertools
import math
import statistics
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import scipy.stats

import permkit
from harness import duration, print_heading, print_row, times

Call = Callable[..., Any]
Size = int | tuple[int, int]

SECONDS_PER_TURN = 0.005
SECONDS_PER_RACE = 0.3
# Small races go round several inputs, or the processor would learn the branches of the one.
MOST_INPUTS = 64
ITEMS_IN_ALL_INPUTS = 50_000
EXPONENT = 1000
PERSISTENCE = 0.9

random = np.random.default_rng(1)

# ---- Inputs: each function gives the arguments of a call ----


def perm(size: Any) -> list[Any]:
    """For a pair of sizes, one permutation a row."""
    return [random.random(size).argsort()]


def floats(size: Any) -> list[Any]:
    return [random.standard_normal(size)]


def answers(size: Any) -> list[Any]:
    return [random.integers(1, 6, size)]


def two(make: Call) -> Call:
    return lambda size: make(size) + make(size)


def after(make: Call, convert: Call) -> Call:
    return lambda size: [convert(each) for each in make(size)]


def with_length(convert: Call) -> Call:
    return lambda size: [convert(p := perm(size)[0]), p.shape[-1]]


ids = after(perm, lambda p: p * 1_000_003)
names = after(perm, lambda p: [f"id{number:09}" for number in p.tolist()])
digits = after(perm, lambda p: [str(number) for number in p.tolist()])

# ---- The peers ----


def scatter(p: Any, values: Any) -> Any:
    out = np.empty_like(values)
    out[p] = values
    return out


def flat(rows: Any) -> Any:
    """Positions within rows, as positions in the whole array."""
    return rows + np.arange(0, rows.size, rows.shape[1])[:, None]


def invert_rows(rows: Any) -> Any:
    out = np.empty_like(rows)
    out.ravel()[flat(rows)] = np.arange(rows.shape[1])
    return out


def power_by_squares(p: Any) -> Any:
    result = p
    for bit in f"{EXPONENT:b}"[1:]:
        result = result.take(result)
        result = result.take(p) if bit == "1" else result
    return result


def lehmer(values: Any) -> list[int]:
    seen, code = array.array("i"), []
    for value in reversed(values.tolist()):
        code.append(place := bisect.bisect(seen, value))
        seen.insert(place, value)
    return code[::-1]


def lehmer_of_rows(rows: Any) -> Any:
    """Whole columns of narrow integers against each other, which beats all pairs at once."""
    narrow = np.min_scalar_type(rows.shape[1])
    columns = rows.T.astype(narrow, order="C")
    return np.array([(c > columns[i:]).sum(0, narrow) for i, c in enumerate(columns)]).T


def from_lehmer(code: list[int]) -> list[int]:
    return list(map(array.array("i", range(len(code))).pop, code))


def from_lehmer_of_rows(code: Any) -> Any:
    columns = code.T.astype(np.min_scalar_type(code.shape[1]), order="C")
    for i in reversed(range(len(columns) - 1)):
        columns[i + 1 :] += columns[i + 1 :] >= columns[i]
    return columns.T


def from_table(table: Any) -> Any:
    p = array.array("i")
    for value, place in reversed(list(enumerate(table.tolist()))):
        p.insert(place, value)
    return np.asarray(p)


def to_rank(p: Any) -> int:
    rank = 0
    for base, digit in zip(range(len(p), 0, -1), lehmer(p)):
        rank = rank * base + digit
    return rank


def rank_digits(rank: Any, n: int) -> list[Any]:
    code = []
    for base in range(1, n + 1):
        rank, digit = divmod(rank, base)
        code.append(digit)
    return code[::-1]


def rank_rows(rows: Any) -> Any:
    weights = [math.factorial(k) for k in reversed(range(rows.shape[1]))]
    return (lehmer_of_rows(rows) @ np.array(weights)).tolist()


def to_cycles(p: Any) -> list[list[int]]:
    rest = p.tolist()
    cycles: list[list[int]] = []
    for at in range(len(rest)):
        if rest[at] >= 0:
            cycles.append(cycle := [])
            while (following := rest[at]) >= 0:
                cycle.append(at)
                rest[at], at = -1, following
    return cycles


def from_cycles(cycles: list[list[int]], n: int) -> Any:
    p = np.arange(n)
    for cycle in cycles:
        elements = np.fromiter(cycle, np.int64, len(cycle))
        p[elements[:-1]], p[cycle[-1]] = elements[1:], cycle[0]
    return p


def inversions_by_tau(p: Any) -> int:
    tau = scipy.stats.kendalltau(np.arange(len(p)), p, method="asymptotic").statistic
    return round(math.comb(len(p), 2) * (1 - float(tau)) / 2)


def stats(p: Any) -> list[int]:
    n, inversions, lengths = len(p), sum(lehmer(p)), [len(cycle) for cycle in to_cycles(p)]
    tails: list[int] = []
    for value in p.tolist():
        place = bisect.bisect(tails, value)
        tails[place : place + 1] = [value]
    of_cycles = [math.lcm(*lengths), len(lengths), lengths.count(1)]
    return [n, inversions, (-1) ** inversions, *of_cycles, int(sum(np.diff(p) < 0)), len(tails)]


def match_by_dict(ref: list[str], data: list[str]) -> Any:
    return np.fromiter(map(dict(zip(data, range(len(data)))).__getitem__, ref), np.int64, len(ref))


def match_by_join(ref: Any, data: Any) -> Any:
    left, right = pl.DataFrame({"key": ref}), pl.DataFrame({"key": data}).with_row_index()
    return left.join(right, "key", "left", maintain_order="left")["index"]


def tau_of_keys(a: list[str], b: list[str]) -> Any:
    return scipy.stats.kendalltau(np.arange(len(a)), match_by_dict(a, b)).statistic


def rbo(a: list[str], b: list[str]) -> Any:
    depths = np.arange(1, len(a) + 1)
    shares = np.bincount(np.maximum(match_by_dict(a, b), depths - 1)).cumsum() / depths
    weights = PERSISTENCE ** (depths - 1)
    return (1 - PERSISTENCE) * (shares @ weights) + shares[-1] * weights[-1] * PERSISTENCE


def concat_order(strings: list[str]) -> list[int]:
    width = 2 * max(map(len, strings))
    return sorted(range(len(strings)), key=[(s * width)[:width] for s in strings].__getitem__)


def untied_ranks(x: Any) -> Any:
    return scatter(x.argsort(), np.arange(1.0, len(x) + 1))


def spearman_by_polars(x: Any, y: Any) -> Any:
    return pl.DataFrame({"x": x, "y": y}).select(pl.corr("x", "y", method="spearman")).item()


def cosines(products: Any) -> Any:
    scales = 1 / np.sqrt(products.diagonal(), dtype=np.float64)
    return products * scales * scales[:, None]


def kendall_by_signs(m: Any) -> Any:
    """A float32 holds the sums exactly while there are under 2^24 pairs of rows."""
    ranks = scipy.stats.rankdata(m, "min", axis=0).astype(np.int16, order="C")
    products = np.zeros((m.shape[1], m.shape[1]), np.float32)
    for block in np.array_split(range(len(m)), len(m) ** 2 // 2**14 + 1):
        steps = np.concatenate([ranks[i + 1 :] - ranks[i] for i in block])
        signs = np.sign(steps, out=steps).astype(np.float32)
        products += signs.T @ signs
    return cosines(products)


def kendall_by_tables(m: Any) -> Any:
    """One product of one-hot columns gives the contingency table of every two columns.

    The fifth answer needs no column: its signs are an alternating sum of those of the other four.
    """
    levels, fifth = np.array([[1, 2, 3, 4], [-1, 1, -1, 1]], np.int8)[..., None]
    narrow = m.astype(np.int8)[:, None]
    hot = ((narrow == levels) + (narrow == 5) * fifth).reshape(len(m), -1).astype(np.float32)
    tables = (hot.T @ hot).reshape(4, m.shape[1], 4, -1).astype(float)
    signs = np.sign(levels - levels.T).astype(float)
    return cosines(np.einsum("aibj,ac,bd,cidj->ij", tables, signs, signs, tables, optimize=True))


# ---- The races ----


class Job(NamedTuple):
    label: str
    make: Call
    ours: Call
    peers: dict[str, Call]
    comparable: Call = lambda answer: answer  # what of two answers must agree


SORTERS: dict[str, Call] = {
    "NumPy, stable": lambda x: x.argsort(kind="stable"),
    "Polars": lambda x: pl.Series(x).arg_sort(),
    "pyarrow": lambda x: pc.array_sort_indices(pa.array(x)),
}
RANKERS: dict[str, Call] = {"SciPy": scipy.stats.rankdata, "Polars": lambda x: pl.Series(x).rank()}
MATCHERS: dict[str, Call] = {
    "pandas": lambda ref, data: pd.Index(data).get_indexer(ref),
    "pyarrow": lambda ref, data: pc.index_in(ref, value_set=pa.array(data)),
    "Polars": match_by_join,
}
SPEARMAN = functools.partial(permkit.corr, method="spearman")
CORRCOEF: dict[str, Call] = {
    "NumPy on SciPy's ranks": lambda m: np.corrcoef(scipy.stats.rankdata(m, axis=0), rowvar=False)
}

# fmt: off
ARRAYS = [
    Job("`invert`", perm, permkit.invert, {"NumPy": lambda p: scatter(p, np.arange(len(p)))}),
    Job("`compose`", two(perm), permkit.compose, {"NumPy": lambda a, b: a[b]}),
    Job("`power`, k = 3", perm, lambda p: permkit.power(p, 3), {"NumPy": lambda p: p[p[p]]}),
    Job(f"`power`, k = {EXPONENT}", perm, lambda p: permkit.power(p, EXPONENT),
        {"NumPy": power_by_squares}),
    Job("`random`", lambda n: [n], permkit.random, {"NumPy": random.permutation}, np.sort),
    Job("`count_inversions`", perm, permkit.count_inversions, {"SciPy": inversions_by_tau}),
    Job("`to_cycles`", perm, permkit.to_cycles, {"a loop": to_cycles}),
    Job("`from_cycles`", with_length(permkit.to_cycles), permkit.from_cycles,
        {"NumPy": from_cycles}),
    Job("`argsort`, floats", floats, permkit.argsort, {**SORTERS, "NumPy": lambda x: x.argsort()}),
    Job("`argsort`, sorted floats", after(floats, np.sort), permkit.argsort, SORTERS),
    Job("`argsort`, five-point answers", answers, permkit.argsort,
        {**SORTERS, "NumPy on bytes": lambda x: x.astype(np.int8).argsort(kind="stable")}),
    Job("`rankdata`, floats", floats, permkit.rankdata, {**RANKERS, "NumPy": untied_ranks}),
    Job("`rankdata`, five-point answers", answers, permkit.rankdata,
        {**RANKERS, "`bincount`": lambda x: ((c := np.bincount(x)).cumsum() - (c - 1) / 2)[x]}),
    Job("`kendalltau`", two(floats), permkit.kendalltau, {"SciPy": scipy.stats.kendalltau}),
    Job("`spearmanr`", two(floats), lambda x, y: permkit.spearmanr(x, y).statistic,
        {"NumPy": lambda x, y: np.corrcoef(untied_ranks(x), untied_ranks(y))[0, 1],
         "Polars": spearman_by_polars}),
    Job("`match`, int64", two(ids), permkit.match,
        {**MATCHERS, "NumPy": lambda ref, data: scatter(ref.argsort(), data.argsort())}),
    Job("`match`, Arrow strings", after(two(names), pa.array), permkit.match,
        {"pyarrow": lambda ref, data: pc.index_in(ref, value_set=data), "Polars": match_by_join}),
    Job("`match`, lists of strings", two(names), permkit.match,
        {"a dict": match_by_dict, "Polars": match_by_join}),
    Job("`compare`", two(names), lambda a, b: permkit.compare(a, b)["kendall_tau"],
        {"a dict and SciPy": tau_of_keys}),
    Job("`rbo`", two(names), permkit.rbo, {"a dict and NumPy": rbo}),
    Job("`concat_order`", digits, permkit.concat_order, {"`sorted`": concat_order}),
]
CODES = [
    Job("`to_lehmer`", perm, permkit.to_lehmer, {"`bisect`": lehmer}),
    Job("`from_lehmer`", after(perm, permkit.to_lehmer), permkit.from_lehmer,
        {"`array.pop`": lambda code: from_lehmer(code.tolist())}),
    Job("`to_inversion_table`", perm, permkit.to_inversion_table,
        {"`bisect`": lambda p: lehmer(p.argsort())}),
    Job("`from_inversion_table`", after(perm, permkit.to_lehmer), permkit.from_inversion_table,
        {"`array.insert`": from_table}),
    Job("`inversion_table_to_lehmer`", after(perm, permkit.to_lehmer),
        permkit.inversion_table_to_lehmer,
        {"`array.insert` and `bisect`": lambda table: lehmer(from_table(table))}),
    Job("`to_rank`", perm, permkit.to_rank, {"a loop": to_rank}),
    Job("`from_rank`", with_length(permkit.to_rank), permkit.from_rank,
        {"a loop": lambda rank, n: from_lehmer(rank_digits(rank, n))}),
    Job("`stats`", perm, lambda p: list(permkit.stats(p).values()), {"loops": stats}),
]
ROWS = [
    Job("`invert`", perm, permkit.invert, {"NumPy": invert_rows}),
    Job("`compose`", two(perm), permkit.compose, {"NumPy": lambda a, b: a.ravel()[flat(b)]}),
    Job("`count_inversions`", perm, permkit.count_inversions,
        {"NumPy": lambda rows: lehmer_of_rows(rows).sum(1)}),
    Job("`to_lehmer`", perm, permkit.to_lehmer, {"NumPy": lehmer_of_rows}),
    Job("`from_lehmer`", after(perm, permkit.to_lehmer), permkit.from_lehmer,
        {"NumPy": from_lehmer_of_rows}),
    Job("`to_rank`", perm, permkit.to_rank, {"NumPy": rank_rows}),
    Job("`from_rank`", with_length(lambda rows: np.array(permkit.to_rank(rows))), permkit.from_rank,
        {"NumPy": lambda ranks, n: from_lehmer_of_rows(np.array(rank_digits(ranks, n)).T)}),
]
CORRELATIONS: list[tuple[Job, Size]] = [
    (Job("Spearman matrix", floats, SPEARMAN, CORRCOEF), (1000, 2000)),
    (Job("Spearman matrix", floats, SPEARMAN, CORRCOEF), (100, 3000)),
    (Job("Kendall matrix", floats, permkit.corr, {"BLAS on signs": kendall_by_signs}), (50, 2000)),
    (Job("Kendall matrix", floats, permkit.corr, {"BLAS on signs": kendall_by_signs}), (1000, 300)),
    (Job("Kendall matrix of five-point answers", answers, permkit.corr,
         {"BLAS on one-hot columns": kendall_by_tables}), (20_000, 100)),
    (Job("`kendalltau`", two(floats), permkit.kendalltau,
         {"SciPy": scipy.stats.kendalltau}), 10**7),
]
# fmt: on


def agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, int | list):
        return bool(ours == theirs)
    return np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, rtol=1e-9, atol=1e-12)


def going_round(call: Call, inputs: list[Any]) -> Call:
    return itertools.starmap(call, itertools.cycle(inputs)).__next__


def await_idle_threads() -> None:
    """BLAS's threads spin for a while after a call, which would slow whoever is next.

    So would a sleep, which lets the core go cold. The system may count time in ticks of 10 ms.
    """
    others = math.inf
    while others > 0.002:
        before, deadline = time.process_time() - time.thread_time(), time.monotonic() + 0.011
        while time.monotonic() < deadline:
            pass
        others = time.process_time() - time.thread_time() - before


def take_turn(call: Call) -> float:
    """The seconds of one call. A short one is repeated, after runs that warm the caches."""
    seconds = timeit.timeit(call, number=1)
    for _ in range(2):
        if count := int(SECONDS_PER_TURN / seconds):
            seconds = timeit.timeit(call, number=count) / count
    return seconds


def race(job: Job, size: Size) -> tuple[str, str]:
    """The fastest peer, and the cell. A peer that falls far behind another leaves the race."""
    count = min(MOST_INPUTS, math.ceil(ITEMS_IN_ALL_INPUTS / np.prod(size)))
    inputs = [job.make(size) for _ in range(count)]
    ours = going_round(job.ours, inputs)
    peers = {name: going_round(peer, inputs) for name, peer in job.peers.items()}
    answer = job.ours(*inputs[0])
    for name, peer in peers.items():
        if not agree(job.comparable(answer), job.comparable(peer())):
            raise SystemExit(f"{job.label}: permkit and {name} give different answers")
    own: list[float] = []
    ratios: dict[str, list[float]] = {name: [] for name in peers}
    started = time.monotonic()
    # A slow race gets more time, so that it has a few rounds too, unless it takes many seconds.
    while time.monotonic() - started < SECONDS_PER_RACE * (8 if len(own) < 7 else 1):
        await_idle_threads()
        own.append(take_turn(ours))
        for name, peer in peers.items():
            ratios[name].append(take_turn(peer) / own[-1])
        least = min(min(each) for each in ratios.values())
        peers = {name: peer for name, peer in peers.items() if min(ratios[name]) < 2 * least}
    ratio, fastest = min((statistics.median(each), name) for name, each in ratios.items())
    return fastest, f"{duration(statistics.median(own))}, {times(ratio)}"


def size_name(size: Size) -> str:
    if isinstance(size, tuple):
        return " × ".join(map(size_name, size))
    return f"10^{round(math.log10(size))}" if size >= 10**5 else f"{size:,}"


def print_by_size(title: str, jobs: Sequence[Job], sizes: Sequence[Size]) -> None:
    """Where the fastest peer depends on the size, the row names each in turn."""
    print_heading(title, "job", "fastest peer", *map(size_name, sizes))
    for job in jobs:
        peers, cells = zip(*(race(job, size) for size in sizes))
        print_row(job.label, " / ".join(peers if len(set(peers)) > 1 else peers[:1]), *cells)


def print_singles(title: str, rival: str, races: Sequence[tuple[Job, Size]]) -> None:
    print_heading(title, "job", "size", rival, "permkit")
    for job, size in races:
        print_row(job.label, size_name(size), *race(job, size))


def races_against(directory: str) -> list[tuple[Job, Size]]:
    """Imports another build of the package, beside the one that is imported."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "permkit"]:
        del sys.modules[name]
    sys.path.insert(0, directory)
    old = importlib.import_module("permkit")
    if old.__file__ == permkit.__file__:
        raise SystemExit(f"{directory} holds no other build of the Python package")
    version, label = old.__version__, "Kendall matrix of five-point answers"
    return [
        (Job("`invert`", perm, permkit.invert, {version: old.invert}), 10**4),
        (Job("`compose`", two(perm), permkit.compose, {version: old.compose}), 10**4),
        (Job(label, answers, permkit.corr, {version: old.corr}), (20_000, 100)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="add the largest sizes")
    parser.add_argument("--release", metavar="DIR", help="holds the package of an earlier release")
    options = parser.parse_args()
    count = 4 if options.large else 3
    print_by_size("Python: arrays and keys", ARRAYS, [100, 10**4, 10**6, 10**7][:count])
    print_by_size("Python: codes and ranks", CODES, [10, 300, 10**4, 10**5][:count])
    shapes = [(rows, 10) for rows in (100, 10**4, 10**6, 10**7)]
    print_by_size("Python: one permutation a row", ROWS, shapes[:count])
    print_singles("Python: correlations, of rows × columns", "fastest peer", CORRELATIONS)
    if options.release:
        print_singles("Python: against a release", "release", races_against(options.release))


if __name__ == "__main__":
    main()
