"""Input that invites work out of proportion, at one and ten times its size."""

import os

from harness import Bench, Job, duration, print_heading, print_row, times

SECONDS_PER_RACE = 0.3


def repeat(text: str, count: int) -> str:
    """A shell command that writes a format of printf so many times $N."""
    return f"""yes "$(printf '{text}')" | head -n $(({count} * N)) | tr -d '\\n'"""


# $N is the scale, which is also added to each name.
FILES = {
    "one": "echo a",
    "marks": "printf a; " + "; ".join(repeat(mark, 40_000) for mark in ["\u0301", "\u0316"]),
    "blank": "echo name,note; seq 400 | sed 's/.*/n&,no id seen/; 1~3s/$/ x/; 2~3s/$/ x x/';"
    "yes , | head -n ${N}000000",
    "quotes": repeat('""""""""""', 200_000),
    "few": f"seq -f {'a' * 500}x%.0f 3",
    "long": f"seq -f {'a' * 990}y%.0f $((1500 * N))",
    "identity": "echo '()'",
    "cycle": 'echo "(1 $((40000000 * N)))"',
    "nested": "head -c 10000000 /dev/zero | gzip > member; yes member | head -n 100 | xargs cat |"
    "gzip > layer; yes layer | head -n $N | xargs cat",
    "cards": "permkit generate cards --size 1000 --seed 1",
}

FLOOD = "| head -c $((100000000 * $N)) | permkit"

# With something that each must say.
JOBS = {
    "a key of 160 KB of combining marks": ("^1$", "permkit match marks$N marks$N -i"),
    "2 MB of blank rows, and no header": ("1 key is not in", "permkit reorder one$N blank$N -k id"),
    "2 MB of quotes": ("1 row is not in", "permkit reorder one$N quotes$N -k 1"),
    "1.5 MB of long keys that never meet": (
        "filled in for 3 keys",
        "permkit match few$N long$N --missing fill --extra drop",
    ),
    "`apply --size 90000000` on one row": (
        "the file has 1 row",
        "permkit apply identity$N one$N --from cycles --size $((90000000 * $N))",
    ),
    "the cycle (1 40000000) as a rank": (
        "too many items",
        "permkit convert cycle$N --from cycles --to rank",
    ),
    "1 GB in nested gzip": ("grows to more than", "permkit invert --max-expansion 5000 nested$N"),
    "`validate`, 100 MB of lines": ("expected the number", f"yes a {FLOOD} validate cards"),
    "`check`, 100 MB of numbers": ("wrong answer", f"yes 2 {FLOOD} check cards cards$N -"),
    "`check`, 100 MB of line ends": ("too long", f"yes '' {FLOOD} check cards cards$N -"),
}


def run(bench: Bench) -> None:
    scales = ["1", "10"]
    for scale in scales:
        for name, recipe in FILES.items():
            bench.make(name + scale, f"N={scale}; {recipe}")
    print_heading("Unkind input", "input", "once", "ten times", "growth")
    for label, (words, command) in JOBS.items():
        jobs = {
            n: Job(f"{command.replace('$N', n)} >said 2>&1; grep -q '{words}' said") for n in scales
        }
        runners = {scale: bench.runner(job) for scale, job in jobs.items()}
        once, tenfold = bench.take_turns(runners, os.devnull, SECONDS_PER_RACE).values()
        growth = times(once.speedup_over(tenfold))
        print_row(label, duration(once.median), duration(tenfold.median), growth)
