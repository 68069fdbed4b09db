import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import permkit
from common import INTEGER_TYPES, permutations


def lehmer_of(p):
    return [sum(later < value for later in p[i:]) for i, value in enumerate(p)]


def longest_increasing(p):
    lengths = []
    for value in p:
        lengths.append(
            1 + max((k for k, v in zip(lengths, p, strict=False) if v < value), default=0)
        )
    return max(lengths, default=0)


@given(permutations)
def test_inverse_and_codes(p):
    inverse = np.argsort(p).tolist()
    code, table = lehmer_of(p), lehmer_of(inverse)
    assert permkit.invert(p).tolist() == inverse
    assert permkit.to_lehmer(p).tolist() == code
    assert permkit.to_inversion_table(p).tolist() == table
    assert permkit.from_lehmer(code).tolist() == p
    assert permkit.from_inversion_table(table).tolist() == p
    assert permkit.inversion_table_to_lehmer(table).tolist() == code
    assert permkit.count_inversions(p) == sum(code)


@given(permutations, st.data())
def test_compose(a, data):
    b = data.draw(st.permutations(a))
    assert permkit.compose(a, b).tolist() == [a[i] for i in b]


@given(permutations, st.integers(-(2**200), 2**200) | st.sampled_from([2**62, 2**63, -(2**63)]))
def test_power_moves_along_each_cycle(p, k):
    power = permkit.power(p, k)
    for cycle in permkit.to_cycles(p):
        steps = k % len(cycle)
        assert power[cycle].tolist() == cycle[steps:] + cycle[:steps]


@given(permutations)
def test_cycles(p):
    cycles = permkit.to_cycles(p)
    assert sorted(itertools.chain(*cycles)) == sorted(p)
    assert [cycle[0] for cycle in cycles] == sorted(map(min, cycles))
    assert all([p[i] for i in cycle] == cycle[1:] + cycle[:1] for cycle in cycles)
    assert permkit.from_cycles((c for c in cycles if len(c) > 1), len(p)).tolist() == p


@given(permutations)
def test_ranks(p):
    rank = sum(digit * math.factorial(i) for i, digit in enumerate(reversed(lehmer_of(p))))
    assert type(permkit.to_rank(p)) is int
    assert permkit.to_rank(p) == rank
    assert permkit.from_rank(rank, len(p)).tolist() == p


def test_ranks_follow_itertools():
    every = np.array(list(itertools.permutations(range(5))))
    assert permkit.to_rank(every) == list(range(120))
    assert np.array_equal(permkit.from_rank(np.arange(120), 5), every)


@pytest.mark.parametrize("shape", [(0, 5), (3, 0), (30000, 10), (5, 20), (5, 21), (3, 700)])
def test_many_ranks_at_once(shape):
    rows = np.random.default_rng(5).random(shape).argsort()
    ranks = permkit.to_rank(rows)
    for holder in list, iter, lambda ranks: np.array(ranks, np.int64 if shape[1] <= 20 else object):
        assert np.array_equal(permkit.from_rank(holder(ranks), shape[1], threads=2), rows)


@given(permutations)
def test_stats(p):
    lengths = sorted(map(len, permkit.to_cycles(p)), reverse=True)
    descents = [i for i in range(1, len(p)) if p[i - 1] > p[i]]
    default = {
        "size": len(p),
        "inversions": sum(lehmer_of(p)),
        "sign": (-1) ** sum(lehmer_of(p)),
        "order": math.lcm(*lengths),
        "cycles": len(lengths),
        "fixed_points": lengths.count(1),
        "descents": len(descents),
        "longest_increasing": longest_increasing(p),
    }
    others = {
        "cycle_type": lengths,
        "major_index": sum(descents),
        "excedances": sum(value > i for i, value in enumerate(p)),
        "longest_decreasing": longest_increasing(p[::-1]),
    }
    assert list(permkit.stats(p).items()) == list(default.items())
    assert list(permkit.stats(p, figures=others).items()) == list(others.items())


def test_an_order_beyond_64_bits_is_exact():
    primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53]
    p = permkit.from_cycles(np.split(np.arange(sum(primes)), np.cumsum(primes)), sum(primes))
    assert permkit.stats(p)["order"] == math.prod(primes) > 2**64
    assert permkit.stats([p, p])["order"].tolist() == [math.prod(primes)] * 2


def test_random():
    assert np.array_equal(np.sort(permkit.random(1000)), np.arange(1000))
    assert not np.array_equal(permkit.random(50), permkit.random(50))
    assert np.array_equal(permkit.random(50, 2**64 - 1), permkit.random(50, np.uint64(2**64 - 1)))


def layouts_of(array):
    yield array
    yield np.asfortranarray(array)
    yield np.repeat(array, 3, axis=-1)[..., ::3]
    yield np.flip(np.flip(array).copy())
    yield np.concatenate([array, array], axis=-1, dtype=array.dtype)[..., : array.shape[-1]]
    yield np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
@pytest.mark.parametrize(
    "shape", [(0,), (1,), (128,), (13, 100), (0, 4), (4, 0), (2, 600), (40000,)]
)
def test_every_type_and_layout(dtype, shape):
    shape = (*shape[:-1], min(shape[-1], np.iinfo(dtype).max + 1))
    p = np.random.default_rng(1).random(shape).argsort().astype(dtype)
    for view in layouts_of(p):
        inverse = permkit.invert(view)
        assert inverse.dtype == p.dtype
        assert np.array_equal(inverse, p.argsort())
        assert np.array_equal(view, p)


@pytest.mark.parametrize(
    ("dtype", "n", "expected"),
    [("i1", 128, "i1"), ("i1", 129, "i8"), ("u1", 256, "u1"), ("u1", 257, "i8")],
)
def test_a_result_widens_only_if_it_must(dtype, n, expected):
    p = permkit.from_lehmer(np.zeros(n, dtype))
    assert p.dtype == expected
    assert p.tolist() == list(range(n))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("shape", [(1, 5), (30000, 10), (7, 700)])
def test_rows_are_independent(shape, threads):
    rows = np.random.default_rng(2).random(shape).argsort()
    for function in permkit.to_lehmer, permkit.count_inversions, permkit.to_rank:
        results = function(rows, threads=threads)
        assert len(results) == len(rows)
        assert all(np.array_equal(results[i], function(rows[i])) for i in (0, len(rows) // 2, -1))
    assert permkit.to_cycles(rows, threads=threads)[-1] == permkit.to_cycles(rows[-1])
    columns = permkit.stats(rows, threads=threads)
    assert {name: column[-1] for name, column in columns.items()} == permkit.stats(rows[-1])


@pytest.mark.parametrize("types", [*itertools.product(["i8", "u4", ">i8"], repeat=2)])
@pytest.mark.parametrize("shape", [(103, 10), (2, 513), (400000,)])
def test_compose_takes_two_types(types, shape):
    a, b = np.random.default_rng(4).random((2, *shape)).argsort()
    product = permkit.compose(a.astype(types[0]), b.astype(types[1]))
    assert np.array_equal(product, np.take_along_axis(a, b, -1))


def test_compose_pairs_rows_or_repeats_a_single_one():
    a, b = np.random.default_rng(3).random((2, 6, 9)).argsort()
    assert np.array_equal(permkit.compose(a, b), np.take_along_axis(a, b, 1))
    assert np.array_equal(permkit.compose(a[0], b), a[0][b])
    assert np.array_equal(permkit.compose(a, b[:1]), a[:, b[0]])


def test_a_list_of_rows_gives_int64():
    rows = [np.array([1, 0], np.uint8)] * 2
    assert permkit.invert(rows).dtype == np.int64
    assert permkit.invert(np.array(rows)).dtype == np.uint8
