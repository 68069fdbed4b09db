"""The package and the program give the same figures under the same names."""

import json
import os
import subprocess

import pytest

import permkit

PROGRAM = os.environ.get("PERMKIT_PROGRAM")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="ctest names the program")


def run(*arguments, text=""):
    return subprocess.check_output([PROGRAM, *arguments], input=text, text=True)


def test_version():
    assert run("--version").split()[1] == permkit.__version__


def test_random():
    printed = run("random", "100", "--seed", "7", "--base", "0")
    assert permkit.random(100, 7).tolist() == [int(word) for word in printed.split()]


def test_stats():
    p = permkit.random(100, 7)
    printed = json.loads(run("stats", "--json", text=" ".join(map(str, p + 1))))
    assert list(permkit.stats(p).items()) == [(name, int(v)) for name, v in printed.items()]


def test_compare(tmp_path):
    a, b = list("pfmlkd"), list("flpydms")
    (tmp_path / "a").write_text("\n".join(a))
    printed = json.loads(run("compare", tmp_path / "a", "--json", text="\n".join(b)))
    assert list(permkit.compare(a, b)) == list(printed)
    assert permkit.compare(a, b) == pytest.approx(printed, abs=1e-6)
