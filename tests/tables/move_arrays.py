"""Moves arrays with permkit and with NumPy, and compares the files. Run by arrays.bats."""

import io
import itertools
import subprocess
import warnings

import numpy as np

RANDOM = np.random.default_rng(1)

TYPES = [
    ">i2",
    "<U3",
    [("id", "<i4"), ("at", "<M8[ns]"), ("box", [("xy", "<f4", (2, 3)), ("on", "?")], (2,))],
    [("pairs", ("<u2", (2,)), (3,)), ("none", []), ("empty", "<i4", (0,))],
    {"names": ["a", "b"], "formats": ["u1", "<f8"], "offsets": [1, 8], "itemsize": 24},
    [(("a title, (long]", "it's"), "u1"), ("'\"}: \\", "S2"), ("O", "u1")],
    [("größe", "<i2")],  # Latin-1, in version 1
    [("高さ", "<i2")],  # version 3
]

AXES_OF_OPTION = {"--strict": [0], "--columns": [1], "--symmetric": [0, 1]}


def saved(array, dtype, order):
    """The file for an array of raw entries. Indexing real records would lose their padding."""
    file = io.BytesIO()
    np.save(file, np.asarray(array, order=order).view(dtype))
    return file.getvalue()


def run(*words, positions=()):
    text = " ".join(map(str, positions)).encode()
    call = ["permkit", *words, "--base", "0"]
    return subprocess.run(call, input=text, stdout=subprocess.PIPE, check=True).stdout


def check(dtype, shape, order, option):
    raw = f"V{dtype.itemsize}"
    array = np.frombuffer(RANDOM.bytes(dtype.itemsize * np.prod(shape)), raw).reshape(shape)
    with open("x.npy", "wb") as file:
        file.write(saved(array, dtype, order))

    def expect(result, positions):
        moved = array
        for axis in AXES_OF_OPTION[option]:
            moved = moved.take(positions, axis)
        assert result == saved(moved, dtype, order), (dtype, shape, order, option, positions)

    n = shape[AXES_OF_OPTION[option][0]]
    result = run("shuffle", "x.npy", option, "--seed", "1", "--save", "p.npy")
    perm = np.load("p.npy")
    expect(result, perm)
    expect(run("apply", "p.npy", "x.npy", option, "--undo"), np.argsort(perm))
    for count in (2, n + 8):
        subset = RANDOM.integers(n, size=count)
        expect(run("apply", "-", "x.npy", option, "--subset", positions=subset), subset)


def main():
    warnings.filterwarnings("ignore", "Stored array in format")
    cases = [
        *itertools.product(TYPES, [(5,), (4, 4), (3, 3, 2)]),
        *itertools.product(["<f8"], [(3, 7), (5, 5, 1, 3, 2), (4, 4, 0), (300, 300), (70001, 2)]),
        *itertools.product(["<f4"], [(70001,), (30, 30)]),
        ([(f"field{i}", "u1") for i in range(5000)], (3, 3)),  # version 2
    ]
    for (dtype, shape), order, option in itertools.product(cases, "CF", AXES_OF_OPTION):
        is_square = len(shape) > 1 and shape[0] == shape[1]
        if max(AXES_OF_OPTION[option]) < len(shape) and (is_square or option != "--symmetric"):
            check(np.dtype(dtype), shape, order, option)


main()
