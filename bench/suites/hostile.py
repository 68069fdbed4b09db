"""Every shape of test, against a random one."""

import re

from harness import Bench, capture, duration, print_heading, print_row
from jobs import against_first, generate, solve


def run(bench: Bench) -> None:
    print_heading("Structured tests", "test", "random input", "other input, against random")
    usage = capture(bench.permkit("generate", "--help"))
    for problem, size in [("inversions", 262144), ("cards", 500000), ("championship", 10**6)]:
        shapes = ["random", *re.findall(rf"^  {problem}: (\S+)", usage, re.MULTILINE)]
        tests = {shape: generate(bench, problem, size, shape) for shape in shapes}
        if problem == "championship":
            periodic = bench.tool("make_input", "periodic", size, "random")
            tests["periodic"] = bench.save("periodic", periodic)
        seconds = bench.race([solve(bench, problem, test) for test in tests.values()], False)
        print_row(f"{problem}, {size:,}", duration(seconds[0]), against_first(list(tests), seconds))
