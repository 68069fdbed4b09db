"""Many small permutations: in the library against plain loops, and as a pipeline against GAP."""

import shlex
import shutil

from harness import Bench, Job, capture, duration, medians, print_heading, print_row, times

# A loop over the group is quicker than one over PermutationsList().
GAP_PROGRAM = """
Count := function(n)
    local counts, g, p, descents, i;
    counts := ListWithIdenticalEntries(n, 0);
    for g in SymmetricGroup(n) do
        p := ListPerm(g, n);
        descents := 0;
        for i in [1 .. n - 1] do
            if p[i] > p[i + 1] then descents := descents + 1; fi;
        od;
        counts[descents + 1] := counts[descents + 1] + 1;
    od;
    return counts;
end;;
counts := Count(10);;
Print("descents\\tcount\\n");
for i in [1 .. 10] do Print(i - 1, "\\t", counts[i], "\\n"); od;
QUIT;
"""


def race_loops(bench: Bench) -> None:
    print_heading(
        "Inversions of rows of 10, in the library",
        "rows",
        "two plain loops",
        "one thread",
        "all threads",
        "one thread against the loops",
    )
    for exponent in 6, 7:
        lines = capture(bench.tool("batches", 10**exponent, 5)).splitlines()
        seconds = medians([float(word) for word in line.split()] for line in lines)
        ratio = f"{times(seconds[0] / seconds[1])} as fast"
        print_row(f"10^{exponent}", *map(duration, seconds), ratio)


def tally_descents(bench: Bench, arguments: str) -> Job:
    permkit = shlex.quote(str(bench.build / "permkit"))
    tally = f"{permkit} stats --each --figures descents --tally"
    return Job(["sh", "-c", f"{permkit} enumerate {arguments} | {tally}"])


def race_pipelines(bench: Bench) -> None:
    print_heading("Descents, tallied in a pipeline", "work", "time", "against the first")
    whole = tally_descents(bench, "10")
    tenth = tally_descents(bench, "10 --count 362880")
    seconds = bench.race([whole, tenth], same_output=False)
    print_row("all permutations of 10", duration(seconds[0]), "")
    print_row("a tenth of them", duration(seconds[1]), f"{times(seconds[0] / seconds[1])} as fast")
    if gap := shutil.which("gap"):
        program = bench.scratch / "descents.g"
        program.write_text(GAP_PROGRAM, encoding="utf-8")
        own, rival = bench.race([whole, Job([gap, "-q", "-A", program])])
        print_row("all of them in GAP", duration(rival), f"{times(rival / own)} as long")
        bench.speedups.append(("descents of all permutations of 10, against GAP", rival / own))


def run(bench: Bench) -> None:
    race_loops(bench)
    race_pipelines(bench)
