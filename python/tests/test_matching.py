import functools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import permkit
from common import INTEGER_TYPES, fault_at, positions

texts = st.text("ab\0é\udc80", max_size=2)
any_keys = st.none() | texts | st.binary(max_size=1) | st.sampled_from([-1, 7, 2**64 - 1, 2**70])
key_lists = st.lists(any_keys) | st.lists(texts) | st.lists(st.integers(-3, 3))


@given(key_lists, key_lists, st.sampled_from(["first", "last", "pair"]))
def test_match_agrees_with_a_dict(ref, data, duplicates):
    rows = {}
    for i, key in enumerate(data):
        if key is not None:
            rows.setdefault((type(key), key), []).append(i)
    expected = []
    for key in ref:
        found = rows.get((type(key), key)) or [None]
        expected.append(found.pop(0) if duplicates == "pair" else found[-(duplicates == "last")])
    assert positions(ref, data, duplicates) == expected


def test_a_long_match_agrees_with_pandas():
    data = pd.Index([f"row {i} of a long table" for i in range(100000)])
    ref = data[permkit.random(len(data), 1)]
    assert np.array_equal(permkit.match(ref, data), data.get_indexer(ref))


TEXT_HOLDERS = [
    list,
    tuple,
    np.array,
    lambda keys: np.array(keys, ">U40"),
    lambda keys: np.array(keys, object),
    lambda keys: np.array(keys[::-1])[::-1],
    lambda keys: dict.fromkeys(keys).keys(),
    pd.Index,
    pd.Categorical,
    *(functools.partial(pd.Series, dtype=dtype) for dtype in [object, "string", "category"]),
]
if hasattr(np, "dtypes") and hasattr(np.dtypes, "StringDType"):
    TEXT_HOLDERS.append(lambda keys: np.array(keys, np.dtypes.StringDType()))


@pytest.mark.parametrize("hold", TEXT_HOLDERS)
def test_holders_of_text(hold):
    keys = ["", "é", "a b", "a key of more than twelve bytes"]
    for other in TEXT_HOLDERS:
        assert permkit.match(hold(keys[1:] + keys[:1]), other(keys)).tolist() == [1, 2, 3, 0]


def test_bytes_in_an_array():
    assert permkit.match(np.array([b"b", b"\xff\0a"]), [b"\xff\0a", b"b"]).tolist() == [1, 0]


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_equal_integers_of_any_types_are_equal(dtype):
    for data in [7, 0, 100], np.array([7, 0, 100], ">u2"), [np.int8(7), 0, np.uint64(100)]:
        assert permkit.match(np.array([100, 7, 0], dtype), data).tolist() == [2, 0, 1]


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_long_arrays_of_integers(dtype):
    p, limits = permkit.random(120, 1), np.iinfo(dtype)
    for keys in range(limits.min, limits.min + 120), range(limits.max - 119, limits.max + 1):
        array = np.array(list(keys), dtype)
        assert np.array_equal(permkit.match(array[p], list(keys)), p)
        masked = np.ma.array(array[p], mask=p == 7)
        assert positions(masked, array) == [None if i == 7 else i for i in p]
        with fault_at(0, f"is {keys[0]}, which is not in data"):
            permkit.match(array, array[1:])


def test_integers_with_the_same_bits_differ():
    assert positions(np.full(200, -1), np.full(200, 2**64 - 1, np.uint64)) == [None] * 200
    assert positions(np.array([-1, 5]), np.array([5, 2**64 - 1], np.uint64)) == [None, 0]
    assert positions([2**64 - 1], np.array([5, 2**64 - 1], np.uint64)) == [1]


def test_kinds_of_key_differ():
    assert permkit.match([7, "7", b"7"], [b"7", 7, "7"]).tolist() == [1, 2, 0]
    assert positions(np.array(["7"]), np.array([b"7"])) == [None]
    assert positions([7], [np.int64(7).tobytes()]) == [None]
    with fault_at(0, "ref holds integers, but data holds strings"):
        permkit.match(np.array([7]), ["7"])


@pytest.mark.parametrize(
    "keys",
    [
        [None, "", None],
        [float("nan"), "", pd.NA],
        np.ma.array(["", "", "x"], mask=[True, False, True]),
        np.ma.array([0, 0, 0], mask=[True, False, True]),
        *(pd.Series([None, "", None], dtype=dtype) for dtype in [object, "string", "category"]),
        *(pd.Series([None, 0, None], dtype=dtype) for dtype in ["Int64", "UInt8"]),
        pd.Categorical.from_codes([-1, 0, -1], [0]),
    ],
)
def test_a_null_matches_nothing_and_is_no_repeat(keys):
    assert positions(keys, keys, "error") == [None, 1, None]
    with fault_at(0, "matches nothing"):
        permkit.match(keys, keys)


def test_nullable_integers_stay_exact():
    keys = pd.array([2**60, None, 2**60 + 1], "Int64")
    assert positions([2**60 + 1], keys) == positions([2**60 + 1], pd.Categorical(keys)) == [2]


def test_indexing_with_a_filled_result_fails():
    data = np.array(["a", "b"])
    found = permkit.match(["b", "x", "a"], data, missing="fill")
    assert found.mask.tolist() == [False, True, False]
    assert found.data.tolist() == found.filled().tolist() == [1, 2, 0]
    with pytest.raises(IndexError):
        data[found]


@pytest.mark.parametrize(
    ("ref", "data", "index", "words"),
    [
        (["a", "b"], ["a"], 1, r"ref\[1\] is 'b', which is not in data; missing="),
        ([5], np.array([5, -6]), 1, r"data\[1\] is -6, which is not in ref; extra="),
        ([b"a"], [b"a", b"b", b"a"], 2, r"already stands at data\[0\]; duplicates="),
        ([1, 2.0], [1, 2], 1, "must be a string"),
        ([1], [True], 0, "must be a string"),
        (np.array([1.0]), [1], 0, "must be a string"),
        (np.array([1], "M8[ns]"), [1], 0, "must be a string"),
        ("ab", ["a", "b"], None, "not str"),
        (np.eye(2, dtype=int), [0, 1], None, "one dimension"),
    ],
)
def test_faults(ref, data, index, words):
    with fault_at(index, words):
        permkit.match(ref, data)


def test_an_unknown_rule_is_refused():
    with fault_at(None, "'error', 'fill'"):
        permkit.match([], [], missing="skip")


@given(st.lists(texts) | st.lists(st.binary(min_size=1, max_size=3)), st.booleans())
def test_concat_order(strings, largest):
    def compare(i, j):
        one, other = strings[i] + strings[j], strings[j] + strings[i]
        return ((one > other) - (one < other)) * (-1 if largest else 1)

    empty = [i for i, string in enumerate(strings) if not string]
    others = sorted((i for i, s in enumerate(strings) if s), key=functools.cmp_to_key(compare))
    assert permkit.concat_order(strings, largest).tolist() == empty + others


@pytest.mark.parametrize(("strings", "index"), [(["a", None], 1), (["a", b"a"], 1), ([3, 30], 0)])
def test_concat_order_takes_only_strings(strings, index):
    with fault_at(index):
        permkit.concat_order(strings)
