"""Each module here is a benchmark: its run(bench) prints one table."""
