"""Usage: spearman.py TABLE OUTPUT

Writes the matrix of Spearman's rho between the columns of a CSV file, as a user of Polars would.
"""

import sys

import numpy as np
import polars as pl


def write_matrix(matrix: object, names: list[str], output: str) -> None:
    frame = pl.DataFrame(matrix, schema=names).insert_column(0, pl.Series("", names))
    frame.write_csv(output, separator="\t", quote_style="never")


def spearman(table: str, output: str) -> None:
    ranks = pl.read_csv(table).select(pl.all().rank())
    write_matrix(np.corrcoef(ranks.to_numpy(), rowvar=False), ranks.columns, output)


if __name__ == "__main__":
    spearman(*sys.argv[1:])
