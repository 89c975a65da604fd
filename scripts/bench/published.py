"""Checks the solver against published answers. Usage: published.py SLIDE DATA_FOLDER"""

import subprocess
import sys
from pathlib import Path

from measure import field


def fault(slide: str, goal: str, answer: str, board: str, options: str) -> str | None:
    """What is wrong with the reply to one board, if anything."""

    def replies(*commands: str) -> str:
        script = "\n".join([f"load {board} goal={goal}", *commands])
        done = subprocess.run([slide], input=script, capture_output=True, text=True, check=False)
        return done.stdout.splitlines()[-1]

    reply = replies(f"solve {options}")
    metric = "moves" if "metric=moves" in options else "steps"
    if answer == "unsolvable":
        return None if reply.startswith("err unsolvable") else reply
    if field(reply, metric) != [answer] or field(reply, "optimal") != ["true"]:
        return reply
    replay = replies("apply " + field(reply, "path")[0])
    return None if field(replay, metric) + field(replay, "solved") == [answer, "true"] else replay


def main() -> None:
    slide, data = sys.argv[1], Path(sys.argv[2])

    def read(name: str) -> list[str]:
        return (data / name).read_text().splitlines()

    korf = zip(read("korf100.steps"), read("korf100.txt"), strict=True)
    cases = [("first", answer, board, "") for answer, board in korf]
    for line in read("known.tsv"):
        goal, answer, board, _ = line.split("\t")
        cases.append((goal, answer, board, "optimal"))
    korf = zip(read("korf100.moves"), read("korf100.txt"), strict=True)
    cases += [("first", answer, board, "optimal metric=moves") for answer, board in korf]
    for line in read("known-moves.tsv"):
        goal, answer, board = line.split("\t")
        cases.append((goal, answer, board, "optimal metric=moves"))

    faults = [f"{case}: {found}" for case in cases if (found := fault(slide, *case))]
    print(*faults, f"{len(cases) - len(faults)} passed, {len(faults)} failed", sep="\n")
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
