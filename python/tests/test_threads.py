"""Calls from many threads at once. scripts/test-wheel runs these on free-threaded Python too."""

import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import permkit


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_the_import_leaves_the_gil_off():
    assert not sys._is_gil_enabled()


@pytest.mark.parametrize("n", [10, 3000])
def test_threads_share_their_input(n):
    p = permkit.random(n, 1)
    inverse, numbers = np.argsort(p), p.tolist()
    keys = [f"é{i}" for i in range(n)]
    shuffled = [keys[i] for i in p]

    def work(_):
        # This frees the objects that another thread may be reading.
        shuffled[:] = [f"é{i}" for i in numbers]
        assert np.array_equal(permkit.match(keys, shuffled), inverse)
        assert np.array_equal(permkit.invert(numbers), inverse)
        assert np.array_equal(permkit.argsort(p), inverse)
        with pytest.raises(permkit.Error, match="already stands"):
            permkit.invert([*numbers, 0])

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(100)))
