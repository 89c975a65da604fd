"""The cost of the protocol itself."""

import subprocess
import time
from pathlib import Path

from measure import Command, Setup, duration, heading, medians, row, run, with_memory

SOLVED = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"
BY_DIRECTION = "move right\nmove left\n"
BY_CELL = "move 3 3 right\nmove 3 4 left\n"


def moves(slide: Path, size: int, pair: str) -> float:
    script = f"new {size}\nreset\nmove down\n{pair * 500_000}"
    return run([slide], script, keep=False).seconds


def round_trip(command: Command) -> float:
    count = 10_000
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        start = 0.0
        for index, line in enumerate([b"reset\n"] + [b"move right\n", b"move left\n"] * count):
            if index == 1:
                start = time.perf_counter()
            process.stdin.write(line)
            process.stdin.flush()
            process.stdout.readline()
        return (time.perf_counter() - start) / (2 * count)


def report(setup: Setup) -> None:
    heading("Protocol", "slide", "Beside", "Ratio")
    if setup.slidy:
        peer: Command = [setup.slidy, "apply", "-s", SOLVED]
        *ours_each, theirs = medians(
            5,
            lambda: moves(setup.slide, 4, BY_DIRECTION),
            lambda: moves(setup.slide, 4, BY_CELL),
            lambda: run(peer, "R\nD\n" * 500_000, keep=False).seconds,
        )
        for form, ours in zip(["move DIR", "move ROW COL DIR"], ours_each):
            ratio = f"{theirs / ours:.1f}x as fast"
            row(f"A million `{form}`", duration(ours), f"slidy {duration(theirs)}", ratio)
    large, small = medians(
        5,
        lambda: moves(setup.slide, 100, BY_DIRECTION),
        lambda: moves(setup.slide, 4, BY_DIRECTION),
    )
    ratio = f"{large / small:.2f}x as long"
    row("A million `move DIR` on 100x100", duration(large), f"4x4 {duration(small)}", ratio)

    ours, cat = medians(9, lambda: round_trip([setup.slide]), lambda: round_trip(["cat"]))
    ratio = f"{ours / cat:.2f}x as long"
    row("Round trip from Python", duration(ours), f"cat {duration(cat)}", ratio)

    ours, cat = medians(
        200, lambda: run([setup.slide], "state\n").seconds, lambda: run(["cat"], "state\n").seconds
    )
    _, megabytes = with_memory([setup.slide], "state\n")
    cost, ratio = f"{duration(ours)}, {megabytes:.1f} MB", f"{ours / cat:.2f}x as long"
    row("Start, one command, exit", cost, f"cat {duration(cat)}", ratio)
