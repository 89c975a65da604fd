"""The cost of the protocol itself."""

import subprocess
import time

from measure import Command, Setup, duration, heading, medians, row, run, with_memory

SOLVED = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"
MOVES = "move right\nmove left\n" * 500_000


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
    def moves(size: int) -> float:
        return run([setup.slide], f"new {size}\nreset\nmove down\n{MOVES}", keep=False).seconds

    heading("Protocol", "slide", "Beside", "Ratio", "Target")
    if setup.slidy:
        peer: Command = [setup.slidy, "apply", "-s", SOLVED]
        ours, theirs = medians(
            5, lambda: moves(4), lambda: run(peer, "R\nD\n" * 500_000, keep=False).seconds
        )
        ratio = f"{theirs / ours:.1f}x as fast"
        row("A million moves", duration(ours), f"slidy {duration(theirs)}", ratio, "5x; goal 10x")
    large, small = medians(5, lambda: moves(100), lambda: moves(4))
    ratio = f"{large / small:.2f}x as long"
    row("The same on 100x100", duration(large), f"4x4 {duration(small)}", ratio, "the same")

    ours, cat = medians(9, lambda: round_trip([setup.slide]), lambda: round_trip(["cat"]))
    ratio = f"{ours / cat:.2f}x as long"
    row("Round trip from Python", duration(ours), f"cat {duration(cat)}", ratio, "1.3x")

    ours, cat = medians(
        200, lambda: run([setup.slide], "state\n").seconds, lambda: run(["cat"], "state\n").seconds
    )
    _, megabytes = with_memory([setup.slide], "state\n")
    cost, ratio = f"{duration(ours)}, {megabytes:.1f} MB", f"{ours / cat:.2f}x as long"
    row("Start, one command, exit", cost, f"cat {duration(cat)}", ratio, "3x, 8 MB")
