import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import permkit
from common import INTEGER_TYPES, fault_at

pytestmark = pytest.mark.filterwarnings("ignore:.*(is constant|too short)")

# SciPy 1.10 finds a NaN by summing, so it cannot take both infinities.
numbers = st.integers(-3, 3).map(float) | st.floats(min_value=-1e300)
CORRELATIONS = [
    (permkit.kendalltau, scipy.stats.kendalltau),
    (permkit.spearmanr, scipy.stats.spearmanr),
]


def close_to(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize(("ours", "theirs"), CORRELATIONS)
@given(st.lists(st.tuples(numbers, numbers), min_size=3, max_size=60))
def test_correlations_agree_with_scipy(ours, theirs, pairs):
    x, y = np.array(pairs).T
    result, (statistic, pvalue) = ours(x, y), theirs(x, y)
    assert result.statistic == close_to(statistic)
    # SciPy's rho of 1 can be off by a rounding, which its p-value magnifies.
    assert result.pvalue == pytest.approx(pvalue, rel=1e-9, abs=1e-7, nan_ok=True)


@pytest.mark.parametrize(("ours", "theirs"), CORRELATIONS)
def test_long_columns(ours, theirs):
    x, y = np.random.default_rng(1).normal(size=(2, 100000)).round(2)
    assert ours(x, y) == close_to(tuple(theirs(x, y)))


@pytest.mark.parametrize("correlate", [permkit.kendalltau, permkit.spearmanr])
@pytest.mark.parametrize(
    "y",
    [
        [2, 1, None, 4, 3],
        np.array([2, 1, np.nan, 4, 3], np.float32),
        np.ma.array([2, 1, 9, 4, 3], mask=[0, 0, 1, 0, 0]),
        np.array([2, 1, "NaT", 4, 3], "m8[s]"),
        pd.Series([2, 1, None, 4, 3], dtype="Int64"),
        pd.Series(pd.to_datetime([2, 1, None, 4, 3], utc=True)),
    ],
)
def test_nan_policy(correlate, y):
    assert all(map(math.isnan, correlate(range(5), y)))
    assert correlate(range(5), y, nan_policy="omit") == correlate(range(4), [2, 1, 4, 3])
    with fault_at(2, r"The input contains nan values.*y\[2\] is missing"):
        correlate(range(5), y, nan_policy="raise")


@given(
    st.lists(numbers, min_size=1), st.sampled_from(["average", "min", "max", "dense", "ordinal"])
)
def test_rankdata_agrees_with_scipy(x, method):
    assert np.array_equal(permkit.rankdata(x, method), scipy.stats.rankdata(x, method))


def test_rankdata_with_missing_numbers():
    x = [5, math.nan, 1, 5]
    assert np.isnan(permkit.rankdata(x)).all()
    assert permkit.rankdata(x, nan_policy="omit") == close_to([2.5, math.nan, 1, 2.5])
    assert permkit.rankdata(x, "ordinal", nan_policy="omit") == close_to([2, math.nan, 1, 3])
    with fault_at(1):
        permkit.rankdata(x, nan_policy="raise")


@given(st.lists(numbers | st.sampled_from([math.nan, -math.inf])).map(np.array))
def test_argsort_is_stable_both_ways(x):
    assert np.array_equal(permkit.argsort(x), np.argsort(x, kind="stable"))
    assert np.array_equal(permkit.argsort(x, descending=True), np.argsort(-x, kind="stable"))


@pytest.mark.parametrize("dtype", [*INTEGER_TYPES, "?", "f2", "f4", "<f8", ">f8", "g", "M8[D]"])
def test_every_type_and_layout(dtype):
    x = np.array([3, 0, 2, 0, 1, 7]).astype(dtype)
    unaligned = np.frombuffer(b"\0" + x.tobytes(), dtype, offset=1)
    for view in x, x[::-1], x[::2], x[:0], unaligned, np.broadcast_to(x[:1], 5):
        assert np.array_equal(permkit.argsort(view), np.argsort(view, kind="stable"))


@pytest.mark.parametrize(
    "x",
    [
        np.array([2**62 + 1, 2**62, -1]),
        np.array([2**64 - 1, 2**64 - 2, 0], np.uint64),
        np.array([1 + np.finfo("g").eps, 1, 0], "g"),
        [2**63 + 1, 2**63, -1],
        [2**53 + 1, float(2**53), 0.5],
        [np.int64(2**53 + 1), np.float64(2**53), False],
        [Fraction(1, 3), Decimal("0.3333333333333333333333"), 0],
        pd.array([2**62 + 1, 2**62, 0, None], "Int64"),
    ],
)
def test_numbers_are_compared_exactly(x):
    assert permkit.rankdata(x, nan_policy="omit")[:3].tolist() == [3, 2, 1]


@pytest.mark.parametrize(
    ("call", "index", "words"),
    [
        (lambda: permkit.kendalltau([1, 2], [1]), None, "x has 2 items, but y has 1"),
        (lambda: permkit.kendalltau([1], [1], nan_policy="drop"), None, "'omit'"),
        (lambda: permkit.argsort([1, "2"]), 1, "not a number"),
        (lambda: permkit.argsort(np.array(["1"])), 0, "must hold numbers"),
        (lambda: permkit.argsort(np.array([1j])), 0, "must hold numbers"),
        (lambda: permkit.argsort(np.eye(2)), None, "one dimension"),
        (lambda: permkit.corr([1, 2]), None, "two dimensions"),
        (lambda: permkit.corr(np.eye(2), "pearson"), None, "'kendall', 'spearman'"),
        (lambda: permkit.corr(pd.DataFrame({"name": ["a"]})), 0, r"table\['name'\]\[0\]"),
        (lambda: permkit.compare(["a", "a"], ["a"]), 1, r"already stands at a\[0\]$"),
        (lambda: permkit.rbo(["a"], ["a"], 1), None, "below 1"),
    ],
)
def test_faults(call, index, words):
    with fault_at(index, words):
        call()


@pytest.mark.parametrize("method", ["kendall", "spearman"])
def test_corr_agrees_with_pandas(method):
    random = np.random.default_rng(2)
    table = random.normal(size=(80, 5)).round(1)
    table[random.random(table.shape) < 0.1] = np.nan
    frame = pd.DataFrame(table, columns=["a", "b", "b", 4, "e"])
    assert permkit.corr(table, method) == close_to(frame.corr(method).to_numpy())
    frame["count"] = pd.array([None, *random.integers(0, 9, 79)], "Int64")
    pd.testing.assert_frame_equal(permkit.corr(frame, method), frame.corr(method))


@pytest.mark.parametrize("dtype", ["?", "i1", "u8", "f4", ">f8", np.longdouble])
def test_corr_reads_a_table_of_one_type_at_once(dtype):
    table = np.random.default_rng(3).integers(0, 4, (30, 3)).astype(dtype)
    expected = [[permkit.kendalltau(x, y).statistic for y in table.T] for x in table.T]
    for holder in np.asarray, np.asfortranarray, pd.DataFrame:
        assert np.array_equal(permkit.corr(holder(table)), expected)
    assert np.isnan(permkit.corr(np.broadcast_to(table[0], (30, 3)))).all()


def test_corr_rounds_no_integer_beside_floats():
    frame = pd.DataFrame({"a": 2**60 + np.arange(3), "b": [1.0, 2.0, 3.0]})
    assert permkit.corr(frame).to_numpy().tolist() == [[1, 1], [1, 1]]


def test_corr_of_empty_tables():
    assert permkit.corr(np.empty((3, 0))).shape == (0, 0)
    assert np.isnan(permkit.corr(np.empty((0, 2)))).tolist() == [[True, True]] * 2


rankings = st.lists(st.integers(0, 15), unique=True, min_size=1)


@given(rankings, rankings)
def test_compare(a, b):
    shared = [key for key in b if key in a]
    places = [shared.index(key) for key in a if key in b]
    n, stats = len(places), permkit.stats(places)
    kendall, spearman = permkit.kendalltau(range(n), places), permkit.spearmanr(range(n), places)
    default = {
        "shared": n,
        "only_in_ref": len(a) - n,
        "only_in_data": len(b) - n,
        "kendall_distance": stats["inversions"],
        "kendall_tau": kendall.statistic,
        "spearman_rho": spearman.statistic,
        "footrule": sum(abs(place - i) for i, place in enumerate(places)),
        "fewest_moves": n - stats["longest_increasing"],
        "fewest_swaps": n - stats["cycles"],
        "in_place": stats["fixed_points"],
    }
    others = {
        "no_score": 0,
        "concordant": permkit.count_inversions(places[::-1]),
        "discordant": stats["inversions"],
        "kendall_p": kendall.pvalue,
        "spearman_p": spearman.pvalue,
        "rbo": permkit.rbo(a, b, 0.5),
    }
    assert permkit.compare(a, b) == close_to(default)
    assert permkit.compare(a, b, figures=others, p=0.5) == close_to(others)


@given(rankings, rankings, st.floats(0.1, 0.99))
def test_rbo_follows_its_formula(a, b, p):
    short, long = sorted([len(a), len(b)])

    def agreement(depth):
        unseen = (depth - short) * agreement(short) if depth > short else 0
        return (len(set(a[:depth]) & set(b[:depth])) + unseen) / depth

    seen = (1 - p) * sum(p ** (depth - 1) * agreement(depth) for depth in range(1, long + 1))
    assert permkit.rbo(a, b, p) == close_to(seen + p**long * agreement(long))
