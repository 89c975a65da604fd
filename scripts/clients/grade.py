"""Score a contestant's answers to seeded boards.

    python3 grade.py               print the questions
    python3 grade.py answers.txt   score the answers: one a line, in the same order

An answer is a path, written as freely as `apply` allows: `L2UR` or `left, left, up, right`.
It scores the shortest length divided by its own, or 0 if it does not solve the board.
"""

import argparse
from itertools import chain, repeat
from pathlib import Path

from slide import Slide, SlideError

SEEDS = range(1, 6)
DEPTH = 8


def deal(engine: Slide, seed: int) -> list[list[int]]:
    board: list[list[int]] = engine.send(f"new 3 {seed} depth={DEPTH}")["board"]
    return board


def score(engine: Slide, seed: int, answer: str) -> tuple[float, str]:
    """The score of one answer, and the reason for it."""
    deal(engine, seed)
    try:
        # The answer is not trusted. `send` refuses a line end, so it cannot add a command.
        reply = engine.send(f"apply {answer}")
    except (SlideError, ValueError) as error:
        return 0, str(error)
    if not reply["solved"]:
        return 0, "the path does not end at the goal"
    return DEPTH / reply["steps"], f"solved in {reply['steps']} steps"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("answers", nargs="?", type=Path)
    parser.add_argument("--slide", default="slide", help="the engine to run")
    args = parser.parse_args()

    with Slide(program=args.slide) as engine:
        if args.answers is None:
            for seed in SEEDS:
                print(f"{seed}: {deal(engine, seed)}")
            return
        text = args.answers.read_text(encoding="utf-8-sig", errors="replace")
        total = 0.0
        for seed, answer in zip(SEEDS, chain(text.split("\n"), repeat(""))):
            points, reason = score(engine, seed, answer)
            total += points
            print(f"{seed}: {points:.2f} ({reason})")
        print(f"total: {total:.2f} of {len(SEEDS)}")


if __name__ == "__main__":
    main()
