"""The arguments that SciPy's and pandas' functions share with ours, and the warnings."""

import itertools
import math
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.stats

import permkit
from common import fault_at

pytestmark = pytest.mark.filterwarnings("error")

ALTERNATIVES = ["two-sided", "less", "greater"]
NAN = math.nan


def assert_close(found, expected):
    assert np.shape(found) == np.shape(expected)
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-12)


def sample(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape)


def warned(call, words, category=RuntimeWarning):
    """The call's result. It must give one warning, which points at its own line."""
    with pytest.warns(category, match=words) as caught:
        result = call()
    assert [(w.filename, w.lineno) for w in caught] == [(__file__, call.__code__.co_firstlineno)]
    return result


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize("variant", ["b", "c"])
@pytest.mark.parametrize(
    ("method", "n", "digits"),
    [("auto", 12, 9), ("auto", 40, 0), ("exact", 60, 9), ("asymptotic", 12, 9)],
)
def test_kendalls_choices(alternative, variant, method, n, digits):
    x, y = sample(2, n).round(digits)
    choices = {"alternative": alternative, "variant": variant, "method": method}
    result = permkit.kendalltau(x, y, **choices)
    assert_close(result, tuple(scipy.stats.kendalltau(x, y, **choices)))
    assert type(result.correlation) is float
    assert result.correlation == result.statistic
    assert permkit.kendalltau(x, y, axis=0, **choices) == result
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(("axis", "y_shape"), [(0, (5, 1, 7)), (1, (6, 7)), (-1, (5, 6, 7))])
def test_kendall_of_each_slice(axis, y_shape):
    x, y = sample(7, 6, 5).T[::-1], sample(*y_shape, seed=1)
    x = np.ma.array(x, mask=x > 1.5)
    xs, ys = (each.swapaxes(axis, 2) for each in (x, np.broadcast_to(y, x.shape)))
    for policy in "omit", "propagate":
        found = permkit.kendalltau(x, y, axis=axis, keepdims=True, nan_policy=policy)
        pairs = [
            [permkit.kendalltau(a, b, nan_policy=policy) for a, b in zip(*planes)]
            for planes in zip(xs, ys)
        ]
        for result, expected in zip(found, np.moveaxis(pairs, -1, 0)):
            assert_close(result, expected[..., None].swapaxes(axis, 2))


def test_kendall_over_several_axes_or_all():
    x, y = sample(2, 3, 4, 5)
    expected = [scipy.stats.kendalltau(x[:, i], y[:, i])[0] for i in range(4)]
    assert_close(permkit.kendalltau(x, y, axis=(0, 2)).statistic, expected)
    whole = permkit.kendalltau(x.ravel(), y.ravel())
    assert permkit.kendalltau(x, y) == whole
    assert_close(permkit.kendalltau(x, y, keepdims=True), np.reshape(whole, (2, 1, 1, 1)))
    assert permkit.kendalltau(x[:0], y[:0], axis=2).pvalue.shape == (0, 4)


def test_many_slices_on_several_threads():
    x = sample(40000, 10)
    signs = sum(np.sign(x[:, j] - x[:, i]) for i, j in itertools.combinations(range(10), 2))
    assert_close(permkit.kendalltau(x, range(10), axis=1, threads=3).statistic, signs / 45)
    for method in "min", "ordinal":
        assert_close(permkit.rankdata(x, method, axis=1, threads=3), x.argsort().argsort() + 1)


def test_a_missing_number_comes_before_the_ties_of_an_exact_p_value():
    found = permkit.kendalltau([[1, 1, NAN], [1, 2, 3]], [1, 2, 3], axis=1, method="exact")
    assert_close(found, [[NAN, 1], [NAN, 1 / 3]])


@pytest.mark.parametrize("alternative", ALTERNATIVES)
@pytest.mark.parametrize(
    ("shapes", "axis"),
    [
        ([(9,), (9,)], 0),
        ([(9,), (9,)], 1),
        ([(9, 2)], 0),
        ([(9, 4)], 0),
        ([(4, 9)], 1),
        ([(9, 2), (9,)], 0),
        ([(2, 9), (3, 9)], 1),
        ([(2, 3, 4), (2, 3, 4)], None),
    ],
)
def test_spearman_of_variables(shapes, axis, alternative):
    x, y, *_ = *(sample(*shape, seed=i).round(1) for i, shape in enumerate(shapes)), None
    expected = tuple(scipy.stats.spearmanr(x, y, axis, "raise", alternative))
    assert_close(permkit.spearmanr(x, y, axis, "raise", alternative), expected)
    assert_close(permkit.spearmanr(a=x, b=y, axis=axis, alternative=alternative), expected)


def test_spearman_reads_a_frame_column_by_column():
    size = pd.Categorical(["low", "top", "mid"], ["low", "mid", "top"], ordered=True)
    frame = pd.DataFrame({"size": size, "weight": [1.5, 9, 4]})
    assert permkit.spearmanr(frame).statistic == 1
    assert_close(permkit.spearmanr([3, 1, 2], frame).statistic[0], [1, -1, -1])


def test_spearman_keeps_a_fault_to_its_own_variable():
    table = sample(9, 4)
    whole = permkit.spearmanr(table).statistic
    whole[0] = whole[:, 0] = NAN
    masked = np.ma.array(table, mask=table == table[3, 0])
    assert_close(permkit.spearmanr(masked).statistic, whole)
    omitted = pd.DataFrame(masked.filled(NAN)).corr("spearman")
    assert_close(permkit.spearmanr(masked, nan_policy="omit").statistic, omitted)
    table[:, 0] = 1
    assert_close(warned(lambda: permkit.spearmanr(table), "7 of 16").statistic, whole)


@pytest.mark.parametrize("method", ["average", "min", "max", "dense", "ordinal"])
@pytest.mark.parametrize("axis", [None, 0, 1, -1])
@pytest.mark.parametrize("policy", ["propagate", "omit"])
def test_rankdata_of_each_slice(method, axis, policy):
    def rank(x):
        ranks, is_there = np.full(len(x), NAN), x == x
        if policy == "omit" or is_there.all():
            ranks[is_there] = scipy.stats.rankdata(x[is_there], method)
        return ranks

    x = sample(4, 5, 6).round()
    x[1, 2, 3] = NAN
    expected = rank(x.ravel()) if axis is None else np.apply_along_axis(rank, axis, x)
    masked = np.ma.array(np.nan_to_num(x).astype(int), mask=x != x)
    for holder in x, np.asfortranarray(x), x.tolist(), masked:
        assert_close(
            permkit.rankdata(a=holder, method=method, axis=axis, nan_policy=policy), expected
        )


def test_rankdata_of_odd_shapes():
    assert permkit.rankdata(7).tolist() == [1]
    for axis in 0, 1:
        assert permkit.rankdata(np.empty((3, 0)), "ordinal", axis=axis).shape == (3, 0)
    assert permkit.rankdata(np.broadcast_to([2.0, 1.0], (3, 2)), axis=0).tolist() == [[2, 2]] * 3


@pytest.fixture
def frame():
    frame = pd.DataFrame(sample(12, 4), columns=list("abcd"))
    frame.iloc[:4, 1] = frame.iloc[9:, 2] = NAN
    return frame


@pytest.mark.parametrize("method", ["kendall", "spearman"])
@pytest.mark.parametrize("min_periods", [0, 5, 6, 9, 13])
def test_corr_takes_pandas_arguments(frame, method, min_periods):
    frame = frame.assign(name="x", large=frame["a"] > 0)
    arguments = method, min_periods, True
    pd.testing.assert_frame_equal(permkit.corr(frame, *arguments), frame.corr(*arguments))


def test_corr_against_its_own_columns(frame):
    whole = frame.corr("kendall")
    for against in ["d", "b"], ("d", "b"), frame.columns[[3, 1]]:
        found = permkit.corr(frame, against=against)
        pd.testing.assert_frame_equal(found, whole.loc[["a", "c"], ["d", "b"]])
    found = permkit.corr(frame.assign(e="x").iloc[:, ::-1], numeric_only=True, against="a")
    pd.testing.assert_frame_equal(found, whole.loc[["d", "c", "b"], ["a"]])
    assert_close(permkit.corr(frame.to_numpy(), against=np.int64(3)), whole.iloc[:3, 3:])
    assert permkit.corr(frame, against=list("abcd")).shape == (0, 4)
    frame.columns = pd.MultiIndex.from_product([["x", "y"], [1, 2]])
    assert_close(permkit.corr(frame, against=("y", 2)), whole.iloc[:3, 3:])


def test_corr_against_further_columns(frame):
    whole, table = frame.corr("kendall"), frame[["a", "b"]]
    for against, names in (frame["c"], ["c"]), (frame[["c", "d"]], ["c", "d"]):
        expected = whole.loc[["a", "b"], names]
        pd.testing.assert_frame_equal(permkit.corr(table, against=against), expected)
        assert_close(permkit.corr(table.to_numpy(), against=against.to_numpy()), expected)


@pytest.mark.parametrize("correlate", [permkit.kendalltau, permkit.spearmanr])
@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ([1, 1, 1], [1, 2, 3], "constant"),
        ([], [], "too short, with 0 complete pairs"),
        ([4], [2], "too short, with 1 complete pair$"),
        (4, 2, "too short"),
        ([1, 2, None], [None, 2, 3], "too short"),
    ],
)
def test_an_undefined_correlation_warns(correlate, x, y, words):
    assert_close(warned(lambda: correlate(x, y, nan_policy="omit"), words), [NAN, NAN])


def test_other_undefined_results_warn():
    assert_close(warned(lambda: permkit.spearmanr([1, 2], [2, 1]), "p-value.*short"), [-1, NAN])
    warned(lambda: permkit.kendalltau([[1], [2]], [1, 2, 3], axis=1), "2 of 2")
    table = [[1, 1, NAN], [2, 1, NAN], [3, 1, 0]]
    warned(lambda: permkit.corr(table), "8 of 9")
    warned(lambda: permkit.corr(table, min_periods=3), "3 of 9")


@pytest.mark.parametrize("correlate", [permkit.kendalltau, permkit.spearmanr])
def test_labels_in_another_order_warn(correlate):
    x = pd.Series([1, 2, 3], list("abc"))
    assert warned(lambda: correlate(x, x[::-1]), "by position", UserWarning).statistic == -1
    warned(lambda: correlate(x.to_frame(), x[::-1].to_frame()), "by position", UserWarning)
    warned(lambda: permkit.corr(x.to_frame(), against=x[::-1]), "by position", UserWarning)
    for quiet in x.copy(), x.set_axis(list("cbz")), x.to_numpy():
        assert correlate(x, quiet).statistic == 1


def test_match_warns_if_no_key_meets():
    lenient = {"missing": "fill", "extra": "drop"}
    found = warned(lambda: permkit.match([1], ["1"], **lenient), "holds integers", UserWarning)
    assert found.mask.all()
    warned(lambda: permkit.match(["a"], ["A"], **lenient), "'a', and data with 'A'", UserWarning)
    for ref, data in ([], [1]), ([1], []), ([2, 1], [1]):
        assert len(permkit.match(ref, data, **lenient)) == len(ref)


CUBE = np.arange(8.0).reshape(2, 2, 2)
HOLED = np.where(CUBE == 5, NAN, CUBE)


@pytest.mark.parametrize(
    ("call", "index", "words"),
    [
        (lambda: permkit.kendalltau([1, 1, 2], [1, 2, 3], method="exact"), None, "ties.*asympt"),
        (
            lambda: permkit.kendalltau([[1, 2, 3], [1, 1, 2]], [1, 2, 3], method="exact", axis=1),
            None,
            r"for result\[1\] is not",
        ),
        (lambda: permkit.kendalltau(*sample(2, 3000), method="exact"), None, "too long.*asympt"),
        (lambda: permkit.kendalltau([1], [1, 2], method="exact"), None, "x has 1 items"),
        (lambda: permkit.kendalltau([1], [1], variant="a"), None, "'b', 'c'"),
        (lambda: permkit.kendalltau(CUBE, [1, 2, 3], axis=0), None, "do not broadcast"),
        (lambda: permkit.kendalltau(CUBE, CUBE, axis=3), None, "axis 3"),
        (lambda: permkit.kendalltau(CUBE, CUBE, axis=(2, -1)), None, "twice"),
        (lambda: permkit.kendalltau(CUBE, HOLED, axis=0, nan_policy="raise"), (1, 0, 1), r"y\[1"),
        (lambda: permkit.rankdata(HOLED, axis=0, nan_policy="raise"), (1, 0, 1), r"x\[1, 0, 1\]"),
        (lambda: permkit.rankdata(), None, "x must be"),
        (lambda: permkit.rankdata(CUBE, axis=1.0), None, "integer"),
        (lambda: permkit.rankdata(CUBE, nan_policy="drop"), None, "'omit'"),
        (lambda: permkit.spearmanr(CUBE[0], HOLED[1], 1, "raise"), (0, 1), r"y\[0, 1\]"),
        (lambda: permkit.spearmanr([1, 2]), None, "two or more variables"),
        (lambda: permkit.spearmanr(CUBE), None, "one or two dimensions"),
        (lambda: permkit.spearmanr(CUBE[0], axis=2), None, "axis 2"),
        (lambda: permkit.spearmanr(CUBE[0], [1, 2, 3]), None, "x has 2 items, but y has 3"),
        (lambda: permkit.spearmanr([1], [1], alternative="both"), None, "'less'"),
        (lambda: permkit.corr(CUBE[0], min_periods=-1), None, "min_periods"),
        (lambda: permkit.corr(CUBE[0], against=[2]), None, "against names 2"),
        (lambda: permkit.corr(CUBE[0], against=[[0]]), None, "as an array"),
        (lambda: permkit.corr(CUBE[0], against=np.arange(3)), None, "against has 3"),
    ],
)
def test_faults(call, index, words):
    with fault_at(index, words):
        call()


def test_an_argument_is_given_under_one_name():
    with pytest.raises(TypeError, match="x and a"):
        permkit.rankdata([1], a=[1])
    with pytest.raises(TypeError, match="y and b"):
        permkit.spearmanr([1], [1], b=[1])


def test_corr_of_polars_against():
    pl = pytest.importorskip("polars")
    frame = pl.DataFrame({"a": [1, 2, 3], "s": list("xyz"), "b": [3, 2, 1], "c": [1, 2, 3]})
    for against, expected in (
        (["c"], {"c": [1, -1]}),
        (["c", "b"], {"c": [1], "b": [-1]}),
        (frame["b"], {"b": [-1, 1, -1]}),
    ):
        found = permkit.corr(frame, numeric_only=True, against=against)
        assert found.to_dict(as_series=False) == expected


def test_values_do_not_pass_for_names():
    table = np.arange(12.0).reshape(4, 3) % 5
    for values in [0, 1, 0, 1], [0.0, 1.0], [True, False]:
        with pytest.raises(permkit.Error, match="as an array"):
            permkit.corr(table, against=values)
    with pytest.raises(permkit.Error, match=r"against\['s'\]"):
        permkit.corr(table, against=pd.DataFrame({"s": list("wxyz")}))
    with pytest.raises(permkit.Error, match="nan_policy must be"):
        permkit.kendalltau([1, 2], [1, 2], nan_policy=[])


def test_each_column_of_a_survey_has_its_own_order():
    survey = pd.DataFrame(
        {
            "liking": pd.Categorical(["no", "yes", None, "maybe"], ["no", "maybe", "yes"], True),
            "age": [30.5, np.nan, 20, 40],
            "id": [2**60 + 3, 2**60, 2**60 + 1, 2**60 + 2],
        }
    )
    ranks = permkit.rankdata(survey, axis=0, nan_policy="omit")
    np.testing.assert_equal(ranks.T, [[1, 3, np.nan, 2], [2, np.nan, 1, 3], [4, 1, 2, 3]])
    taus = permkit.kendalltau(survey, survey[["id"]], axis=0, nan_policy="omit").statistic
    assert_close(taus, [-1, 1 / 3, 1])
