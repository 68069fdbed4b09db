import doctest
import inspect
from pathlib import Path

import numpy as np
import pytest

import permkit

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"
FUNCTIONS = [name for name in permkit.__all__ if name.islower()]


def run_examples(name, text, names):
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, None)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.parametrize("name", [*FUNCTIONS, "Error"])
def test_docstring(name):
    run_examples(name, getattr(permkit, name).__doc__, {"permkit": permkit, "np": np})


def test_package_docstring():
    run_examples("permkit", permkit.__doc__, {})


def test_manual():
    run_examples("python.md", MANUAL.read_text().replace("```", ""), {})


@pytest.mark.parametrize("name", FUNCTIONS)
def test_function_is_in_the_manual_and_takes_threads(name):
    assert f"`{name}(" in MANUAL.read_text()
    assert "threads" in inspect.signature(getattr(permkit, name)).parameters
