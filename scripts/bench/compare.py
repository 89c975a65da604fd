"""This build beside another, such as the latest release, to show what a change did."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import lengths
from measure import Setup, duration, heading, medians, row, run, seeded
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

    def paths(slide: Path, boards: list[str], flags: str) -> str:
        unit = "moves" if "moves" in flags else "steps"
        length, took, peak = lengths.solve(
            replace(setup, slide=slide), boards, *flags.split(), unit=unit
        )
        return f"{lengths.figure(length)} ({duration(took)}, {peak:.0f} MB)"

    for flags in "--metric steps", "--fast", "--metric moves", "--fast --metric moves":
        heading(f"`solve {flags}`: mean length", "This build", "The other")
        for size, count in [*lengths.RANDOM, ("2x100", 1)]:
            boards = seeded(setup, size, min(count, 5))
            row(size, *(paths(it, boards, flags) for it in (setup.slide, baseline)))
