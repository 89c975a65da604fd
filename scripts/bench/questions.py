"""The questions that are built on several searches, beside the plain searches that they spare."""

import random
import re

from exact import for_slidy
from measure import Setup, duration, field, heading, lines, medians, row, run, seeded

GAME_STEPS = 150
# Where the blank goes, in rows and columns, as a tile goes each way.
BLANK = {"L": (0, 1), "R": (0, -1), "U": (1, 0), "D": (-1, 0)}
OPPOSITE = dict(zip("LRUD", "RLDU"))


def with_detours(board: str, path: str, seed: int) -> str:
    """The steps of a 4x4 path, with walks of one to four steps and back spread along it."""
    steps = "".join(way * int(count or 1) for way, count in re.findall(r"(\D)(\d*)", path))
    start, draws = divmod(re.split("[,/]", board).index("0"), 4), random.Random(seed)

    def blank(made: str) -> list[int]:
        return [start[axis] + sum(BLANK[way][axis] for way in made) for axis in (0, 1)]

    detours = [""] * len(steps)
    while spare := (GAME_STEPS - len(steps + "".join(detours))) // 2:
        at, walk = draws.randrange(len(steps)), ""
        for _ in range(draws.randint(1, min(4, spare))):
            ways = [w for w in "LRUD" if all(0 <= it < 4 for it in blank(steps[:at] + walk + w))]
            walk += draws.choice([way for way in ways if not walk.endswith(OPPOSITE[way])])
        detours[at] += walk + "".join(OPPOSITE[way] for way in reversed(walk))
    return "".join(detour + step for detour, step in zip(detours, steps))


def report(setup: Setup) -> None:
    cache = setup.scratch / "standard"

    def timed(script: str, must: str, count: int) -> float:
        result = run(["env", "SLIDE_THREADS=1", setup.slide], script, cache)
        assert result.output.count(must) == count
        return result.seconds

    def compare(name: str, ours: tuple[str, str, int], other: str, theirs: str) -> None:
        proofs = theirs.count("solve")
        first, second = medians(
            7, lambda: timed(*ours), lambda: timed(theirs, "optimal=true", proofs)
        )
        ratio = f"{first / second:.2f}x as long"
        row(name, duration(first), f"{other} {duration(second)}", ratio)

    heading("4x4, standard tables, one thread, whole process", "slide", "Beside", "Ratio")
    reviews, along = [], []
    for seed, board in enumerate(seeded(setup, "4", 10), 1):
        path = field(run([setup.slide, "solve"], board, cache).output, "path")[0]
        game = with_detours(board, path, seed)
        reviews += [f"load {board}", f"review path={game}"]
        along += field(
            run([setup.slide, "--with-board"], lines([f"load {board}", *game])).output, "board"
        )
    fresh = lines(f"load {board}\nsolve optimal" for board in along)
    name = f"`review` of ten games of {GAME_STEPS} steps"
    compare(name, (lines(reviews), "exact=true", 10), "each board afresh", fresh)

    korf = [for_slidy(board) for board in (setup.data / "korf100.txt").read_text().splitlines()]

    def each(command: str) -> str:
        return lines(f"load {board}\n{command}" for board in korf)

    compare(
        "`hint all` on Korf's 100", (each("hint all"), "exact=true", 100), "`solve`", each("solve")
    )

    script = each("solve all limit=100000")
    ours = medians(3, lambda: timed(script, "complete=true", 100))[0]
    cells = ["", ""]
    if setup.slidy:
        peer = run([setup.slidy, "solve", "--all-optimal"], lines(korf))
        paths = ",".join(field(run([setup.slide], script, cache).output, "paths"))
        assert sorted(paths.split(",")) == sorted(peer.output.split())
        cells = [f"slidy {duration(peer.seconds)}", f"{peer.seconds / ours:.1f}x as fast"]
    row("`solve all` on Korf's 100", duration(ours), *cells)
