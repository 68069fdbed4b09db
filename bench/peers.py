"""The commands' rivals that are scripts, in an interpreter that stays open.

Each line of standard input is a function below and its arguments: the input files, or without any
the number of items. The answer goes to the file `out`, and the seconds to standard output.

Tables are read as text, which is both faster and the only way to write the rows back as they came.
Like most scripts, these do not check their input.
"""

import bisect
import itertools
import math
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl
import scipy.sparse
import scipy.stats

from spearman import spearman, write_matrix

OUT = "out"

random = np.random.default_rng(1)

# ---- Reading and writing ----


def lines_of(path: str, kind: Any = pl.String) -> Any:
    """Whole lines in one chunk, from which Polars gathers twice as fast as from many."""
    frame = pl.read_csv(
        path, has_header=False, separator="\0", quote_char=None, schema={"line": kind}
    )
    return frame["line"].rechunk()


def positions_in(path: str) -> Any:
    return lines_of(path, pl.UInt32).to_numpy() - 1


def write_lines(lines: Any) -> None:
    pl.DataFrame(lines).write_csv(OUT, include_header=False, quote_style="never", separator=" ")


def write_text(lines: Iterable[str]) -> None:
    Path(OUT).write_text("\n".join(lines) + "\n", encoding="ascii")


def load(path: str) -> Any:
    return np.load(path, mmap_mode="r").view(np.ndarray)


def save(array: Any) -> None:
    with open(OUT, "wb") as file:
        np.save(file, array)


def copy_query(query: str, options: str = "") -> None:
    duckdb.execute(f"COPY ({query}) TO '{OUT}' (FORMAT csv{options})")


def text_table(path: str, has_header: bool = True) -> str:
    """With the number of each row as `place`."""
    rows = f"read_csv('{path}', header = {has_header}, all_varchar = true, delim = ',')"
    return f"(SELECT *, row_number() OVER () AS place FROM {rows})"


# ---- Lists and tables ----


def polars_shuffle(path: str) -> None:
    lines = lines_of(path)
    write_lines(lines.gather(random.permutation(len(lines))))


def polars_shuffle_rows(table: str) -> None:
    lines = lines_of(table)
    order = np.arange(len(lines))
    random.shuffle(order[1:])
    write_lines(lines.gather(order))


def numpy_shuffle(array: str) -> None:
    rows = load(array)
    save(rows.take(random.permutation(len(rows)), axis=0))


def duckdb_reorder(ids: str, table: str) -> None:
    rows = f"read_csv('{table}', header = true, all_varchar = true, delim = ',')"
    join = f"{text_table(ids)} LEFT JOIN {rows} AS found USING (id)"
    copy_query(f"SELECT found.* FROM {join} ORDER BY place")


def find(ids: str, keys: Any) -> Any:
    """The position of each id among the keys."""
    places = keys.to_frame("line").with_row_index()
    found = lines_of(ids).to_frame().join(places, on="line", how="left", maintain_order="left")
    return found["index"]


def polars_reorder(ids: str, table: str) -> None:
    """Moving whole lines is nearly twice as fast as joining all the columns."""
    keys = pl.read_csv(table, columns=[0], has_header=False, infer_schema=False).to_series()
    write_lines(lines_of(table).gather(find(ids, keys)))


def polars_reorder_objects(ids: str, objects: str) -> None:
    keys = pl.read_ndjson(objects, schema={"id": pl.String})["id"]
    write_lines(lines_of(objects).gather(find(ids, keys)))


def polars_reorder_reads(ids: str, reads: str) -> None:
    lines = lines_of(reads)
    firsts = 4 * find(ids, lines.gather_every(4).str.extract(r"^@(\S+)")).to_numpy()
    write_lines(lines.gather((firsts[:, None] + np.arange(4, dtype=np.uint32)).ravel()))


def polars_reorder_columns(names: str, table: str) -> None:
    wanted = Path(names).read_text(encoding="ascii").split()
    pl.scan_csv(table, infer_schema=False).select(wanted).sink_csv(OUT)


def polars_match(ids: str, keys: str) -> None:
    write_lines(find(ids, lines_of(keys)) + 1)


def duckdb_match(ids: str, keys: str) -> None:
    join = f"{text_table(ids, False)} AS a JOIN {text_table(keys, False)} AS b USING (column0)"
    copy_query(f"SELECT b.place FROM {join} ORDER BY a.place", ", HEADER false")


def polars_apply(perm: str, table: str) -> None:
    lines = lines_of(table)
    write_lines(pl.concat([lines[:1], lines.gather(lines_of(perm, pl.UInt32))]))


def numpy_apply(perm: str, array: str) -> None:
    save(load(array).take(load(perm), axis=0))


def polars_concat_sort(words: str) -> None:
    """Two words that differ, repeated without end, do so within their two lengths."""
    lines = lines_of(words)
    lengths = lines.str.len_bytes()
    enough = 2 * lengths.max()
    keys = lines.repeat_by(enough // lengths + 1).list.join("").str.head(enough)
    write_lines(pl.DataFrame({"line": lines, "key": keys}).sort("key", maintain_order=True)["line"])


def python_concat_sort(words: str) -> None:
    lines = Path(words).read_text(encoding="ascii").split()
    enough = 2 * max(map(len, lines))
    write_text(sorted(lines, key=lambda line: (line * (enough // len(line) + 1))[:enough]))


# ---- Rankings ----


def polars_argsort(table: str) -> None:
    write_lines(pl.read_csv(table, columns=["score"])["score"].arg_sort() + 1)


def duckdb_argsort(table: str) -> None:
    rows = f"(SELECT score, row_number() OVER () AS place FROM read_csv('{table}'))"
    copy_query(f"SELECT place FROM {rows} ORDER BY score, place", ", HEADER false")


def numpy_argsort(vector: str) -> None:
    """The default sort is the fastest. It is not stable, which does not show without ties."""
    save(load(vector).argsort().astype(np.uint32))


def paired(a: str, b: str, *key: str) -> Any:
    return pl.scan_csv(a).join(pl.scan_csv(b), on=key)


def scipy_compare_tau(a: str, b: str) -> None:
    both = paired(a, b, "id").select("score", "score_right").collect()
    write_text([f"kendall_tau: {scipy.stats.kendalltau(*both).statistic}"])


def polars_compare_rho(a: str, b: str) -> None:
    rho = paired(a, b, "id").select(pl.corr("score", "score_right", method="spearman"))
    write_text([f"spearman_rho: {rho.collect().item()}"])


def polars_compare_groups(a: str, b: str) -> None:
    groups = paired(a, b, "query", "doc").group_by(group="query")
    rhos = groups.agg(spearman_rho=pl.corr("score", "score_right", method="spearman"))
    rhos.sort(pl.col("group").str.slice(1).cast(int)).collect().write_csv(OUT, separator="\t")


def polars_spearman(table: str) -> None:
    spearman(table, OUT)


def scipy_kendall(table: str) -> None:
    frame = pl.read_csv(table)
    taus = np.eye(frame.width)
    for i, j in itertools.combinations(range(frame.width), 2):
        taus[i, j] = taus[j, i] = scipy.stats.kendalltau(frame[:, i], frame[:, j]).statistic
    write_matrix(taus, frame.columns, OUT)


# ---- Permutations ----


def inverse_of(perm: Any) -> Any:
    inverse = np.empty_like(perm)
    inverse[perm.astype(np.intp)] = np.arange(len(perm), dtype=perm.dtype)
    return inverse


def numpy_random_text(n: str) -> None:
    write_lines(random.permutation(int(n)) + 1)


def numpy_random(n: str) -> None:
    save(random.permutation(int(n)).astype(np.uint32))


def numpy_random_rows(count: str) -> None:
    write_lines(random.permuted(np.tile(np.arange(1, 11), (int(count), 1)), axis=1))


def python_enumerate(count: str) -> None:
    perms = itertools.permutations([str(value) for value in range(1, 12)])
    write_text(map(" ".join, itertools.islice(perms, int(count))))


def polars_convert(perm: str) -> None:
    save(positions_in(perm) + 1)


def polars_invert(perm: str) -> None:
    write_lines(inverse_of(positions_in(perm)) + 1)


def numpy_invert(perm: str) -> None:
    save(inverse_of(load(perm)))


def numpy_invert_rows(perms: str) -> None:
    rows = load(perms)
    inverses = np.empty_like(rows)
    np.put_along_axis(inverses, rows, np.arange(rows.shape[1], dtype=rows.dtype), axis=1)
    save(inverses)


def polars_compose(a: str, b: str) -> None:
    write_lines(lines_of(a, pl.UInt32).gather(positions_in(b)))


def numpy_compose(a: str, b: str) -> None:
    save(load(a).take(load(b)))


def numpy_power(perm: str) -> None:
    """The thousandth, by squaring."""
    base = result = load(perm)
    for bit in f"{1000:b}"[1:]:
        result = result.take(result)
        if bit == "1":
            result = result.take(base)
    save(result)


def scipy_inversions(perm: str) -> None:
    values = load(perm)
    tau = scipy.stats.kendalltau(np.arange(len(values)), values, method="asymptotic").statistic
    write_text([f"inversions: {round((1 - tau) * math.comb(len(values), 2) / 2)}"])


def scipy_cycles(perm: str) -> None:
    values = load(perm)
    edges = (np.ones(len(values)), values, np.arange(len(values) + 1, dtype=np.int32))
    graph = scipy.sparse.csr_array(edges)
    count, _ = scipy.sparse.csgraph.connected_components(graph, connection="strong")
    write_text([f"cycles: {count}"])


def python_increasing(perm: str) -> None:
    ends: list[int] = []
    for value in load(perm).tolist():
        if (length := bisect.bisect_left(ends, value)) < len(ends):
            ends[length] = value
        else:
            ends.append(value)
    write_text([f"longest_increasing: {len(ends)}"])


def polars_tally(perms: str) -> None:
    columns = [pl.nth(i) for i in range(10)]
    descents = pl.sum_horizontal(a > b for a, b in itertools.pairwise(columns))
    rows = pl.scan_csv(perms, has_header=False, separator=" ").group_by(descents=descents)
    rows.len("count").sort("descents").collect().write_csv(OUT, separator="\t")


# ---- Taking turns ----


def wait_until_idle() -> None:
    """Pools of threads spin for a while after their work, and would slow the next contestant."""
    busy = math.inf
    while busy > 0.0005:
        before = time.process_time()
        time.sleep(0.005)
        busy = time.process_time() - before


def main() -> None:
    duckdb.execute("SET enable_progress_bar = false")
    for line in sys.stdin:
        name, *arguments = line.split()
        started = time.perf_counter()
        globals()[name](*arguments)
        seconds = time.perf_counter() - started
        wait_until_idle()
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
