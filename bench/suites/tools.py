"""Everyday jobs, against other tools."""

from pathlib import Path

from harness import Bench, Job, print_heading
from jobs import convert, make_npy, make_table, reorder, report_race, take_turns

AWK_REORDER = "NR==FNR{r[$1]=$0;next}{print r[$1]}"


def race_peers(bench: Bench, python: Path) -> None:
    ids, table = make_table(bench, 5 * 10**6)
    joiners = {"Polars": 1, "DuckDB": 2}
    peers = {name: [ids, table, bench.output_path(index)] for name, index in joiners.items()}
    seconds = take_turns(bench, reorder(bench, ids, table), python, peers)
    for name, index in joiners.items():
        bench.require_same_output(index, name)
    report_race(bench, "reorder 5,000,000 rows", list(peers), seconds)
    npy = make_npy(bench, 10**7, "random")
    peers = {"SciPy": [npy, bench.output_path(0, ".npy")]}
    seconds = take_turns(bench, convert(bench, npy), python, peers)
    report_race(bench, "Lehmer code of 10,000,000 items", list(peers), seconds)


def run(bench: Bench) -> None:
    print_heading("Against other tools", "work", "permkit", "tool", "its time", "ratio")
    ids, table = make_table(bench, 10**6)
    awk = Job(["mawk", "-F,", AWK_REORDER, table, ids])
    report_race(
        bench, "reorder 1,000,000 rows", ["mawk"], bench.race([reorder(bench, ids, table), awk])
    )
    if bench.peers:
        race_peers(bench, bench.peers)
