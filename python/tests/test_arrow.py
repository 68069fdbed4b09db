"""Debian has neither pyarrow nor Polars; scripts/test-wheel runs these."""

import gc
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import permkit
from common import fault_at, positions

pa = pytest.importorskip("pyarrow")
pl = pytest.importorskip("polars")

TEXTS = ["", "é", "twelve bytes", "thirteen byte", "a key that no view can hold inline"]
BYTES = [text.encode() for text in TEXTS]
KEYS_BY_TYPE = {
    **dict.fromkeys([pa.string(), pa.large_string(), pa.string_view()], TEXTS),
    **dict.fromkeys([pa.binary(), pa.large_binary(), pa.binary_view()], BYTES),
    pa.binary(2): [b"a\0", b"\0\0", b"ab"],
    pa.int8(): [-128, 0, 127],
    pa.int64(): [-1, 2**62, 2**62 + 1],
    pa.uint64(): [0, 2**63, 2**64 - 1],
}


class OnlyCapsules:
    """A producer that offers nothing but the C interface."""

    def __init__(self, array):
        self.__arrow_c_stream__ = array.__arrow_c_stream__


@pytest.mark.parametrize("arrow_type", KEYS_BY_TYPE, ids=str)
@given(st.data())
def test_slices_chunks_dictionaries_and_nulls(arrow_type, data):
    known = [None, *KEYS_BY_TYPE[arrow_type]]
    indexes = data.draw(st.lists(st.integers(0, len(known) - 1), max_size=30))
    begin, cut = sorted(data.draw(st.integers(0, len(indexes))) for _ in range(2))
    keys = [known[i] for i in indexes]
    dictionary = pa.array(known[-1:] + known, arrow_type)[1:]
    codes = pa.array([None if i == 0 and k % 2 else i for k, i in enumerate(indexes)], pa.int8())
    for array in pa.array(keys, arrow_type), pa.DictionaryArray.from_arrays(codes, dictionary):
        chunked = pa.chunked_array([array[begin:cut], array[:0], array[cut:]])
        for column in array[begin:], chunked, OnlyCapsules(chunked):
            assert positions(column, known) == [i or None for i in indexes[begin:]]


@pytest.mark.parametrize(
    "hold",
    [
        lambda keys: pl.Series(keys),
        lambda keys: pl.Series(["x", *keys])[1:],
        lambda keys: pl.concat([pl.Series(keys[:2]), pl.Series(keys[2:])], rechunk=False),
        lambda keys: pl.Series(keys, dtype=pl.Categorical),
        lambda keys: pl.Series(keys, dtype=pl.Object),
        lambda keys: pl.Series(keys, dtype=pl.Enum(sorted(TEXTS))),
        lambda keys: pd.Series(keys, dtype="string[pyarrow]"),
        lambda keys: pd.Series(keys, dtype=pd.ArrowDtype(pa.string())),
        lambda keys: pd.Index(keys, dtype="str"),
    ],
)
def test_columns_of_frames(hold):
    assert positions(hold([*TEXTS, None]), pa.array([None, *TEXTS])) == [1, 2, 3, 4, 5, None]
    assert permkit.concat_order(hold(TEXTS)).tolist() == [0, 4, 3, 2, 1]
    with fault_at(1, "is 'é', which is not in data"):
        permkit.match(hold(TEXTS), [""])


@pytest.mark.parametrize("null", [None, np.nan])
def test_nulls_in_a_numpy_string_array(null):
    keys = np.array(["a", null], np.dtypes.StringDType(na_object=null))
    assert positions(keys, keys) == [0, None]


def test_empty_columns():
    for empty in pa.chunked_array([], pa.string()), pa.array([]), pl.Series([], dtype=pl.String):
        assert positions(["a"], empty) == [None]


@pytest.mark.parametrize("hold", [pa.array, pl.Series, lambda k: pd.array(k, "string[pyarrow]")])
def test_no_python_object_is_made_for_a_key(hold):
    keys = hold([f"key {i}" for i in range(100000)])
    tracemalloc.start()
    permkit.match(keys, keys)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 * len(keys)


def test_arrays_are_released():
    gc.collect()
    before = pa.total_allocated_bytes()
    for column in pa.array(TEXTS), pa.chunked_array([TEXTS[:2], TEXTS[2:]]):
        permkit.match(column, TEXTS)
    del column
    assert pa.total_allocated_bytes() == before


def test_damaged_arrays_are_refused():
    offsets = np.array([0, 1, 2, 3], np.int32)
    strings = pa.Array.from_buffers(pa.string(), 3, [None, *map(pa.py_buffer, [offsets, b"abc"])])
    chunked = pa.chunked_array([strings, strings])
    offsets[1] = 1000
    indexes = pa.DictionaryArray.from_arrays([0, 1], ["a"], safe=False)
    for column in strings, chunked, indexes:
        with pytest.raises(permkit.Error, match="damaged"):
            permkit.match(column, ["a"])


@pytest.mark.parametrize(
    "x",
    [
        pa.array([0, 2**62 + 1, None, 2**62])[1:],
        pa.chunked_array([[2**62 + 1], [None, 2**62]]),
        pa.array([2.5, None, 1], pa.float32()),
        pa.array([True, None, False]),
        pa.array([2**62 + 1, None, 2**62], pa.timestamp("ns")),
        pa.array([Decimal(10**30 + 1), None, Decimal(10**30)]),
        pl.Series([2**62 + 1, None, 2**62]),
        pl.Series([2**62 + 1, None, 2**62], dtype=pl.Int128),
        pl.Series([Decimal(10**30 + 1), None, Decimal(10**30)]),
        pd.Series([2**62 + 1, None, 2**62], dtype="int64[pyarrow]"),
        pd.Series([True, None, False], dtype="bool[pyarrow]"),
    ],
)
def test_numbers_beside_nulls_stay_exact(x):
    assert permkit.argsort(x).tolist() == [2, 0, 1]


def test_permutations():
    assert permkit.invert(pa.array([9, 1, 2, 0], pa.uint8())[1:]).dtype == np.uint8
    assert permkit.invert(pa.chunked_array([[1], [2, 0]])).tolist() == [2, 0, 1]
    for p in pa.array([1, None]), pl.Series([1, 2**32]):
        with fault_at(1):
            permkit.invert(p)
    for p in pl.Series([True, False]), pa.array(["0"]), pa.array([0.0]):
        with fault_at(0):
            permkit.invert(p)
    for frame in pl.DataFrame, pa.table:
        assert permkit.invert(frame({"a": [1], "b": [2], "c": [0]})).tolist() == [[2, 0, 1]]
        with fault_at((0, 1)):
            permkit.invert(frame({"a": [0], "b": [True]}))
        with fault_at((1, 0)):
            permkit.invert(frame({"a": [0, None], "b": [1, 1]}))


@pytest.mark.parametrize("last", [2**60 + 2, None])
@pytest.mark.parametrize("dtype", [pl.Int64, pl.Int128, pl.Float64])
def test_corr_rounds_no_integer_of_a_polars_frame(dtype, last):
    frame = pl.DataFrame({"a": [2**60, 2**60 + 1, last], "b": pl.Series([1, 2, 3], dtype=dtype)})
    assert permkit.corr(frame).rows() == [(1, 1), (1, 1)]
    assert permkit.corr(frame.select("b")).rows() == [(1,)]
    assert permkit.corr(frame.select()).shape == (0, 0)


def test_corr_gives_back_a_polars_frame():
    columns = {"a": [1, 2, None, 4, 5], "b": [0.5, 0.1, 0.7, 0.9, 0.9], "c": [3, 2, 1, 0, 2]}
    expected = pd.DataFrame(columns).corr("kendall").to_numpy()
    result = permkit.corr(pl.DataFrame(columns))
    assert result.columns == ["a", "b", "c"]
    assert result.to_numpy() == pytest.approx(expected)
    assert permkit.corr(pa.table(columns)) == pytest.approx(expected)


def test_ordered_dictionaries_keep_their_unit():
    def ordered(unit):
        times = pa.array([1, 2], pa.timestamp(unit))
        return pa.DictionaryArray.from_arrays([0, 1], times, ordered=True)

    with fault_at(None, "in one order"):
        permkit.rankdata(pa.table({"a": ordered("s"), "b": ordered("ms")}))
