"""Reordering sequence files: many short reads against awk, and the memory for long records."""

from pathlib import Path

from harness import Bench, Job, duration, megabytes, print_heading, print_row
from jobs import report_race

AWK_REORDER = (
    "NR==FNR{getline s;getline p;getline q;r[substr($1,2)]=$0 RS s RS p RS q;next}{print r[$1]}"
)
READS = 500_000
MEGABASES = 2000


def make_records(bench: Bench, kind: str, count: int) -> tuple[Path, Path]:
    """A shuffled list of names, and a file of records with those names."""
    names = bench.save("names", bench.tool("make_input", "names", count, "random"))
    return names, bench.save(f"records.{kind}", bench.tool("make_input", kind, count, "identity"))


def race_reads(bench: Bench) -> None:
    print_heading("Short reads", "work", "permkit", "tool", "its time", "ratio")
    names, reads = make_records(bench, "fastq", READS)
    jobs = [Job(bench.permkit("reorder", names, reads)), Job(["mawk", AWK_REORDER, reads, names])]
    seconds = bench.race(jobs, to_null=True)
    report_race(bench, f"reorder {READS:,} FASTQ reads of 100 bases", ["mawk"], seconds)


def measure_long_records(bench: Bench) -> None:
    print_heading("Long records", "work", "size", "permkit", "private memory")
    names, records = make_records(bench, "fasta", MEGABASES)
    job = Job(bench.permkit("reorder", names, records))
    print_row(
        f"reorder {MEGABASES:,} FASTA records of a million bases",
        megabytes(records.stat().st_size),
        duration(bench.race([job], to_null=True)[0]),
        megabytes(bench.memory(job).private),
    )


def run(bench: Bench) -> None:
    race_reads(bench)
    if bench.is_large:
        bench.clear_scratch()
        measure_long_records(bench)
