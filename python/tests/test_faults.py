import collections
import pickle

import numpy as np
import pandas as pd
import pytest

import permkit
from common import INTEGER_TYPES, fault_at

ON_PERMUTATIONS = [
    permkit.invert,
    permkit.to_lehmer,
    permkit.to_inversion_table,
    permkit.to_cycles,
    permkit.to_rank,
    permkit.count_inversions,
    permkit.stats,
    lambda p: permkit.stats(p, figures=["size"]),
    lambda p: permkit.power(p, 0),
    lambda p: permkit.compose(p, [0, 1]),
    lambda p: permkit.compose([0, 1], p),
]


@pytest.mark.parametrize(
    ("p", "index"),
    [
        ([1, 2**32], 1),
        ([1, 2**64], 1),
        ([1, 10**5000], 1),
        ([1, -(2**32)], 1),
        ([-1, 0], 0),
        ([1, 1], 1),
        ([1, 0.0], 1),
        ([0, True], 1),
        ([np.False_, 1], 0),
        ([0, np.timedelta64(1, "s")], 1),
        ([0, "1"], 1),
        ([0, None], 1),
        ([[0, 1], [1, False]], (1, 1)),
        ([[0, 1], [1, 2**32]], (1, 1)),
        ([[0, 1], [0]], 1),
        ([np.array([0, 1]), np.array([True, False])], (1, 0)),
        (collections.deque([0, True]), 1),
        (np.array([1, 2**32]), 1),
        (np.array([1, 2**63], np.uint64), 1),
        (np.array([1.0, 0.0]), 0),
        (np.array([True, False]), 0),
        (np.array([1, 0], "m8[s]"), 0),
        (np.array([0, True], object), 1),
        (np.ma.array([0, 1], mask=[False, True]), 1),
        (pd.Series([0, None], dtype="Int64"), 1),
        (pd.DataFrame({"a": [0, 1], "b": [True, False]}), (0, 1)),
        (np.zeros((1, 1, 2), int), None),
        (b"\0\1", None),
        ({0, 1}, None),
        (0, None),
        (None, None),
    ],
    ids=lambda value: type(value).__name__,
)
def test_no_cast_makes_a_permutation(p, index):
    for function in ON_PERMUTATIONS:
        with fault_at(index):
            function(p)


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_the_extremes_of_every_type_are_refused(dtype):
    limits = np.iinfo(dtype)
    with fault_at(1, str(limits.min or limits.max)):
        permkit.invert(np.array([1, limits.min or limits.max], dtype))


def test_a_negative_byte_is_not_read_as_unsigned():
    with fault_at(128, "-128"):
        permkit.invert(np.arange(256).astype(np.int8))


@pytest.mark.parametrize(
    "p",
    [
        (1, 0),
        range(1, -1, -1),
        [np.uint64(1), np.int8(0)],
        np.ma.array([1, 0]),
        pd.Series([1, 0], index=[1, 0]),
        pd.Series([1, 0], dtype="UInt8"),
        pd.Series([1, 0], dtype="category"),
        memoryview(b"\1\0"),
    ],
)
def test_other_holders_of_integers(p):
    assert permkit.invert(p).tolist() == [1, 0]


@pytest.mark.parametrize("threads", [1, 4])
def test_the_first_faulty_row_is_named(threads):
    rows = np.tile(np.arange(10), (100000, 1))
    rows[[60000, 90000], 7] = 2
    with fault_at((60000, 7), r"p\[60000, 7\] is 2, which already stands at p\[60000, 2\]"):
        permkit.count_inversions(rows, threads=threads)


@pytest.mark.parametrize("n", [10, 600, 40000])
@pytest.mark.parametrize("excess", [2**32, -(2**32)])
def test_no_high_bit_is_lost_in_any_row(n, excess):
    for row, column in (0, 0), (50, n - 1), (51, 5), (59, n - 1):
        rows = np.tile(np.arange(n), (60, 1))
        rows[row, column] += excess
        with fault_at((row, column)):
            permkit.invert(rows)


@pytest.mark.parametrize(
    ("call", "index", "words"),
    [
        (lambda: permkit.invert([1, 2, 3]), 2, "subtract 1"),
        (lambda: permkit.compose([0, 1], [1, 1]), 1, r"b\[1\]"),
        (lambda: permkit.compose([0, 1], [0]), None, "shape"),
        (lambda: permkit.compose([[0]] * 2, [[0]] * 3), None, "shape"),
        (lambda: permkit.from_lehmer([0, 2, 0]), 1, "from 0 to 1"),
        (lambda: permkit.from_inversion_table([2**32, 0]), 0, "from 0 to 1"),
        (lambda: permkit.from_cycles([[0, 1], [], [2, 1]], 3), (2, 1), r"in cycles\[0\]"),
        (lambda: permkit.from_cycles([[1, 2**32]], 3), (0, 1), "0 to 2"),
        (lambda: permkit.from_cycles([[1, -(2**32)]], 3), (0, 1), "0 to 2"),
        (lambda: permkit.from_cycles([[np.int8(1), 2**64]], 3), (0, 1), "0 to 2"),
        (lambda: permkit.from_cycles([[0, True]], 3), (0, 1), "True"),
        (lambda: permkit.from_cycles([0, 1], 3), 0, "not a list"),
        (lambda: permkit.from_rank(6, 3), None, "3! - 1"),
        (lambda: permkit.from_rank(2**64, 3), None, "3! - 1"),
        (lambda: permkit.from_rank([0, -1], 3), 1, r"rank\[1\]"),
        (lambda: permkit.from_rank(np.array([0, -1], np.int8), 20), 1, r"rank\[1\]"),
        (lambda: permkit.from_rank([0, 6, "7"], 3), 1, r"rank\[1\] must be from"),
        (lambda: permkit.from_rank([0, True, -1], 30), None, r"rank\[1\] must be an integer"),
        (lambda: permkit.from_rank([0, 2**128], 30), 1, "30! - 1"),
        (lambda: permkit.from_rank([0, 1], 0), 1, "0! - 1"),
        (lambda: permkit.from_rank(1.0, 3), None, "integer"),
        (lambda: permkit.from_rank(0, 10**7 + 1), None, "10000000"),
        (lambda: permkit.power([0], 0.5), None, "integer"),
        (lambda: permkit.random(-1), None, "n must"),
        (lambda: permkit.random(2**32), None, "n must"),
        (lambda: permkit.random(3, 2**64), None, "seed must"),
        (lambda: permkit.stats([0], figures=["odrer"]), None, "'order'"),
        (lambda: permkit.invert([0], threads=-1), None, "threads"),
    ],
)
def test_messages(call, index, words):
    with fault_at(index, words):
        call()


def test_an_error_is_a_value_error_that_can_be_pickled():
    with pytest.raises(ValueError, match="already") as caught:
        permkit.invert([0, 0])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.index) == (permkit.Error, str(caught.value), 1)
