import contextlib
import warnings

import pytest
from hypothesis import strategies as st

import permkit

INTEGER_TYPES = [order + kind + width for order in "<>" for kind in "iu" for width in "1248"]

permutations = st.integers(0, 100).flatmap(lambda n: st.permutations(range(n)))


@contextlib.contextmanager
def fault_at(index, words=None):
    with pytest.raises(permkit.Error, match=words) as caught:
        yield
    assert type(caught.value) is permkit.Error
    assert caught.value.index == index


def positions(ref, data, duplicates="first"):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "no key of ref")
        found = permkit.match(ref, data, "fill", "drop", duplicates)
    return [None if i == len(data) else i for i in found.data.tolist()]
