"""Every container must give what a plain list of its values gives, or else permkit.Error.

Debian has neither pyarrow nor Polars; scripts/test-wheel runs their part.
"""

import array
import collections
import ctypes
import importlib.util
import random
import sys
import tracemalloc
import types
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest

import permkit
from common import INTEGER_TYPES, fault_at, positions
from permkit._numbers import numeric_positions, read_number_array

HAS_ARROW = all(map(importlib.util.find_spec, ["pyarrow", "polars"]))
needs_arrow = pytest.mark.skipif(not HAS_ARROW, reason="needs pyarrow and Polars")
if HAS_ARROW:
    import polars as pl
    import pyarrow as pa

BIG = 2**60
# Each in rising order. A time is given as the count of its units.
VALUES = {
    "small": [0, 1, 2, 3, 4, 5],
    "signed": [-BIG - 1, -BIG, 0, BIG, BIG + 1],
    "unsigned": [0, 2**63, 2**64 - 2, 2**64 - 1],
    "huge": [1, 2**100, 2**100 + 1],
    "float": [-np.inf, -0.5, 0.25, 1.0],
    "bool": [False, True],
    "decimal": [Decimal("-2.5"), Decimal(10**30), Decimal(f"{10**30}.1")],
    "short decimal": [Decimal("-2.5"), Decimal("0.1"), Decimal(3)],
    "text": ["", "a", "a text that no view holds inline", "é"],
    "bytes": [b"\0a", b"ab", b"\xff\xff"],
    "time": [0, 1, 2, 3, 4, 5],
    "long time": [-BIG, BIG, BIG + 1],
    "null": [None],
}
PLAIN = [kind for kind in VALUES if "time" not in kind]


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return self.values


class Indexable:
    def __init__(self, values):
        self.values = values

    def __len__(self):
        return len(self.values)

    def __getitem__(self, index):
        return self.values[index]


class Subclass(np.ndarray):
    pass


class OneShot:
    def __init__(self, chunked):
        self.capsules = [chunked.__arrow_c_stream__()]

    def __arrow_c_stream__(self, requested_schema=None):
        return self.capsules.pop()


def masked(values, dtype):
    filler = next((value for value in values if value is not None), 0)
    data = np.array([filler if value is None else value for value in values], dtype)
    return np.ma.array(data, mask=[value is None for value in values])


def with_nat(values, dtype):
    return np.array([-(2**63) if value is None else value for value in values], "i8").view(dtype)


def codes_of(values, categories):
    return [-1 if value is None else categories.index(value) for value in values]


def numpy_holders(kind, values):
    dtypes = {
        "small": INTEGER_TYPES,
        "signed": ["<i8", ">i8"],
        "unsigned": ["u8"],
        "float": ["f2", "f4", ">f8", "g"],
        "bool": ["?"],
        "text": ["U40", *(["T"] if hasattr(np, "strings") else [])],
        "bytes": ["S2"],
        "time": ["M8[D]", "m8[s]", ">M8[ns]"],
        "long time": ["M8[ns]", "m8[ns]"],
    }.get(kind, [])
    if kind in PLAIN:
        dtypes = [*dtypes, "O"]
        for hold in tuple, iter, collections.deque, Indexable:
            yield partial(hold, values)
    for dtype in dtypes:
        column = masked(values, dtype)
        yield from (partial(hold, column) for hold in (np.ma.array, Tensor))
        yield masked(values[::-1], dtype)[::-1].view
        if None not in values:
            yield from (partial(column.data.view, cls) for cls in (np.ndarray, Subclass))
    if kind == "small" and None not in values:
        yield partial(bytearray, values)
        yield partial(array.array, "h", values)
        yield partial(memoryview, bytes(values))
        yield partial(ctypes.c_int * len(values), *values)


def pandas_arrays(kind, values):
    dtypes = {
        "small": ["Int8", "UInt16", "Int32"],
        "signed": ["Int64"],
        "unsigned": ["UInt64"],
        "float": ["Float32", "Float64", "float64"],
        "bool": ["boolean"],
        "text": ["string[python]"],
    }.get(kind, [])
    if kind in PLAIN:
        objects = np.array(values, object)
        yield from (pd.array(objects, dtype) for dtype in [*dtypes, object])
        yield pd.arrays.SparseArray(objects)
    else:
        times = pd.array(with_nat(values, "M8[ns]"))
        yield from (times, times.tz_localize("UTC"), pd.array(with_nat(values, "m8[ns]")))
        yield pd.arrays.PeriodArray(with_nat(values, "i8"), dtype=pd.PeriodDtype("D"))
    if kind in ("small", "signed", "bool") and None not in values:
        yield pd.arrays.SparseArray(np.array(values, type(VALUES[kind][0])))
    if kind in ("small", "signed"):
        gaps = pd.arrays.SparseArray([np.nan if value is None else 1 for value in values])
        present = np.array([value for value in values if value is not None], "i8")
        yield pd.arrays.SparseArray(present, sparse_index=gaps.sp_index, fill_value=np.nan)
    if kind != "null":
        falling = VALUES[kind][::-1]
        index = pd.Index(falling, object) if kind in PLAIN else with_nat(falling, "M8[ns]")
        yield pd.Categorical.from_codes(codes_of(values, falling), index)


def pandas_holders(kind, values):
    for column in pandas_arrays(kind, values):
        yield column.copy
        yield partial(pd.Series, column, range(len(values), 0, -1), copy=False)
        if not isinstance(column.dtype, pd.SparseDtype):  # which pandas 1 makes dense
            yield partial(pd.Index, column, column.dtype)


def arrow_types(kind):
    units = ["s", "ms", "us", "ns"]
    return {
        "small": [pa.type_for_alias(f"{u}int{n}") for u in ("", "u") for n in (8, 16, 32)],
        "signed": [pa.int64()],
        "unsigned": [pa.uint64()],
        "huge": [],
        "float": [pa.float16(), pa.float32(), pa.float64()],
        "bool": [pa.bool_()],
        "decimal": [pa.decimal128(38, 1), pa.decimal256(50, 3)],
        "short decimal": [pa.decimal32(5, 1), pa.decimal64(12, 2)],
        "text": [pa.string(), pa.large_string(), pa.string_view()],
        "bytes": [pa.binary(), pa.large_binary(), pa.binary_view(), pa.binary(2)],
        "time": [pa.date32(), pa.date64(), *map(pa.time32, units[:2]), *map(pa.time64, units[2:])],
        "long time": [pa.timestamp("ns", "UTC")]
        + [make(unit) for make in (pa.timestamp, pa.duration) for unit in units],
        "null": [pa.null()],
    }[kind]


def arrow_array(values, arrow_type):
    if arrow_type == pa.date64():
        return pa.array(values, pa.date32()).cast(arrow_type)
    return pa.array(values, arrow_type)


def encodings(kind, values, arrow_type):
    yield arrow_array(values, arrow_type)
    known = [None, *VALUES[kind][::-1]]
    codes = [None if v is None and i % 2 else known.index(v) for i, v in enumerate(values)]
    dictionary = arrow_array(known[-1:] + known, arrow_type)[1:]
    yield pa.DictionaryArray.from_arrays(pa.array(codes, pa.uint8()), dictionary)
    ends = [i + 1 for i, value in enumerate(values) if values[i + 1 : i + 2] != [value]]
    runs = arrow_array([values[end - 1] for end in ends], arrow_type)
    yield pa.RunEndEncodedArray.from_arrays(pa.array(ends, pa.int16()), runs)


def in_chunks(column):
    cut = len(column) // 3
    return pa.chunked_array([column[:0], column[:cut], column[cut:]])


def arrow_holders(kind, values):
    for arrow_type in arrow_types(kind):
        for padded in encodings(kind, VALUES[kind] * 3 + values + VALUES[kind], arrow_type):
            column = padded[3 * len(VALUES[kind]) :][: len(values)]
            yield column.slice
            yield partial(in_chunks, column)
            yield partial(OneShot, in_chunks(column))
            yield partial(pd.arrays.ArrowExtensionArray, column)


def polars_holders(kind, values):
    dtypes = {
        "small": [pl.Int8, pl.UInt8, pl.Int16, pl.UInt16, pl.Int32, pl.UInt32],
        "signed": [pl.Int64, pl.Int128],
        "unsigned": [pl.UInt64],
        "huge": [pl.Int128, pl.UInt128],
        "float": [pl.Float32, pl.Float64],
        "bool": [pl.Boolean],
        "decimal": [pl.Decimal(38, 1)],
        "text": [pl.String, pl.Categorical],
        "bytes": [pl.Binary],
        "time": [pl.Date, pl.Time, pl.Datetime("ms")],
        "long time": [pl.Datetime("ns", "UTC"), pl.Duration("ns")],
        "null": [pl.Null],
    }.get(kind, [])
    padded = VALUES[kind] + values
    for dtype in [*dtypes, pl.Object] if kind in PLAIN else dtypes:
        column = pl.Series(padded, dtype=dtype) if kind in PLAIN else pl.Series(padded).cast(dtype)
        column = column[len(VALUES[kind]) :]
        yield column.clone
        yield partial(pl.concat, [column[:2], column[2:]], rechunk=False)


def outcome(call, column):
    try:
        return call(column)
    except permkit.Error:
        return permkit.Error


def ranks(column):
    return np.nan_to_num(permkit.rankdata(column, nan_policy="omit")).tolist()


def inverse(column):
    return permkit.invert(column).tolist()


def samples(kind):
    chance, known = random.Random(kind), VALUES[kind]
    yield chance.sample(known, len(known))
    yield chance.sample([*known, None], len(known) + 1)
    yield [*known, *chance.choices([*known, None], k=100)]


@pytest.mark.parametrize("kind", VALUES)
@pytest.mark.parametrize(
    "holders",
    [
        numpy_holders,
        pandas_holders,
        pytest.param(arrow_holders, marks=needs_arrow),
        pytest.param(polars_holders, marks=needs_arrow),
    ],
)
def test_a_column_is_its_plain_list(holders, kind):
    """Where the list has a result, so must the container. Only times are no keys or positions."""
    for values in samples(kind):
        if kind not in ("text", "bytes"):
            assert (np.array(ranks(values)) > 0).tolist() == [each is not None for each in values]
        if kind in ("small", "signed", "unsigned", "huge", "text", "bytes"):
            places = [None if each is None else VALUES[kind].index(each) for each in values]
            assert positions(values, VALUES[kind]) == places
        for call in ranks, inverse, partial(positions, data=VALUES[kind][::-1]):
            is_refused = "time" in kind and call is not ranks
            expected = permkit.Error if is_refused else outcome(call, values)
            for hold in holders(kind, values):
                assert outcome(call, hold()) == expected, (call, hold)


def table_holders(rows):
    columns = dict(zip("abc", map(list, zip(*rows))))
    yield [masked(row, "i8") for row in rows]
    yield [pd.array(row, "Int64") for row in rows]
    yield np.ma.stack([masked(row, "i8") for row in rows])
    yield pd.DataFrame({label: pd.array(each, "Int64") for label, each in columns.items()})
    yield pd.Series(rows)
    if not HAS_ARROW:
        return
    table = pa.table(columns)
    yield from (table, table.to_reader(2), table.to_batches()[0], pl.DataFrame(columns))
    yield in_chunks(table.to_struct_array().chunk(0))
    yield pl.DataFrame(columns).to_struct()
    for dtype in pl.List(pl.Int64), pl.Array(pl.Int64, 3), pl.Array(pl.Int128, 3):
        yield pl.Series([[7, 8, 9], *rows], dtype=dtype)[1:]
    lists = pa.list_, pa.large_list, pa.list_view, pa.large_list_view
    for make in *lists, partial(pa.list_, list_size=3):
        yield in_chunks(pa.array([[7, 8, 9], *rows], make(pa.int64()))[1:])
    storage = pa.array(rows, pa.list_(pa.int64(), 3))
    yield pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.int64(), [3]), storage)


def test_a_table_is_its_plain_rows():
    chance = random.Random(1)
    scores = [chance.choices([*range(BIG, BIG + 9), None], k=3) for _ in range(30)]
    for table in table_holders(scores):
        assert np.array_equal(permkit.corr(table), permkit.corr(scores)), table
    for table in table_holders(scores):
        values, missing = read_number_array("x", table)
        assert ranks(np.ma.array(values, mask=missing).ravel()) == ranks(sum(scores, []))
    rows = [chance.sample(range(3), 3) for _ in range(9)]
    for table in table_holders(rows):
        assert inverse(table) == np.argsort(rows).tolist()
    rows[4][1] = None
    for table in table_holders(rows):
        with fault_at((4, 1)):
            permkit.invert(table)


@needs_arrow
def test_a_null_row_is_missing_throughout():
    rows = [[1, 1], [2, 3], [3, 2], [9, 0]]
    nulls = pa.array([False, False, False, True])
    fields = [pa.array(column) for column in zip(*rows)]
    lists = pa.array([*rows[:3], None])
    for table in lists, pa.StructArray.from_arrays(fields, ["a", "b"], mask=nulls):
        assert np.array_equal(permkit.corr(table), permkit.corr(rows[:3]))


def ordered_holders(values, order):
    categorical = pd.Categorical(values, order, ordered=True)
    yield from (categorical, pd.Series(categorical), pd.CategoricalIndex(categorical))
    if not HAS_ARROW:
        return
    column = pa.array(categorical)
    yield from (column, in_chunks(column), pd.Series(pd.arrays.ArrowExtensionArray(column)))
    fewer = pa.array(categorical[:2].remove_unused_categories())
    yield pa.chunked_array([fewer, column[2:]])
    if isinstance(order[0], str):
        yield pl.Series(values, dtype=pl.Enum(order))


@pytest.mark.parametrize("order", [["low", "mid", "high"], [2, 0, 1]])
def test_an_ordered_categorical_is_ranked_as_declared(order):
    values = [order[2], order[0], None, order[1], order[2]]
    for column in ordered_holders(values, order):
        assert ranks(column) == [3.5, 1, 0, 2, 3.5]
        assert positions(column, order) == [2, 0, None, 1, 2]
    frame = pd.DataFrame({"a": pd.Categorical(values, order, ordered=True), "b": [7, 1, 0, 2, 7]})
    assert permkit.corr(frame).to_numpy() == pytest.approx(np.ones((2, 2)))


def test_an_ordered_categorical_is_a_permutation_of_its_values():
    for column in ordered_holders([1, 2, 0], [2, 1, 0]):
        assert inverse(column) == [2, 0, 1]


@needs_arrow
def test_orders_that_disagree_are_refused():
    def ordered(words):
        return pa.DictionaryArray.from_arrays([0, 1], words, ordered=True)

    for other in ["b", "a"], ["a", "c"]:
        with fault_at(None, "in one order"):
            permkit.argsort(pa.chunked_array([ordered(["a", "b"]), ordered(other)]))
    with fault_at(None, "two places"):
        permkit.argsort(ordered(["a", "b", "a"]))
    assert ranks(ordered([None, "a"])) == [0, 1]


@needs_arrow
def test_extension_types_keep_their_meaning():
    months, days = (pa.array(pd.Series(pd.PeriodIndex.from_ordinals([1, 0], freq=f))) for f in "MD")
    assert ranks(months) == [2, 1]
    for call in partial(permkit.match, data=days), permkit.invert:
        with fault_at(0, r"period\[M\]"):
            call(months)
    with fault_at(None, "in one order"):
        permkit.corr([months, days])
    assert ranks(pa.array([2, 1, 0], pa.bool8())) == [2.5, 2.5, 1]
    assert positions(pa.array([b"a" * 16], pa.uuid()), [b"a" * 16]) == [0]
    assert positions(pa.array(["1"], pa.json_()), ["1"]) == [0]


@needs_arrow
def test_other_arrow_types_are_refused_by_name():
    opaque = pa.ExtensionArray.from_storage(pa.opaque(pa.int64(), "a", "b"), pa.array([0]))
    square = pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(4).reshape(1, 2, 2))
    for column, words in [
        (opaque, "arrow.opaque"),
        (pa.DictionaryArray.from_arrays([0], opaque), "arrow.opaque"),
        (square, "arrow.fixed_shape_tensor"),
        (pa.UnionArray.from_sparse(pa.array([0], pa.int8()), [pa.array([0])]), "union"),
        (pa.array([(1, 2, 3)], pa.month_day_nano_interval()), "interval"),
        (pa.chunked_array([], pa.map_(pa.int8(), pa.int8())), "map"),
        (pa.array([[{"a": 0}]]), "struct"),
        (pa.array([[0], [0, 1]]), "rows of 1 and of 2 items"),
        (pa.chunked_array([[[0]], [[0, 1]]]), "rows of 1 and of 2 items"),
    ]:
        for call in permkit.argsort, permkit.invert, permkit.corr, permkit.concat_order:
            with fault_at(None, words):
                call(column)
    with fault_at(None, "one dimension"):
        permkit.argsort(pa.table({"a": [1, 0]}).to_reader())


@pytest.mark.parametrize(
    ("source", "words"),
    [(object(), "not object"), ({0: 1}, "not dict"), (np.zeros(1, "i4,i4"), "structured")],
)
def test_other_containers_are_refused_by_name(source, words):
    for call in permkit.argsort, permkit.invert, permkit.corr, permkit.concat_order:
        with fault_at(None, words):
            call(source)


def test_pyarrow_without_its_c_interface(monkeypatch):
    class Old(Tensor):
        type = "int64"

        def to_pylist(self):
            return [BIG + 1, None, BIG]

    library = types.SimpleNamespace(Array=Old, ChunkedArray=Old, Table=(), RecordBatch=())
    monkeypatch.setitem(sys.modules, "pyarrow", library)
    column = Old(np.array([BIG, np.nan, BIG]))
    assert ranks(column) == [2, 0, 1]
    column.type = "extension<pandas.period>"
    with fault_at(None, "newer pyarrow"):
        permkit.argsort(column)


def test_too_many_items_are_refused_before_they_are_copied():
    views = [np.broadcast_to(np.zeros(1, dtype), 2**32 - 1) for dtype in ("i1", "i8", "M8[s]")]
    sources = [*views, np.ma.array(views[0]), Tensor(views[0]), range(2**32), pd.RangeIndex(2**32)]
    if HAS_ARROW:
        runs = pa.RunEndEncodedArray.from_arrays([2**31], [0])
        sources.append(pa.table({"a": pa.chunked_array([runs, runs])}))
    tracemalloc.start()
    for source in sources:
        for call in permkit.argsort, permkit.invert, permkit.corr, permkit.concat_order:
            with fault_at(None, "the limit is 4294967294"):
                call(source)
    with fault_at(None, "the limit"):
        read_number_array("x", np.broadcast_to(0, (2**16, 2**16)))
    with fault_at(None, "one dimension"):
        permkit.argsort(np.broadcast_to(0, (2**12, 2**12)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**24


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (2.5, 1),
        (np.array(7), 1),
        ([[], []], [[], []]),
        ([[[BIG + 1], [float(BIG)]], [[0.5], [2**70]]], [[[3], [2]], [[1], [4]]]),
        ([np.array([BIG + 1, 0]), np.array([BIG, 0.5])], [[4, 1], [3, 2]]),
        ([np.array([3, 0]), np.array([2, 0.5])], [[4, 1], [3, 2]]),
        ([np.longdouble(2**70), 2**70 + 1], [1, 2]),
        (np.array([[5, 3]]).view(np.matrix), [[2, 1]]),
    ],
)
def test_numbers_in_any_dimensions(source, expected):
    values = read_number_array("x", source)[0]
    assert np.reshape(ranks(values.ravel()), values.shape).tolist() == expected


def test_rows_must_be_alike():
    for rows in [[1, 2], [3]], [[1, 2], 3], [1, [2]]:
        with fault_at(1, r"x\[1\]"):
            read_number_array("x", rows)
    with fault_at(None, "in one order"):
        permkit.corr([np.array([1, 2], "M8[s]"), np.array([1, 2], "M8[ns]")])


def test_numeric_columns_are_those_of_pandas():
    frame = pd.DataFrame(
        {"text": ["a"], "int": [1], "time": pd.to_timedelta([1]), "bool": [True], "float": [0.5]}
    )
    if HAS_ARROW:
        for table in pa.table(frame), pl.from_pandas(frame):
            assert numeric_positions(table) == [1, 3, 4]
    for dtype in object, "category", "Int8", "boolean", "Sparse[int]":
        frame[str(dtype)] = frame["int"].astype(dtype)
    assert list(frame.columns[numeric_positions(frame)]) == list(frame.corr(numeric_only=True))
