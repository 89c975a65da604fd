"""This build beside another, such as the latest release, to show what a change did."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from measure import Setup, duration, field, heading, lines, medians, row, run, seeded
from pipe import BY_CELL, BY_DIRECTION, moves, round_trip

from records import FORMATS, easy_boards


def report(setup: Setup) -> None:
    if not (baseline := setup.baseline):
        return
    korf = (setup.data / "korf100.txt").read_text()
    # Builds with different table formats would keep replacing each other's files.
    caches = {setup.slide: setup.scratch / "standard", baseline: setup.scratch / "other"}

    def solve(boards: str, *flags: str) -> Callable[[Path], float]:
        return lambda slide: run([slide, "solve", *flags], boards, caches[slide]).seconds

    trials: list[tuple[str, int, Callable[[Path], float]]] = [
        ("A million `move DIR`", 9, lambda slide: moves(slide, 4, BY_DIRECTION)),
        ("A million `move ROW COL DIR`", 9, lambda slide: moves(slide, 4, BY_CELL)),
        ("Round trip", 9, lambda slide: round_trip([slide])),
        ("Start, one command, exit", 300, lambda slide: run([slide], "state\n").seconds),
        ("Korf's 100, one thread", 11, solve(korf, "--goal", "first", "--threads", "1")),
        ("Korf's 100, two threads", 11, solve(korf, "--goal", "first", "--threads", "2")),
        ("The farthest 3x3", 21, solve("8 6 7/2 5 4/3 0 1")),
        ("`solve fast`, 100x100", 9, solve(seeded(setup, "100", 1)[0], "--fast")),
    ]
    easy = easy_boards(setup)
    trials += [(f"A million records: {name}", 3, solve(it(easy))) for name, it in FORMATS.items()]
    heading("Work", "This build", "The other", "Ratio")
    for name, rounds, trial in trials:
        ours, theirs = medians(rounds, partial(trial, setup.slide), partial(trial, baseline))
        row(name, duration(ours), duration(theirs), f"{theirs / ours:.2f}x as fast")

    heading("`solve`: mean steps (time)", "This build", "The other")
    for size, count in [("5", 4), ("10", 4), ("20", 2), ("100", 1), ("2x100", 1)]:
        script = lines(f"new {size} {seed}\nsolve" for seed in range(1, count + 1))
        runs = [run([slide], script, setup.scratch) for slide in (setup.slide, baseline)]
        steps = [mean(map(int, field(it.output, "steps"))) for it in runs]
        row(size, *(f"{n:,.1f} ({duration(it.seconds / count)})" for n, it in zip(steps, runs)))
