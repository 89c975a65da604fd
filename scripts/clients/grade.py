"""Score a contestant's answers to seeded boards.

    python3 grade.py               print the questions
    python3 grade.py answers.txt   score the answers: one a line, in the same order

An answer is a path, written as freely as `apply` allows: `L2UR`, `left, left, up` or `7, 4, 1`.
It scores the shortest length divided by its own, or 0 if it does not solve the board.
"""

import argparse
import sys
from itertools import chain, repeat
from pathlib import Path

from slide import EngineDied, Slide, SlideError

SEEDS = range(1, 6)


def score(engine: Slide, answer: str) -> tuple[float, str]:
    """The score of an answer to the engine's board, and the reason for it."""
    try:
        # The answer is not trusted. It can add no option after `path=`, and `send` no line.
        review = engine.send(f"review path={answer}")
    except (SlideError, ValueError) as error:
        return 0, f"unreadable: {error}"
    mistake = f"; the first mistake is move {review['mistakes'][0]}" if review["mistakes"] else ""
    if review["illegal"]:
        return 0, f"wrong: move {review['illegal']} is illegal{mistake}"
    if not review["correct"]:
        return 0, f"wrong: it ends {review['left']} steps from the goal{mistake}"
    return review["distance"] / review["steps"], f"solved in {review['steps']} steps{mistake}"


def grade(program: str, file: Path | None) -> None:
    text = file.read_text(encoding="utf-8-sig", errors="replace") if file else ""
    total = 0.0
    with Slide(program=program) as engine:
        for seed, answer in zip(SEEDS, chain(text.split("\n"), repeat(""))):
            board = engine.send(f"new 3 {seed} depth=8")["board"]
            points, reason = score(engine, answer)
            total += points
            print(f"{seed}: {points:.2f} ({reason})" if file else f"{seed}: {board}")
    if file:
        print(f"total: {total:.2f} of {len(SEEDS)}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("answers", nargs="?", type=Path)
    parser.add_argument("--slide", default="slide", help="the engine to run")
    args = parser.parse_args()
    try:
        grade(args.slide, args.answers)
    except (OSError, EngineDied) as error:
        sys.exit(f"grade.py: {error}")


if __name__ == "__main__":
    main()
