"""Every shape of test, CRLF and a pipe, against a random one."""

import re

from harness import Bench, Job, capture, duration, print_heading, print_row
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
        tests["CRLF"] = bench.save("crlf", ["sed", r"s/$/\r/", tests["random"]])
        jobs = {shape: solve(bench, problem, test) for shape, test in tests.items()}
        jobs["pipe"] = Job(
            ["sh", "-c", 'cat | "$@"', "sh", *jobs["random"].command], tests["random"]
        )
        seconds = bench.race(list(jobs.values()), same_output=False, to_null=True)
        print_row(f"{problem}, {size:,}", duration(seconds[0]), against_first(list(jobs), seconds))
