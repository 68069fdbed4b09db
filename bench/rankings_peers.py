"""Usage: rankings_peers.py SciPy|pandas TABLE COLUMNS

Finds Kendall's tau between the columns of doubles in TABLE, as rankings.c saves them. Prints the
seconds that took, and the mean of the matrix.
"""

import sys
import time

import numpy
import pandas
from scipy.stats import kendalltau


def main(name: str, table: str, column_count: str) -> None:
    columns = numpy.fromfile(table).reshape(int(column_count), -1)
    frame = pandas.DataFrame(columns.T)
    started = time.perf_counter()
    if name == "SciPy":
        mean = (1 + kendalltau(*columns).statistic) / 2
    else:
        mean = frame.corr(method="kendall").to_numpy().mean()
    print(time.perf_counter() - started, mean)


if __name__ == "__main__":
    main(*sys.argv[1:])
