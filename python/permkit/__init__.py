"""Fast, checked work with permutations, the order of rows, and rankings.

Positions and values count from 0. The functions of a permutation take a list or an array of any
integer type, and take a 2-D array as one permutation a row. A fault in the input raises `Error`.
Every function takes `threads`, the most threads to use; by default it may use all cores.

>>> import permkit
>>> permkit.invert([1, 2, 0])
array([2, 0, 1])
>>> permkit.match(["b", "c", "a"], ["a", "b", "c"])
array([1, 2, 0])
>>> permkit.kendalltau([1, 2, 3, 4, 5], [2, 1, 3, 4, 5]).statistic
0.8
"""

from permkit import _core
from permkit._algebra import compose, invert, power, random
from permkit._codes import (
    from_inversion_table,
    from_lehmer,
    from_rank,
    inversion_table_to_lehmer,
    to_inversion_table,
    to_lehmer,
    to_rank,
)
from permkit._comparing import compare, rbo
from permkit._corr import corr
from permkit._cycles import from_cycles, to_cycles
from permkit._errors import Error
from permkit._matching import concat_order, match
from permkit._rankings import Correlation, kendalltau, spearmanr
from permkit._sorting import argsort, rankdata
from permkit._stats import count_inversions, stats

__version__ = _core.VERSION

__all__ = [
    "Correlation",
    "Error",
    "argsort",
    "compare",
    "compose",
    "concat_order",
    "corr",
    "count_inversions",
    "from_cycles",
    "from_inversion_table",
    "from_lehmer",
    "from_rank",
    "inversion_table_to_lehmer",
    "invert",
    "kendalltau",
    "match",
    "power",
    "random",
    "rankdata",
    "rbo",
    "spearmanr",
    "stats",
    "to_cycles",
    "to_inversion_table",
    "to_lehmer",
    "to_rank",
]
